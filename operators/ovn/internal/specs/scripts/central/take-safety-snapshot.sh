#!/bin/bash
# Writes a snapshot of each database whose address is given, and reports its name.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
# shellcheck source=snapshots.sh
. /scripts/snapshots.sh

enter_backup_volume
name=$(stamp "$EPOCHSECONDS")-safety
[[ -z ${OVN_NB_DB-} ]] || snapshot nb "$OVN_NB_DB" "$name"
[[ -z ${OVN_SB_DB-} ]] || snapshot sb "$OVN_SB_DB" "$name"
echo "$name" | tee /dev/termination-log
