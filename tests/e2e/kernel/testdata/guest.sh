#!/bin/bash
# Runs the function that its arguments name. It plays the kubelet for the nodes 1 and 2, each a network namespace with
# folders of its own, and restarts what runs on node 1.
set -euo pipefail
export OVS_RUNDIR=/central OVN_RUNDIR=/central OVN_NB_DB=unix:/central/nb.sock OVN_SB_DB=unix:/central/sb.sock

fail() {
	echo "$*" >&2
	exit 1
}

await() {
	local patience=$((SECONDS + 180))
	until "$@" &>/tmp/awaited; do
		((SECONDS < patience)) || fail "waiting for $*: $(</tmp/awaited)"
		sleep 1
	done
}

# enter NODE CONTAINER [SCRIPT] becomes the container's script, or another with the same rights, in a new mount namespace.
enter() {
	local home=/hosts/$1 words folder
	mapfile -t words <"/test/containers/$2"
	[[ -z ${3-} ]] || words[-1]=/scripts/$3
	for folder in /run/openvswitch /run/ovn /var/lib/openvswitch; do
		mkdir -p "$home$folder" "$folder"
		mount --bind "$home$folder" "$folder"
	done
	mount --bind "$home/tmp" /tmp
	exec env -i PATH="$PATH" NODE_NAME="node-$1" NODE_IP="192.0.2.$1" "${words[@]}"
}

in_container() { ip netns exec "node-$1" bash "$0" enter "$@"; }

# start NODE CONTAINER makes the script a PID 1.
start() {
	ip netns exec "node-$1" unshare --pid --fork --kill-child bash "$0" enter "$@" &>>"/hosts/$1/$2.log" &
	echo $! >"/hosts/$1/$2.pid"
}

# signal NAME CONTAINER... waits until they have ended.
signal() {
	local name=$1 container parents=() parent child
	for container in "${@:2}"; do
		parent=$(<"/hosts/1/$container.pid")
		read -r child _ <"/proc/$parent/task/$parent/children" || true
		kill -s "$name" "$child"
		parents+=("$parent")
	done
	for parent in "${parents[@]}"; do await test ! -e "/proc/$parent"; done
}

vsctl() { ovs-vsctl --timeout=60 --db="unix:/hosts/$1/run/openvswitch/db.sock" "${@:2}"; }

start_ovs() {
	local node=${1-1}
	rm -f "/hosts/$node/tmp/uplinks-attached"
	in_container "$node" host-prepare
	start "$node" ovsdb-server
	start "$node" ovs-vswitchd
	await test -e "/hosts/$node/tmp/uplinks-attached"
	await in_container "$node" ovs-vswitchd probe-vswitchd.sh
}

stop_ovs() { signal TERM ovs-vswitchd ovsdb-server; }

crash_vswitchd() {
	signal KILL ovs-vswitchd
	rm /hosts/1/tmp/uplinks-attached
	start 1 ovs-vswitchd
	await test -e /hosts/1/tmp/uplinks-attached
}

start_controller() {
	in_container "$1" apply-node
	start "$1" ovn-controller
	await in_container "$1" ovn-controller probe-controller.sh
}

restart_controller() {
	signal TERM ovn-controller
	start_controller 1
}

start_database() {
	[[ -e /central/$1.db ]] || ovsdb-tool create "/central/$1.db" "/usr/share/ovn/ovn-$1.ovsschema"
	ovsdb-server --detach --unixctl="/central/$1.ctl" --remote="punix:/central/$1.sock" "/central/$1.db" &>"/central/$1.log"
	chmod a+rw "/central/$1.sock"
}

start_southbound() { start_database sb; }

stop_southbound() {
	ovs-appctl --target=/central/sb.ctl exit
	await test ! -e /central/sb.sock
}

await_sync() { ovn-nbctl --timeout=180 --wait=hv sync; }

# plug NODE NUMBER gives the node a workload. ARP is a flow like any other, and idle most of the time, so it is not used.
plug() {
	local name=vm-$2 peer
	ip netns add "$name"
	ip -n "node-$1" link add "$name" up type veth peer eth0 address "02:00:00:00:00:0$2" mtu 1442 netns "$name"
	ip -n "$name" address add "198.51.100.$2/24" dev eth0
	ip -n "$name" link set eth0 up
	for peer in 1 2 3; do ip -n "$name" neighbour add "198.51.100.$peer" lladdr "02:00:00:00:00:0$peer" nud permanent dev eth0; done
	vsctl "$1" add-port br-int "$name" -- set Interface "$name" external_ids:iface-id="$name"
	ovn-nbctl lsp-add net "$name" -- lsp-set-addresses "$name" "02:00:00:00:00:0$2 198.51.100.$2"
}

