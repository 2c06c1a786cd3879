#!/bin/bash
# Ready: holds a copy of the Southbound database, and is in touch with a member.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh

state=$(ovsdb-client --timeout=25 query unix:/run/ovn/relay.sock \
	'["_Server", {"op": "select", "table": "Database", "where": [["name", "==", "OVN_Southbound"]], "columns": ["connected"]}]')
[[ $state == *'"connected":true'* ]] || fail "not connected to the Southbound database"
