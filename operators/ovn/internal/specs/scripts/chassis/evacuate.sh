#!/bin/bash
# Takes a chassis off every list of gateways. It changes nothing if a router would be left without a live one.
# shellcheck source-path=SCRIPTDIR source=databases.sh
. /scripts/databases.sh

# This stays within the size of a command line.
readonly words_per_round=10000

declare -A live
commands=() orphans=()

find_live_chassis() {
	local names name
	names=$(rows sbctl name Chassis)
	live=()
	while read -r name; do
		[[ -z $name || " $SYSTEM_ID $UNFIT_CHASSIS " == *" $name "* ]] || live[$name]=true
	done <<<"$names"
}

# note_routers CONDITION adds the routers that meet the condition to the orphans.
note_routers() {
	local routers uuid name
	routers=$(rows nbctl _uuid,name Logical_Router "$1")
	while IFS=, read -r uuid name; do
		[[ -z $uuid ]] || orphans+=("router ${name:-$uuid}")
	done <<<"$routers"
}

# note_orphan TABLE UUID names who depends on a router port or on an HA group.
note_orphan() {
	local ports=$2 port
	if [[ $1 == HA_Chassis_Group ]]; then
		ports=$(rows nbctl _uuid Logical_Router_Port "ha_chassis_group=$2")
		[[ -n $ports ]] || orphans+=("HA chassis group $(nbctl get HA_Chassis_Group "$2" name)")
	fi
	for port in $ports; do note_routers "ports{>=}$port"; done
}

# plan_removals TABLE COLUMN CANDIDATE_TABLE adds a command for each list of candidates that holds this chassis.
plan_removals() {
	local -A chassis_of
	local listing uuid name candidates candidate own heir
	listing=$(rows nbctl _uuid,chassis_name "$3")
	while IFS=, read -r uuid name; do
		[[ -z $uuid ]] || chassis_of[$uuid]=$name
	done <<<"$listing"

	listing=$(rows nbctl "_uuid,$2" "$1" "$2!=[]")
	while IFS=, read -r uuid candidates; do
		own=() heir=
		for candidate in $candidates; do
			name=${chassis_of[$candidate]-}
			if [[ $name == "$SYSTEM_ID" ]]; then
				own+=("$candidate")
			elif [[ -n $name && -n ${live[$name]-} ]]; then
				heir=$candidate
			fi
		done
		if ((${#own[@]} == 0)); then
			continue
		elif [[ -z $heir ]]; then
			note_orphan "$1" "$uuid"
		elif ((${#commands[@]} < words_per_round)); then
			# The heir may be evacuated at this very moment, so the transaction holds only while it is still listed.
			commands+=(-- wait-until "$1" "$uuid" "$2{>=}$heir" -- remove "$1" "$uuid" "$2" "${own[@]}")
		fi
	done <<<"$listing"
}

# Only a round that finds nothing left to remove ends the loop.
readonly patience=$((SECONDS + 240))
while true; do
	commands=() orphans=()
	find_live_chassis
	note_routers "options:chassis=\"$SYSTEM_ID\""
	plan_removals Logical_Router_Port gateway_chassis Gateway_Chassis
	plan_removals HA_Chassis_Group ha_chassis HA_Chassis
	if ((${#orphans[@]} > 0)); then
		names=$(printf '%s\n' "${orphans[@]}" | sort -u | sed -n '1,10p;11s/.*/and more/p')
		fail "node $NODE_NAME is the last live gateway of ${names//$'\n'/, }"
	fi
	((${#commands[@]} > 0)) || break
	((SECONDS < patience)) || fail "the Northbound database still lists node $NODE_NAME as a gateway"
	nbctl "${commands[@]}" || sleep 1
done

chassis=$(rows sbctl _uuid Chassis "name=\"$SYSTEM_ID\"")
while [[ -n $chassis ]]; do
	bound=$(rows sbctl logical_port Port_Binding type=chassisredirect "chassis=$chassis")
	[[ -n $bound ]] || break
	((SECONDS < patience)) || fail "gateway port ${bound%%$'\n'*} is still bound to node $NODE_NAME"
	sleep 1
done
echo "node $NODE_NAME holds no gateway port"
