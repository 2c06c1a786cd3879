#!/bin/bash
# Writes a verified snapshot of each database, and only then prunes those older than RETENTION_DAYS.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
# shellcheck source=snapshots.sh
. /scripts/snapshots.sh
shopt -s nullglob

enter_backup_volume
readonly started=$EPOCHSECONDS

# Age goes by the name, which survives a copy of the volume.
prune() {
	local file limit=$((started - RETENTION_DAYS * 86400))
	((limit > 0)) || return 0
	for file in [ns]b-*.backup; do
		if [[ $file =~ ^..-([0-9]{8}T[0-9]{6}Z)(-safety)?\.backup$ && ${BASH_REMATCH[1]} < $(stamp "$limit") ]]; then
			rm "$file"
			echo "pruned $file"
		fi
	done
}

snapshot nb "$OVN_NB_DB" "$(stamp "$started")"
snapshot sb "$OVN_SB_DB" "$(stamp "$started")"
prune
