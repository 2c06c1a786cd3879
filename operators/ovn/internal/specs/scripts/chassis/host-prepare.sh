#!/bin/bash
# Does all that needs privilege on the node, so that the daemons need none.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
# shellcheck source=entry.sh
. /scripts/entry.sh

readonly database=/var/lib/openvswitch/conf.db schema=/usr/share/openvswitch/vswitch.ovsschema

await_entry

for uplink in $UPLINKS; do
	interface=${uplink%%:*}
	ip link show dev "$interface" &>/dev/null || fail "spec.uplinks: node $NODE_NAME has no interface $interface"
	[[ -z $(ip -oneline address show dev "$interface" to "$NODE_IP") ]] ||
		fail "spec.uplinks: interface $interface holds the node IP $NODE_IP, and attaching it would cut node $NODE_NAME off"
	if [[ $DATAPATH_TYPE == netdev ]]; then
		# The kernel still sees this interface's frames, and would answer ARP in the bridge's place.
		echo 1 >"/proc/sys/net/ipv4/conf/$interface/arp_ignore"
	fi
done

if [[ $DATAPATH_TYPE == system ]]; then
	modprobe --all openvswitch geneve || fail "node $NODE_NAME cannot load the kernel datapath; spec.ovs.datapathType netdev needs none"
fi

install -d -m 0775 -o "$OVN_USER_ID" -g "$OVN_USER_ID" /run/openvswitch /run/ovn /var/lib/openvswitch
if [[ ! -e $database ]]; then
	ovsdb-tool create "$database" "$schema"
elif [[ $(ovsdb-tool needs-conversion "$database" "$schema") == yes ]]; then
	ovsdb-tool convert "$database" "$schema"
fi
chown -R "$OVN_USER_ID:$OVN_USER_ID" /var/lib/openvswitch
