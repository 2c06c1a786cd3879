# shellcheck shell=bash
# Sourced by run-vswitchd.sh. ovs-vswitchd holds its OpenFlow tables in memory, and ovn-controller cannot fill them
# again while the Southbound database is down.

# It has a folder for each bridge. It outlives the pod, but not a reboot.
readonly saved_flows=/run/openvswitch/saved-flows

ofctl() {
	ovs-ofctl --timeout=20 --protocols=OpenFlow13,OpenFlow14,OpenFlow15 --no-names "$@"
}

# save_bridge BRIDGE FOLDER writes each table in the form in which ovs-ofctl takes it back.
save_bridge() {
	mkdir -p "$2" &&
		ofctl dump-tlv-map "$1" | sed -nE 's/^ *(0x\w+)\s+(\w+)\s+([0-9]+)\s+(\w+)$/{class=\1,type=\2,len=\3}->\4/p' | paste -sd, >"$2/options" &&
		ofctl dump-meters "$1" | sed '/^OFPST_/d' | paste -sd' ' | sed 's/meter=/\n&/g' >"$2/meters" &&
		ofctl dump-groups "$1" | sed -n 's/^ *group_id=/add_or_mod group_id=/p' >"$2/groups" &&
		ofctl --no-stats dump-flows "$1" >"$2/flows"
}

# save_flows leaves no part of a bridge's tables without the rest.
save_flows() {
	local bridge
	rm -rf "$saved_flows"
	mkdir "$saved_flows"
	for bridge in $(ctl /run/openvswitch/ovs-vswitchd.ctl ofproto/list); do
		rm -rf "$saved_flows~"
		if save_bridge "$bridge" "$saved_flows~"; then
			mv "$saved_flows~" "$saved_flows/$bridge"
			echo "saved $(wc -l <"$saved_flows/$bridge/flows") flows of $bridge"
		else
			echo "could not save the flows of $bridge" >&2
		fi
	done
}

# hold_datapath keeps the next ovs-vswitchd from flushing the kernel's flows. It sets up no new one until restore_flows.
hold_datapath() {
	[[ ! -d $saved_flows ]] || ovs-vsctl --timeout=30 --no-wait set Open_vSwitch . other_config:flow-restore-wait=true
}

# restore_bridge BRIDGE FOLDER adds the flows last, since one that names a missing option, meter or group fails them all.
# ovn-controller may have added those already.
restore_bridge() {
	local meter
	[[ -z $(<"$2/options") ]] || ofctl add-tlv-map "$1" "$(<"$2/options")" || true
	while read -r meter; do
		[[ -z $meter ]] || ofctl add-meter "$1" "$meter" || true
	done <"$2/meters"
	ofctl --bundle add-groups "$1" "$2/groups" && ofctl --bundle replace-flows "$1" "$2/flows"
}

# restore_flows releases the datapath however the replay fares.
restore_flows() {
	local folder bridge
	# A change makes the call wait until ovs-vswitchd has its bridges.
	if [[ -d $saved_flows ]] && ovs-vsctl --timeout=60 set Open_vSwitch . external_ids:switchyard-started="$EPOCHREALTIME"; then
		for folder in "$saved_flows"/*; do
			[[ -d $folder ]] || continue
			bridge=${folder##*/}
			if restore_bridge "$bridge" "$folder"; then
				echo "restored $(wc -l <"$folder/flows") flows of $bridge"
			else
				echo "could not restore the flows of $bridge" >&2
			fi
			# An ovn-controller that was quicker would not know that its flows have been replaced.
			ctl /run/openvswitch/ovs-vswitchd.ctl bridge/reconnect "$bridge" || true
		done
	fi
	# After a later crash they would be stale.
	rm -rf "$saved_flows"
	ovs-vsctl --timeout=30 --no-wait remove Open_vSwitch . other_config flow-restore-wait
}
