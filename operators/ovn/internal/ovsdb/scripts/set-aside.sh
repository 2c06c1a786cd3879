#!/bin/bash
# Renames the member's file and stops its server, after which run-member.sh waits for a new file.
# shellcheck source-path=SCRIPTDIR source=../../specs/scripts/common.sh
. /scripts/common.sh
# shellcheck source=../../specs/scripts/central/database.sh
. /scripts/database.sh
readonly socket=/run/ovn/ovsdb-server.ctl

[[ ! -e $db_file ]] || mv --backup=numbered "$db_file" "$db_file.aside-$(date --utc +%Y%m%dT%H%M%SZ)"
rm -f /run/ovn/flaw
[[ ! -S $socket ]] || ctl "$socket" exit
