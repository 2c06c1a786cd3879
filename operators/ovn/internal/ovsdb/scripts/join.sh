#!/bin/bash
# join.sh PEER... writes the file that run-member.sh waits for.
# shellcheck source-path=SCRIPTDIR source=../../specs/scripts/common.sh
. /scripts/common.sh
# shellcheck source=../../specs/scripts/central/database.sh
. /scripts/database.sh
readonly ordinal=${POD_NAME##*-}

# The peers would remember a failed look-up for longer than a new pod's name needs.
until getent hosts "$(member_host "$ordinal")" >/dev/null || ((SECONDS >= 3)); do sleep 0.25; done

[[ ! -e $db_file ]] || fail "$db_file exists"
rm -f "$db_file.new"
ovsdb-tool --cid="$CLUSTER_ID" join-cluster "$db_file.new" "$DB_NAME" "$(raft_address "$ordinal")" "$@"
mv --no-clobber "$db_file.new" "$db_file"
