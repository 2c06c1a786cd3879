#!/bin/bash
# Ready: in touch with the cluster, under a known leader. run-member.sh has checked that it is the right cluster.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh

report=$(ctl /run/ovn/ovsdb-server.ctl cluster/status "$DB_NAME")
state=${report#*$'\nStatus: '}
state=${state%%$'\n'*}
[[ $state == "cluster member" ]] || fail "$state"
[[ $report != *$'\nLeader: unknown'* ]] || fail "no leader is known"
