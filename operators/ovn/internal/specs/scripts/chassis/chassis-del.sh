#!/bin/bash
# Deletes a node's registration, and makes sure that it stays deleted.
# shellcheck source-path=SCRIPTDIR source=databases.sh
. /scripts/databases.sh

# A pod that was deleted by force can run on for a while, and its ovn-controller registers again within a second.
readonly patience=$((SECONDS + 60))
while ((SECONDS < patience)); do
	# chassis-del alone skips Chassis_Private when the Chassis row is gone already.
	sbctl --if-exists chassis-del "$SYSTEM_ID"
	sbctl --if-exists destroy Chassis_Private "$SYSTEM_ID"
	sleep 2
	left=$(rows sbctl _uuid Chassis "name=\"$SYSTEM_ID\"" -- --columns=_uuid find Chassis_Private "name=\"$SYSTEM_ID\"")
	if [[ -z $left ]]; then
		echo "chassis $SYSTEM_ID of node $NODE_NAME is deleted"
		exit 0
	fi
done
fail "chassis $SYSTEM_ID keeps registering again: an ovn-controller still runs on node $NODE_NAME"
