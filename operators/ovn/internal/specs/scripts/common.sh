# shellcheck shell=bash
# Sourced by every script.
set -euo pipefail
# Containers with different users share sockets through their group.
umask 002

# shellcheck disable=SC2034 # used by the scripts that source this file
readonly tls_options=(--private-key=/etc/ovn/tls/tls.key --certificate=/etc/ovn/tls/tls.crt --ca-cert=/etc/ovn/tls/ca.crt)

fail() {
	echo "$*" >&2
	exit 1
}

# ctl SOCKET COMMAND... asks a running daemon.
ctl() {
	ovs-appctl --timeout=5 --target="$1" "${@:2}"
}

# start_daemon RUNDIR PROGRAM ARGUMENT... starts PROGRAM, whose control socket is then RUNDIR/PROGRAM.ctl.
# On SIGTERM the calling script's stop function runs. The daemons do not stop cleanly on a signal: a Raft leader
# would not hand over, and as PID 1 they crash.
start_daemon() {
	local rundir=$1 program=$2
	trap 'stop || kill "$daemon_pid"' TERM
	"$program" --pidfile="$rundir/$program.pid" -vconsole:info -vsyslog:off "${@:3}" &
	daemon_pid=$!
	# The socket's own name holds the PID, and older releases cannot be given another.
	ln -sfn "$program.$daemon_pid.ctl" "$rundir/$program.ctl"
}

# await_daemon returns the daemon's exit status.
await_daemon() {
	# A trapped signal ends the first wait early.
	wait "$daemon_pid" || wait "$daemon_pid"
}

# await_local_database waits for the node's ovsdb-server, which runs in another container.
await_local_database() {
	trap 'exit 143' TERM
	echo "waiting for /run/openvswitch/db.sock"
	until ovsdb-client --timeout=5 list-dbs unix:/run/openvswitch/db.sock &>/dev/null; do sleep 0.5; done
}
