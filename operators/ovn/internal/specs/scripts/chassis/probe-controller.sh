#!/bin/bash
# Ready: connected to the Southbound database, and registered in it. A chassis whose row is refused says "connected" too.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh

# A sighting of the row holds for five minutes, so that a fleet's probes do not load the database.
readonly sighting=/tmp/registered-at sighting_lifetime=300

local_value() {
	local value
	value=$(ovs-vsctl --timeout=5 get Open_vSwitch . "external_ids:$1")
	echo "${value//\"/}"
}

state=$(ctl /run/ovn/ovn-controller.ctl connection-status)
if [[ $state != connected ]]; then
	rm -f "$sighting"
	fail "Southbound database: $state"
fi
if [[ -e $sighting ]] && ((EPOCHSECONDS - $(<"$sighting") < sighting_lifetime)); then
	exit 0
fi

system_id=$(local_value system-id)
query="[\"OVN_Southbound\", {\"op\": \"select\", \"table\": \"Chassis\", \"where\": [[\"name\", \"==\", \"$system_id\"]], \"columns\": [\"name\"]}]"
IFS=, read -ra remotes <<<"$(local_value ovn-remote)"
for remote in "${remotes[@]}"; do
	if rows=$(ovsdb-client --timeout=3 "${tls_options[@]}" transact "$remote" "$query") && [[ $rows == *"\"$system_id\""* ]]; then
		echo "$EPOCHSECONDS" >"$sighting"
		exit 0
	fi
done
fail "the Southbound database shows no Chassis row $system_id"
