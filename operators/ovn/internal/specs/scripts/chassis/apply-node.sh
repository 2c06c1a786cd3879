#!/bin/bash
# Writes this node's values into its Open vSwitch database, where ovn-controller reads them.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
# shellcheck source=entry.sh
. /scripts/entry.sh

tunnel_address() {
	local address patience=$((SECONDS + 30))
	if [[ -z $ENCAP_NETWORK ]]; then
		echo "$NODE_IP"
		return
	fi
	# An address that is on its way from an uplink to its bridge can be missed.
	until read -r _ _ _ address _ < <(ip -oneline address show to "$ENCAP_NETWORK"); do
		((SECONDS < patience)) || fail "spec.encapNetwork: node $NODE_NAME has no address in $ENCAP_NETWORK"
		sleep 0.5
	done
	echo "${address%/*}"
}

await_local_database
# A Job has the values in its environment.
[[ -v SYSTEM_ID ]] || read_entry
encap_ip=$(tunnel_address)

commands=(init -- set Open_vSwitch .
	"external_ids:system-id=\"$SYSTEM_ID\""
	"external_ids:hostname=\"$NODE_NAME\""
	"external_ids:ovn-encap-type=\"$ENCAP_TYPE\""
	"external_ids:ovn-encap-ip=\"$encap_ip\""
	"external_ids:ovn-remote=\"$OVN_REMOTE\""
	"external_ids:ovn-remote-probe-interval=\"$REMOTE_PROBE_INTERVAL_MS\""
	"external_ids:ovn-bridge-datapath-type=\"$DATAPATH_TYPE\"")
if [[ -n $BRIDGE_MAPPINGS ]]; then
	commands+=("external_ids:ovn-bridge-mappings=\"$BRIDGE_MAPPINGS\"")
else
	commands+=(-- remove Open_vSwitch . external_ids ovn-bridge-mappings)
fi
if [[ $GATEWAY == true ]]; then
	commands+=(-- set Open_vSwitch . external_ids:ovn-cms-options=enable-chassis-as-gw)
else
	commands+=(-- remove Open_vSwitch . external_ids ovn-cms-options)
fi
if [[ ${VERSION_PINNED-} == true ]]; then
	commands+=(-- set Open_vSwitch . external_ids:ovn-match-northd-version=true)
else
	commands+=(-- remove Open_vSwitch . external_ids ovn-match-northd-version)
fi
# ovn-controller patches a mapped bridge but never creates it.
for mapping in ${BRIDGE_MAPPINGS//,/ }; do
	commands+=(-- --may-exist add-br "${mapping#*:}" -- set Bridge "${mapping#*:}" "datapath_type=$DATAPATH_TYPE")
done
ovs-vsctl --timeout=30 --no-wait "${commands[@]}"
echo "node $NODE_NAME is chassis $SYSTEM_ID, with tunnels on $encap_ip"
