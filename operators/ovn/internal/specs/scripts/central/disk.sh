# shellcheck shell=bash
# shellcheck disable=SC2154 # db_file is set by database.sh, and daemon_pid by common.sh
# Sourced by run-member.sh and inspect.sh. A server bears a failed write badly. A leader gives up for good, even when
# there is room again. A follower goes on as if it had written, and leaves a gap that makes its file useless.

readonly reserve_bytes=$((8 << 20))
# The server tells of all this in its log, and nowhere else.
readonly server_log=/run/ovn/warnings.log
# shellcheck disable=SC2034 # used by run-member.sh
readonly log_options=(--log-file="$server_log" -vfile:off -vraft:file:warn -vovsdb_server:file:warn)

is_unsaved() {
	grep -qsF '|raft|ERR|I/O error' "$server_log"
}

has_failed() {
	grep -qsF 'entering failure mode' "$server_log"
}

# refusal prints why the last server would not open the file, if that is how it ended.
refusal() {
	grep -s -m1 -o 'error reading record .*' "$server_log"
}

# has_room also asks for the room to write the file anew, if that is due.
has_room() {
	local needed=$reserve_bytes
	if [[ -e $db_file ]] && is_unsaved; then needed=$((needed + $(stat --format=%s "$db_file"))); fi
	(($(stat --file-system --format='%a * %S' "${db_file%/*}") >= needed))
}

await_room() {
	echo "waiting for room on the volume"
	until has_room; do sleep 1; done
}

# watch_disk stops the server while its file is still whole. It never stops one whose memory has more than its file.
watch_disk() {
	local socket=/run/ovn/ovsdb-server.ctl
	while sleep 2 && kill -0 "$daemon_pid" 2>/dev/null; do
		if is_unsaved; then
			if has_failed || ! has_room; then continue; fi
			echo "writing the file anew, since it lacks entries"
			if ovs-appctl --timeout=600 --target="$socket" ovsdb-server/compact "$DB_NAME"; then : >"$server_log"; else sleep 10; fi
		elif [[ -e $db_file ]] && { has_failed || ! has_room; }; then
			echo "stopping the server, since its volume is full or a write has failed"
			ctl "$socket" exit || true
		fi
	done
}
