#!/bin/bash
# Writes the first file of a new cluster beside MEMBER's own, and reports the cluster's ID. Rows keep their UUIDs.
# The file has no effect until a member starts with that ID.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
# shellcheck source=database.sh
. /scripts/database.sh
# shellcheck source=snapshots.sh
. /scripts/snapshots.sh
readonly seed=/tmp/seed.db copy=/tmp/survivor.db first=/tmp/first.db

# The survivor runs on, so its last record may be torn. Each record is two lines.
read_survivor() {
	local lines
	cp "$db_file" "$copy"
	[[ $(ovsdb-tool db-cid "$copy") == "$PREVIOUS_CLUSTER_ID" ]] || fail "the file of $MEMBER is not of cluster $PREVIOUS_CLUSTER_ID"
	if ! ovsdb-tool show-log "$copy" >/tmp/records; then
		lines=$((2 * $(grep -c '^record ' /tmp/records)))
		(($(wc -l <"$copy") <= lines + 2)) || fail "the file of $MEMBER is damaged: delete its pod to have it checked, and try again"
		truncate --size="$(head -n "$lines" "$copy" | wc -c)" "$copy"
	fi
	ovsdb-tool cluster-to-standalone "$seed" "$copy"
}

if [[ -n ${SOURCE-} ]]; then fetch "$DB_COMPONENT" "$SOURCE" "$seed"; else read_survivor; fi
is_whole "$DB_COMPONENT" "$seed" || fail "what was read of $DB_NAME is no whole database"
ovsdb-tool --election-timer="$ELECTION_TIMER_MS" create-cluster "$first" "$seed" "$(raft_address "${MEMBER##*-}")"

cluster_id=$(ovsdb-tool db-cid "$first")
readonly successor=$db_file.successor-$cluster_id
trap 'rm -f "$successor$partial"' EXIT
cp "$first" "$successor$partial"
sync "$successor$partial"
mv "$successor$partial" "$successor"
sync "${db_file%/*}"
echo "$cluster_id" | tee /dev/termination-log
