#!/bin/bash
# Leaves a checked copy of SNAPSHOT of each of DATABASES in /tmp, in this image's schema, and reports the snapshot's name.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
# shellcheck source=snapshots.sh
. /scripts/snapshots.sh
shopt -s nullglob
read -ra wanted <<<"$DATABASES"
cd "$SNAPSHOTS"

has_every_database() {
	local db
	for db in "${wanted[@]}"; do [[ -e $db-$1.backup ]] || return; done
}

# A damaged newest snapshot is refused like any other: only a person may settle for an older one.
name=$SNAPSHOT
if [[ $name == latest ]]; then
	for file in "${wanted[0]}"-*.backup; do
		if [[ $file =~ ^..-([0-9]{8}T[0-9]{6}Z)\.backup$ ]] && has_every_database "${BASH_REMATCH[1]}"; then name=${BASH_REMATCH[1]}; fi
	done
	[[ $name != latest ]] || fail "the backup volume has no snapshot of ${DATABASES/ / and }"
fi

for db in "${wanted[@]}"; do
	file=$db-$name.backup copy=/tmp/$db.snapshot schema=/usr/share/ovn/ovn-$db.ovsschema
	[[ -e $file ]] || fail "$file does not exist"
	cat "$file" >"$copy"
	is_whole "$db" "$copy" || fail "$file is damaged, cut short, or no snapshot of $(schema_of "$db")"
	found=$(ovsdb-tool db-version "$copy") known=$(ovsdb-tool schema-version "$schema")
	ovsdb-tool compare-versions "$found" '<=' "$known" || fail "$file has schema $found, and the central's image only $known"
	ovsdb-tool convert "$copy" "$schema" || fail "$file cannot be converted from schema $found to $known"
done
echo "$name" | tee /dev/termination-log
