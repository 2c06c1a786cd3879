#!/bin/bash
# Prints what raft.ParseInspection reads. It fails if a server runs and does not answer.
# shellcheck source-path=SCRIPTDIR source=../../specs/scripts/common.sh
. /scripts/common.sh
# shellcheck source=../../specs/scripts/central/database.sh
. /scripts/database.sh
# shellcheck source=../../specs/scripts/central/disk.sh
. /scripts/disk.sh
readonly socket=/run/ovn/ovsdb-server.ctl

volume=$(stat --file-system --format='%b %a %S' "${db_file%/*}")
read -r blocks free block_size <<<"$volume"
echo "Volume bytes: $((blocks * block_size))"
echo "Free bytes: $((free * block_size))"
has_room || echo "Full: yes"
shopt -s nullglob
aside=("$db_file".aside-*)
echo "Files set aside: ${#aside[@]}"
for successor in "$db_file".successor-*; do echo "Successor: ${successor##*.successor-}"; done
if [[ -e $db_file ]]; then
	stat --format='File bytes: %s' "$db_file"
	[[ ! -e /run/ovn/flaw ]] || cat /run/ovn/flaw
fi
if version=$(ovsdb-client --timeout=2 get-schema-version unix:/run/ovn/db.sock "$DB_NAME" 2>/dev/null); then
	echo "Schema version: $version"
	echo "Image's schema version: $(ovsdb-tool schema-version "/usr/share/ovn/ovn-$DB_COMPONENT.ovsschema")"
fi

if [[ ! -S $socket ]]; then
	echo "Server: none"
	exit
fi
status=0
answer=$(ctl "$socket" cluster/status "$DB_NAME" 2>&1) || status=$?
if is_unsaved; then echo "Unsaved: yes"; fi
# A server that has failed may answer like one that has left.
if has_failed; then
	echo "Server: failed"
elif ((status == 0)); then
	printf 'Server: running\n%s\n' "$answer"
elif [[ $answer == "unknown cluster"* ]]; then
	echo "Server: left"
else
	fail "its server does not answer"
fi
