#!/bin/bash
# Runs one Raft member. Without a file it joins the cluster CLUSTER_ID, whatever its ordinal.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
# shellcheck source=database.sh
. /scripts/database.sh
# shellcheck source=listener.sh
. /scripts/listener.sh

readonly ordinal=${POD_NAME##*-}

join_cluster() {
	local peer peers=() patience=$((SECONDS + 5))
	for ((peer = 0; peer < DB_REPLICAS; peer++)); do
		((peer != ordinal)) || continue
		peers+=("$(raft_address "$peer")")
		# The server would remember a failed look-up for longer than a starting peer needs.
		until getent hosts "$(member_host "$peer")" >/dev/null || ((SECONDS >= patience)); do sleep 0.5; done
	done
	((${#peers[@]} > 0)) || fail "the only member of cluster $CLUSTER_ID has lost $db_file, and has no peer to copy it from"
	rm -f "$db_file.new"
	ovsdb-tool --cid="$CLUSTER_ID" join-cluster "$db_file.new" "$DB_NAME" "$(raft_address "$ordinal")" "${peers[@]}"
	mv "$db_file.new" "$db_file"
}

stop() {
	ctl /run/ovn/ovsdb-server.ctl exit
}

[[ -e $db_file ]] || join_cluster
file_id=$(ovsdb-tool db-cid "$db_file")
[[ $file_id == "$CLUSTER_ID" ]] || fail "$db_file belongs to cluster $file_id, not to $CLUSTER_ID"
configure_listener
start_daemon /run/ovn ovsdb-server "${tls_options[@]}" "$db_file" "${listener_arguments[@]}"
await_daemon
