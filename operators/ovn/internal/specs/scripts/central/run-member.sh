#!/bin/bash
# Runs one Raft member of the cluster CLUSTER_ID. Without a file that it can use, it waits for the operator, which
# alone can tell whether the others are fit to take it in.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
# shellcheck source=database.sh
. /scripts/database.sh
# shellcheck source=disk.sh
. /scripts/disk.sh
# shellcheck source=listener.sh
. /scripts/listener.sh
# shellcheck source=succession.sh
. /scripts/succession.sh

# inspect.sh reads this.
readonly flaw_file=/run/ovn/flaw
stopping=

# find_flaw prints why no server must be started on the file, if anything is wrong with it.
find_flaw() {
	local complaint status=0
	complaint=$(ovsdb-tool db-cid "$db_file" 2>&1) || status=$?
	if ((status == 1)) || complaint=$(refusal); then
		echo "Damage: ${complaint##*$'\n'}"
	elif complaint=$(ovsdb-tool show-log "$db_file" 2>&1 >/tmp/records); then
		! grep -qx ' note: "left"' /tmp/records || echo "Left: yes"
	elif [[ $complaint == *" offset "* ]]; then
		# A crash tears the last record, which does no harm. A server would take any earlier damage for that too,
		# and drop all that follows it.
		(($(grep -acE 'OVSDB CLUSTER [0-9]+ [0-9a-f]{40}$' "$db_file") <= $(grep -c '^record ' /tmp/records) + 1)) ||
			echo "Damage: ${complaint##*$'\n'}"
	fi
}

await_usable_file() {
	trap 'exit 0' TERM
	while true; do
		rm -f /run/ovn/ovsdb-server.ctl "$flaw_file"
		[[ -e $db_file ]] || echo "waiting for the operator to join this member to the cluster"
		until [[ -e $db_file ]]; do sleep 0.5; done
		find_flaw | tr -cd '[:print:]\n' | tee "$flaw_file"
		rm -f "$server_log"
		[[ -s $flaw_file ]] || return 0
		while [[ -e $db_file && -e $flaw_file ]]; do sleep 0.5; done
	done
}

stop() {
	stopping=yes
	ctl /run/ovn/ovsdb-server.ctl exit
}

# The server asks for a peer's address at one attempt to dial, and uses the answer at the next, up to 8 seconds later.
# With a shorter TTL than that, a member that has lost several peers can miss every answer, and stay out for good.
export OVS_UNBOUND_CONF=/run/ovn/unbound.conf
printf 'server:\n\tcache-min-ttl: 10\n\tcache-max-negative-ttl: 1\n' >"$OVS_UNBOUND_CONF"

follow_restore
while true; do
	await_usable_file
	has_room || { await_room && continue; }
	file_id=$(ovsdb-tool db-cid "$db_file")
	[[ $file_id == "$CLUSTER_ID" ]] || fail "$db_file belongs to cluster $file_id, not to $CLUSTER_ID"
	configure_listener
	start_daemon /run/ovn ovsdb-server "${tls_options[@]}" "${log_options[@]}" --remote=punix:/run/ovn/db.sock "$db_file" "${listener_arguments[@]}"
	watch_disk &
	# The container outlives a server that was told to stop or that refused its file, so that no back-off delays the cure.
	status=0
	await_daemon || status=$?
	((status == 0)) || refusal >/dev/null || exit "$status"
	[[ -z $stopping ]] || break
done
