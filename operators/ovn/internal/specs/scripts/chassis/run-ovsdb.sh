#!/bin/bash
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh

stop() {
	# ovs-vswitchd is told to stop at the same moment, and should not lose its database first.
	local patience=$((SECONDS + 25))
	while ((SECONDS < patience)) && ctl /run/openvswitch/ovs-vswitchd.ctl version &>/dev/null; do sleep 0.2; done
	ctl /run/openvswitch/ovsdb-server.ctl exit
}

start_daemon /run/openvswitch ovsdb-server /var/lib/openvswitch/conf.db \
	--remote=punix:/run/openvswitch/db.sock --remote=db:Open_vSwitch,Open_vSwitch,manager_options
await_daemon
