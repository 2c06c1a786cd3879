#!/bin/bash
# Writes a verified snapshot of each database, and only then prunes those older than RETENTION_DAYS.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
shopt -s nullglob
export TZ=UTC
cd /backup || exit

# A run that is started by hand may meet a scheduled one.
exec 9>.lock
flock 9
readonly partial=.partial started=$EPOCHSECONDS
trap 'rm -f "$partial"' EXIT

stamp() {
	printf '%(%Y%m%dT%H%M%SZ)T' "$1"
}

# fetch SCHEMA REMOTES rides out an election. Given all members, the client takes only the leader's word.
fetch() {
	local attempt
	for ((attempt = 1; attempt <= 5; attempt++)); do
		if ovsdb-client --timeout=600 "${tls_options[@]}" backup "$2" "$1" >"$partial"; then return; fi
		sleep "$attempt"
	done
	fail "no snapshot of $1 could be written"
}

# snapshot nb|sb SCHEMA REMOTES
snapshot() {
	local name root
	name=$1-$(stamp "$started").backup
	fetch "$2" "$3"
	# A query reads every record and its checksum. A file that is cut short passes lesser checks.
	root=$(ovsdb-tool query "$partial" "[\"$2\", {\"op\": \"select\", \"table\": \"${1^^}_Global\", \"where\": [], \"columns\": [\"_uuid\"]}]")
	[[ $root == *'"_uuid"'* ]] || fail "the snapshot of $2 has no ${1^^}_Global row"
	sync "$partial"
	mv "$partial" "$name"
	sync .
	echo "wrote $name"
}

# Age goes by the name, which survives a copy of the volume.
prune() {
	local file limit=$((started - RETENTION_DAYS * 86400))
	((limit > 0)) || return 0
	for file in [ns]b-*.backup; do
		if [[ $file =~ ^..-([0-9]{8}T[0-9]{6}Z)\.backup$ && ${BASH_REMATCH[1]} < $(stamp "$limit") ]]; then
			rm "$file"
			echo "pruned $file"
		fi
	done
}

snapshot nb OVN_Northbound "$OVN_NB_DB"
snapshot sb OVN_Southbound "$OVN_SB_DB"
prune
