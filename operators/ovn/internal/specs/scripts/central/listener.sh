# shellcheck shell=bash
# Sourced by the scripts that serve clients.

readonly listener_file=/tmp/listener.db
# shellcheck disable=SC2034 # used by the scripts that source this file
readonly listener_arguments=("--remote=db:Local_Config,Config,connections" "$listener_file")

# A listener's probe interval can only come from a database. A local one needs no quorum to be written.
configure_listener() {
	local any=0.0.0.0
	[[ $POD_IP != *:* ]] || any='[::]'
	rm -f "$listener_file"
	ovsdb-tool create "$listener_file" /usr/share/openvswitch/local-config.ovsschema
	ovsdb-tool transact "$listener_file" "[\"Local_Config\",
		{\"op\": \"insert\", \"table\": \"Connection\", \"uuid-name\": \"clients\",
		 \"row\": {\"target\": \"pssl:$CLIENT_PORT:$any\", \"inactivity_probe\": $INACTIVITY_PROBE_MS, \"read_only\": ${READ_ONLY-false}}},
		{\"op\": \"insert\", \"table\": \"Config\", \"row\": {\"connections\": [\"named-uuid\", \"clients\"]}}]" >/dev/null
}
