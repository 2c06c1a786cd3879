# shellcheck shell=bash
# Sourced by run-vswitchd.sh. UPLINKS holds INTERFACE:BRIDGE words.

# What each uplink held before it was attached. A reboot clears this, and gives the interface its addresses again.
readonly uplink_records=/run/openvswitch/uplinks

# record_uplink INTERFACE writes down its addresses and routes, so that a crash halfway through a move loses none.
record_uplink() {
	local record=$uplink_records/$1 family address rest
	[[ -n $(ip -oneline address show dev "$1" scope global) ]] || return 0
	mkdir -p "$uplink_records"
	{
		[[ ! -e $record ]] || cat "$record"
		ip -oneline address show dev "$1" scope global | while read -r _ _ family address _; do
			echo "address $family $address"
		done
		for family in inet inet6; do
			ip -family "$family" -oneline route show dev "$1" | while read -r rest; do
				[[ $rest != *"proto kernel"* && $rest != *"proto ra"* && $rest != *nhid* ]] || continue
				# A route through a gateway sorts after the on-link route that it may need.
				if [[ $rest == *" via "* ]]; then
					echo "via $family ${rest/ linkdown/}"
				else
					echo "route $family ${rest/ linkdown/}"
				fi
			done
		done
	} | sort -u >"$record~"
	mv "$record~" "$record"
}

# move_addresses INTERFACE FROM TO moves what was recorded for INTERFACE between two devices.
move_addresses() {
	local record=$uplink_records/$1 from=$2 to=$3 words
	ip link set dev "$to" up
	[[ -e $record ]] || return 0
	while read -ra words; do
		if [[ ${words[0]} == address ]]; then
			ip address replace "${words[2]}" dev "$to"
			ip address delete "${words[2]}" dev "$from" 2>/dev/null || true
		else
			ip -family "${words[1]}" route replace "${words[@]:2}" dev "$to" || echo "could not move route ${words[*]:2} to $to" >&2
		fi
	done <"$record"
}

release_dropped_uplinks() {
	local interface bridge
	for interface in $(ovs-vsctl --timeout=30 --bare --columns=name find Port external_ids:switchyard-uplink=true); do
		bridge=$(ovs-vsctl --timeout=30 port-to-br "$interface")
		[[ " $UPLINKS " != *" $interface:$bridge "* ]] || continue
		if ip link show dev "$interface" &>/dev/null; then
			move_addresses "$interface" "$bridge" "$interface"
		fi
		rm -f "$uplink_records/$interface"
		ovs-vsctl --timeout=30 del-port "$bridge" "$interface"
	done
}

attach_uplinks() {
	local uplink interface bridge
	for uplink in $UPLINKS; do
		interface=${uplink%%:*} bridge=${uplink#*:}
		record_uplink "$interface"
		ip link set dev "$interface" up
		# The last assignment makes the call wait for this ovs-vswitchd even when the rest was there already.
		ovs-vsctl --timeout=60 --may-exist add-br "$bridge" -- set Bridge "$bridge" datapath_type="$DATAPATH_TYPE" \
			-- --may-exist add-port "$bridge" "$interface" \
			-- set Port "$interface" external_ids:switchyard-uplink=true external_ids:switchyard-attached="$EPOCHREALTIME"
		move_addresses "$interface" "$interface" "$bridge"
	done
}
