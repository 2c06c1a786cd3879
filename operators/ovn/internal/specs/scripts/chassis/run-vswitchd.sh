#!/bin/bash
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
# shellcheck source=flows.sh
. /scripts/flows.sh
# shellcheck source=uplinks.sh
. /scripts/uplinks.sh

restored=

stop() {
	# Until the replay has ended, what was saved before is the better copy.
	[[ -z $restored ]] || save_flows
	# Never with --cleanup, which would tear the datapath down.
	ctl /run/openvswitch/ovs-vswitchd.ctl exit || kill "$daemon_pid"
	wait "$daemon_pid"
	exit $?
}

rm -f /tmp/uplinks-attached
await_local_database
ovs-vsctl --timeout=30 --no-wait init -- set Open_vSwitch . other_config:n-revalidator-threads="$OVS_REVALIDATOR_THREADS"
hold_datapath
start_daemon /run/openvswitch ovs-vswitchd unix:/run/openvswitch/db.sock
restore_flows
restored=yes
release_dropped_uplinks
attach_uplinks
touch /tmp/uplinks-attached
await_daemon
