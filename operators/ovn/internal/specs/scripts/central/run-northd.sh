#!/bin/bash
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh

stop() {
	ctl /run/ovn/ovn-northd.ctl exit
}

start_daemon /run/ovn ovn-northd "${tls_options[@]}" --ovnnb-db="$OVN_NB_DB" --ovnsb-db="$OVN_SB_DB" --n-threads="$NORTHD_THREADS"
await_daemon
