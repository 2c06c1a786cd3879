#!/bin/bash
# Serves what check-snapshot.sh has left, for build-successor.sh to fetch.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
# shellcheck source=listener.sh
. /scripts/listener.sh

stop() {
	ctl /tmp/ovsdb-server.ctl exit
}

INACTIVITY_PROBE_MS=0 READ_ONLY=true configure_listener
OVS_RUNDIR=/tmp start_daemon /tmp ovsdb-server "${tls_options[@]}" /tmp/?b.snapshot "${listener_arguments[@]}"
await_daemon
