#!/bin/bash
# Ready: the flows are back, the uplinks are attached, and both daemons of the pod answer.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh

[[ -e /tmp/uplinks-attached ]] || fail "the uplinks are not attached yet"
ctl /run/openvswitch/ovsdb-server.ctl version >/dev/null
ctl /run/openvswitch/ovs-vswitchd.ctl version >/dev/null
