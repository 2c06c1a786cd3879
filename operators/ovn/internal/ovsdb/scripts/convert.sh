#!/bin/bash
# convert.sh VERSION gives the database the image's schema, unless it has that or a newer one. ovsdb-client alone would
# convert again, and backwards too.
# shellcheck source-path=SCRIPTDIR source=../../specs/scripts/common.sh
. /scripts/common.sh
readonly wanted=$1 schema=/usr/share/ovn/ovn-$DB_COMPONENT.ovsschema server=unix:/run/ovn/db.sock

offered=$(ovsdb-tool schema-version "$schema")
[[ $offered == "$wanted" ]] || fail "the image has schema $offered, not $wanted"
stored=$(ovsdb-client get-schema-version "$server" "$DB_NAME")
status=0
ovsdb-tool compare-versions "$stored" '<' "$wanted" || status=$?
case $status in
0) ovsdb-client convert "$server" "$schema" ;;
2) echo "the database has schema $stored" ;;
*) fail "cannot compare $stored with $wanted" ;;
esac
