# shellcheck shell=bash
# Sourced by the scripts that write or check snapshots.
export TZ=UTC
readonly partial=.partial

stamp() {
	printf '%(%Y%m%dT%H%M%SZ)T' "$1"
}

# schema_of nb|sb
schema_of() {
	if [[ $1 == nb ]]; then echo OVN_Northbound; else echo OVN_Southbound; fi
}

# is_whole nb|sb FILE reads every record and its checksum. A file that is cut short passes lesser checks.
is_whole() {
	local root
	root=$(ovsdb-tool query "$2" "[\"$(schema_of "$1")\", {\"op\": \"select\", \"table\": \"${1^^}_Global\", \"where\": [], \"columns\": [\"_uuid\"]}]") &&
		[[ $root == *'"_uuid"'* ]]
}

# fetch nb|sb REMOTES FILE rides out an election. Given all members, the client takes only the leader's word.
fetch() {
	local attempt
	for ((attempt = 1; attempt <= 5; attempt++)); do
		# shellcheck disable=SC2154 # set by common.sh
		if ovsdb-client --timeout=600 "${tls_options[@]}" backup "$2" "$(schema_of "$1")" >"$3"; then return; fi
		sleep "$attempt"
	done
	fail "no snapshot of $(schema_of "$1") could be written"
}

# enter_backup_volume waits for any other run to end.
enter_backup_volume() {
	cd /backup || exit
	exec 9>.lock
	flock 9
	trap 'rm -f "$partial"' EXIT
}

# snapshot nb|sb REMOTES NAME
snapshot() {
	fetch "$1" "$2" "$partial"
	is_whole "$1" "$partial" || fail "the snapshot of $(schema_of "$1") has no ${1^^}_Global row"
	sync "$partial"
	mv "$partial" "$1-$3.backup"
	sync .
	echo "wrote $1-$3.backup"
}
