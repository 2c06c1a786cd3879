#!/bin/bash
# Writes a verified snapshot of each database, and only then prunes those older than RETENTION_DAYS.
# Its termination message is what backup.ParseReport reads.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
# shellcheck source=snapshots.sh
. /scripts/snapshots.sh
shopt -s nullglob

readonly name_pattern='^[ns]b-(([0-9]{8}T[0-9]{6}Z)(-safety)?)\.backup$' most_listed=50

enter_backup_volume
# The run before may have had this very second.
while [[ -e nb-$(stamp "$EPOCHSECONDS").backup ]]; do sleep 0.2; done
readonly started=$EPOCHSECONDS

# Age goes by the name, which survives a copy of the volume.
prune() {
	local file limit=$((started - RETENTION_DAYS * 86400))
	((limit > 0)) || return 0
	for file in [ns]b-*.backup; do
		if [[ $file =~ $name_pattern && ${BASH_REMATCH[2]} < $(stamp "$limit") ]]; then
			rm "$file"
			echo "pruned $file"
		fi
	done
}

size_of() {
	if [[ -e $1 ]]; then stat --format=%s "$1"; else echo 0; fi
}

report() {
	local file name names
	mapfile -t names < <(
		for file in [ns]b-*.backup; do
			[[ ! $file =~ $name_pattern ]] || echo "${BASH_REMATCH[1]}"
		done | LC_ALL=C sort --reverse --unique
	)
	echo "wrote $(stamp "$started") of ${#names[@]}"
	for name in "${names[@]:0:most_listed}"; do
		echo "$name $(size_of "nb-$name.backup") $(size_of "sb-$name.backup")"
	done
}

snapshot nb "$OVN_NB_DB" "$(stamp "$started")"
snapshot sb "$OVN_SB_DB" "$(stamp "$started")"
prune
report >/dev/termination-log
