#!/bin/bash
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh

stop() {
	# Without --restart it would delete its Chassis row and release the node's ports.
	ctl /run/ovn/ovn-controller.ctl exit --restart
}

# Before 25.09 it replaces a node's flows with the first that it computes, from a part of the database. A node without
# flows has no reason to wait for the rest. Neither verb touches another value that somebody has set.
verb=remove
[[ $(ovs-ofctl --timeout=10 --protocols=OpenFlow15 dump-aggregate br-int 2>&1) != *flow_count=[1-9]* ]] || verb=add
ovs-vsctl --timeout=10 --no-wait "$verb" Open_vSwitch . external_ids ovn-ofctrl-wait-before-clear=8000 || true

rm -f /tmp/registered-at
start_daemon /run/ovn ovn-controller "${tls_options[@]}" unix:/run/openvswitch/db.sock
await_daemon