set_up() {
	local node
	mkdir /central /nodes
	start_database nb
	start_southbound
	ovn-nbctl init
	ovn-northd --detach --ovnnb-db="$OVN_NB_DB" --ovnsb-db="$OVN_SB_DB" &>/central/northd.log
	ovn-nbctl ls-add net -- set Logical_Switch net other_config:mcast_snoop=true -- acl-add net to-lport 100 ip allow-related \
		-- qos-add net from-lport 100 ip rate=9000 -- qos-add net to-lport 100 udp rate=8000 burst=500 \
		-- lb-add balancer 198.51.100.100:80 198.51.100.2:80,198.51.100.3:80 -- ls-lb-add net balancer
	printf '%s\n' "OVN_REMOTE=$OVN_SB_DB" REMOTE_PROBE_INTERVAL_MS=60000 ENCAP_NETWORK= >/nodes/_shared
	for node in 1 2; do
		ip netns add "node-$node"
		install -d -m 1777 "/hosts/$node/tmp"
		printf '%s\n' "SYSTEM_ID=chassis-$node" GATEWAY=false BRIDGE_MAPPINGS=public:br-ex ENCAP_TYPE=geneve >"/nodes/node-$node"
	done
	chmod -R a+rX /central /nodes
	ip -n node-1 link add eth0 type veth peer eth0 netns node-2
	for node in 1 2; do
		ip -n "node-$node" address add "192.0.2.$node/24" dev eth0
		ip -n "node-$node" link set eth0 up
		start_ovs "$node"
		start_controller "$node"
	done
	plug 1 1
	plug 2 2
	plug 1 3
	await reaches 1 2
	await_sync
	await reaches 1 2
	ip netns exec node-1 ovs-dpctl dump-flows system@ovs-system | grep 'meter(' >/dev/null || fail "no flow in the kernel has a meter"
}

versions() { echo "Linux $(uname -r)" "$(ovn-nbctl --version | paste -sd' ')"; }

reaches() { ip netns exec "vm-$1" ping -q -c 1 -W 3 "198.51.100.$2"; }

require_new_flow_stalls() { ! reaches 3 2 || fail "a new flow passes"; }

require_new_flow_passes() { await reaches 3 2; }

start_ping() {
	ip netns exec vm-1 ping -O -i 0.1 198.51.100.2 &>/tmp/ping &
	echo $! >/tmp/ping.pid
	await grep -q 'bytes from .* icmp_seq=10 ' /tmp/ping
}

# stop_ping prints how many pings had been sent when it was called, and how many of those were answered.
stop_ping() {
	local sent
	sent=$(grep -oP 'icmp_seq=\K\d+' /tmp/ping | sort -n | tail -n 1)
	sleep 3
	kill "$(</tmp/ping.pid)"
	echo "$sent $(grep -oP 'bytes from .* icmp_seq=\K\d+' /tmp/ping | sort -nu | awk -v sent="$sent" '$1 <= sent' | wc -l)"
}

tables() {
	local bridge table
	for bridge in br-int br-ex; do
		for table in tlv-map meters groups flows; do
			ovs-ofctl -O OpenFlow15 --no-names --no-stats "dump-$table" "unix:/hosts/1/run/openvswitch/$bridge.mgmt" | sort
		done
	done
}

spoil_saved_flows() { echo nonsense >>/hosts/1/run/openvswitch/saved-flows/br-int/flows; }

require_released() {
	[[ $(vsctl 1 get Open_vSwitch . other_config) != *flow-restore-wait* ]] || fail "the datapath is still held"
	[[ ! -e /hosts/1/run/openvswitch/saved-flows ]] || fail "the saved flows are still there"
}

logs() { grep -hvE '[|](coverage|timeval|poll_loop|rconn.*|ofproto_dpif|features|pinctrl|ovn_util.*|reconnect|stream_ssl)[|]' /hosts/1/{ovs-vswitchd,ovn-controller}.log; }

"$@"
