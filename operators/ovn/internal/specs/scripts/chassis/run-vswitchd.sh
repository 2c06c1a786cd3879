#!/bin/bash
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
# shellcheck source=uplinks.sh
. /scripts/uplinks.sh

stop() {
	# Never with --cleanup, which would tear the datapath down.
	ctl /run/openvswitch/ovs-vswitchd.ctl exit
}

rm -f /tmp/uplinks-attached
await_local_database
ovs-vsctl --timeout=30 --no-wait init -- set Open_vSwitch . other_config:n-revalidator-threads="$OVS_REVALIDATOR_THREADS"
start_daemon /run/openvswitch ovs-vswitchd unix:/run/openvswitch/db.sock
release_dropped_uplinks
attach_uplinks
touch /tmp/uplinks-attached
await_daemon
