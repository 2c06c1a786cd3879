#!/bin/bash
# Creates the database on member 0's volume, and reports its cluster ID as the termination message.
# Nothing else ever creates one, so a member that lost its file cannot found a second cluster.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
# shellcheck source=database.sh
. /scripts/database.sh

# The pod of a replaced Job may still be running.
exec 9>"$db_file.creation-lock"
flock 9

if [[ ! -e $db_file ]]; then
	rm -f /tmp/seed.db "$db_file.new"
	ovsdb-tool create /tmp/seed.db "/usr/share/ovn/ovn-$DB_COMPONENT.ovsschema"
	ovsdb-tool transact /tmp/seed.db "[\"$DB_NAME\", {\"op\": \"insert\", \"table\": \"${DB_COMPONENT^^}_Global\", \"row\": {}}]"
	ovsdb-tool --election-timer="$ELECTION_TIMER_MS" create-cluster "$db_file.new" /tmp/seed.db "$(raft_address 0)"
	mv "$db_file.new" "$db_file"
	sync "${db_file%/*}"
fi
ovsdb-tool db-cid "$db_file" | tee /dev/termination-log
