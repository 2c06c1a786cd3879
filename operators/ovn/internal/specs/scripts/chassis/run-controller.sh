#!/bin/bash
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh

stop() {
	# Without --restart it would delete its Chassis row and release the node's ports.
	ctl /run/ovn/ovn-controller.ctl exit --restart
}

rm -f /tmp/registered-at
start_daemon /run/ovn ovn-controller "${tls_options[@]}" unix:/run/openvswitch/db.sock
await_daemon
