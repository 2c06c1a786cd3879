# shellcheck shell=bash
# Sourced by the init containers, which mount the nodes ConfigMap.

# await_entry waits until this OVNChassis holds the node. Until then another one may be running its daemons here.
await_entry() {
	trap 'exit 143' TERM
	echo "waiting for the entry of node $NODE_NAME"
	until [[ -e /nodes/$NODE_NAME ]] && ! grep -qx LEAVING=true "/nodes/$NODE_NAME"; do sleep 0.5; done
}

# read_entry sets a variable for each of the node's values. The files are parsed, never run.
read_entry() {
	local key value
	await_entry
	while IFS='=' read -r key value; do
		case $key in
		SYSTEM_ID | GATEWAY | BRIDGE_MAPPINGS | ENCAP_TYPE | ENCAP_NETWORK | OVN_REMOTE | REMOTE_PROBE_INTERVAL_MS | VERSION_PINNED)
			printf -v "$key" %s "$value"
			;;
		esac
	done < <(cat "/nodes/$NODE_NAME" /nodes/_shared)
}
