#!/bin/bash
# Runs one relay, which follows any member of the Southbound database and passes writes on to it.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
# shellcheck source=listener.sh
. /scripts/listener.sh

stop() {
	ctl /run/ovn/ovsdb-server.ctl exit
}

configure_listener
start_daemon /run/ovn ovsdb-server "${tls_options[@]}" --remote=punix:/run/ovn/relay.sock "relay:OVN_Southbound:$OVN_SB_DB" "${listener_arguments[@]}"
await_daemon
