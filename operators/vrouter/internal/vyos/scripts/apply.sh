#!/bin/vbash
# shellcheck shell=bash
# Makes the router equal to the attempt in the current directory, or leaves it as it was. Runs in group vyattacfg.
#
#   config    the config block; without one, the factory defaults are loaded
#   paths     the block as edits, one for each value
#   commands  the edits that follow the block
#   timeout   the seconds within which the commit must begin
#   save      present if the result is to be saved
#   migrate   present if the router is to migrate the block first
#   confirm-within  the seconds after the commit within which confirm.sh must run, or the change is undone
#   agent-confirms  present if vrouter-agent is the one to run it
#   hold-deletions  present if the attempt is to end, and list the paths, rather than delete any
#
# An edit is a line such as: 7 set 'system' 'host-name' 'r1'. It is split at its quotes and never evaluated.
# The CLI's own words (set, commit, save) hide failure, so this calls the programs behind them.
# vbash is bash 4.1, and the template turns exit, set and most short words into aliases.

exit_rejected=11 exit_busy=12 exit_restored=13 exit_not_restored=14 exit_not_saved=15 exit_expired=16 exit_held=17
exit_reverted=18
attempt=$PWD
shell_api=/bin/cli-shell-api
boot_config=/config/config.boot

# end_with STATUS [LINE...]
end_with() {
	local status=$1
	shift
	[ $# = 0 ] || printf '%s\n' "$@"
	builtin exit "$status"
}

running_config() { "$shell_api" showConfig --show-active-only --show-ignore-edit "$@"; }

# A discarded session can look touched for a while, so a clean slate is a new session.
new_session() { "$shell_api" teardownSession && "$shell_api" setupSession; }

check_deadline() {
	[ "$SECONDS" -lt "$time_allowed" ] || end_with $exit_expired
}

# run_edits LABEL FILE
run_edits() {
	local line fields words number verb index reason
	while LC_ALL=C IFS= read -r line <&3; do
		check_deadline
		LC_ALL=C IFS="'" read -r -a fields <<<"$line"
		IFS=' ' read -r number verb <<<"${fields[0]}"
		words=()
		for ((index = 1; index < ${#fields[@]}; index += 2)); do
			words+=("${fields[index]}")
		done
		reason=$("/opt/vyatta/sbin/my_$verb" "${words[@]}" 2>&1 3<&-) ||
			end_with $exit_rejected "$1 line $number: ${line#* }" "$reason"
	done 3<"$2"
}

# check_block LABEL
# The loader checks no value, so each path that the router does not have yet is tried in a session that is thrown away.
check_block() {
	awk 'FILENAME == ARGV[1] { live[$0]; next } !(substr($0, index($0, " ") + 1) in live)' \
		"$attempt/live-paths" "$attempt/paths" >"$attempt/new-paths" || end_with 1
	run_edits "$1" "$attempt/new-paths"
	new_session || end_with $exit_busy "cannot open a configuration session"
}

# The loader drops a node that it does not know, says so, and exits 0.
load_file() {
	"$shell_api" loadFile "$1" >"$attempt/load-log" 2>&1 && ! grep -q ' failed$' "$attempt/load-log" && return
	cat "$attempt/load-log"
	return 1
}

# The CLI's load migrates too, but then drops unknown nodes in silence. This is the program that migrates at boot.
migrate_block() {
	local reason
	reason=$(/usr/libexec/vyos/run-config-migration.py "$attempt/config" 2>&1) || end_with $exit_rejected "$reason"
	load_file "$attempt/config" || end_with $exit_rejected
	"$shell_api" showConfig --show-working-only --show-ignore-edit --show-commands |
		awk '$1 == "set" { print NR, $0 }' >"$attempt/paths"
	new_session || end_with $exit_busy "cannot open a configuration session"
}

# An interface that loses its hw-id may get another name at the next boot.
keep_hardware_ids() {
	"$shell_api" showConfig --show-working-only --show-ignore-edit --show-commands >"$attempt/next-paths"
	awk -F "'" '
		$2 != "interfaces" || $8 != "hw-id" { next }
		FILENAME == ARGV[1] { taken[$6]; taken[$10]; next }
		!($6 in taken) && !($10 in taken) { print FNR, $0 }
	' "$attempt/next-paths" "$attempt/live-paths" >"$attempt/hardware-ids" || end_with 1
	run_edits "running configuration" "$attempt/hardware-ids"
}

# The router's own diff deletes a whole list to change one value of it, and a comparison of paths would take a leaf's
# new value for a deletion. So a path counts if it is gone and lies under something that the diff deletes.
hold_deletions() {
	"$shell_api" showConfig --show-working-only --show-ignore-edit --show-commands >"$attempt/next-paths" || end_with 1
	"$shell_api" showConfig --show-ignore-edit --show-commands >"$attempt/edits" || end_with 1
	awk -F "'" '
		FILENAME == ARGV[1] { kept[$0]; next }
		FILENAME == ARGV[2] { deleted[$0]; next }
		$1 != "set " || ($0 in kept) { next }
		{
			path = "delete"
			gone = 0
			for (i = 2; i < NF; i += 2) {
				path = path " " FS $i FS
				if (path in deleted) gone = 1
			}
			if (gone) print path
		}
	' "$attempt/next-paths" "$attempt/edits" "$attempt/live-paths" >"$attempt/deletions" || end_with 1
	[ -s "$attempt/deletions" ] || return 0
	echo "deletions: $(wc -l <"$attempt/deletions")"
	head -n 200 "$attempt/deletions"
	end_with $exit_held
}

# restore_and_end STATUS
restore_and_end() {
	local tries=60
	while new_session && load_file "$attempt/before"; do
		/opt/vyatta/sbin/my_commit >"$attempt/restore-log" 2>&1 && break
		if ! met_lock "$attempt/restore-log" || ((--tries == 0)); then
			cat "$attempt/restore-log"
			break
		fi
		sleep 1
	done
	# A commit script that crashed may have changed the system without the configuration showing it.
	if running_config | cmp -s - "$attempt/before" && ! grep -q '^Traceback' "$attempt/commit-log"; then
		end_with "$1"
	fi
	end_with $exit_not_restored
}

met_lock() { grep -q '^Configuration system temporarily locked' "$1"; }

commit_or_end() {
	check_deadline
	# A read during another commit is partial, and restoring from it would do harm.
	running_config | cmp -s - "$attempt/before" || end_with $exit_busy "the configuration changed while the edits were made"
	COMMIT_VIA=switchyard /opt/vyatta/sbin/my_commit >"$attempt/commit-log" 2>&1 && return
	cat "$attempt/commit-log"
	met_lock "$attempt/commit-log" && end_with $exit_busy
	# A commit is not atomic: the subtrees that did not fail are live now.
	restore_and_end $exit_restored
}

# A commit can make the wall clock jump, as by fixing NTP.
seconds_since_boot() { cut -d. -f1 /proc/uptime; }

# The watchdog. VyOS's own commit-confirm would reboot the router.
await_confirmation_or_end() {
	local grace deadline missing="no confirmation came"
	grace=$(cat "$attempt/confirm-within")
	deadline=$(($(seconds_since_boot) + grace))
	: >"$attempt/unconfirmed"
	while [ ! -L "$attempt/decision" ] && [ "$(seconds_since_boot)" -le $deadline ]; do
		sleep 0.2
	done
	# Only one of this and confirm.sh can make the link.
	ln -s revert "$attempt/decision" 2>/dev/null
	[ "$(readlink "$attempt/decision")" = keep ] && return
	[ ! -e "$attempt/agent-confirms" ] || missing="the agent did not reach its server"
	echo "$missing within $grace seconds of the commit"
	restore_and_end $exit_reverted
}

# Saving in place would leave half a file on a full disk.
save_or_end() {
	local next=$boot_config.switchyard
	cp --attributes-only --preserve=mode,ownership "$boot_config" "$next" 2>/dev/null
	/usr/libexec/vyos/vyos-save-config.py "$next" && sync "$next" && mv "$next" "$boot_config" && return
	rm -f "$next" 2>/dev/null
	end_with $exit_not_saved
}

[ -e /tmp/vyos-config-status ] || end_with $exit_busy "the router has not loaded its boot configuration yet"
time_allowed=$(cat "$attempt/timeout") || end_with 1

# Administrators in group vyattacfg must be able to edit what this commits. The attempt's directory is root's alone.
umask 002
cd / || end_with 1
# shellcheck source=/dev/null
source /opt/vyatta/etc/functions/script-template
trap '"$shell_api" teardownSession' EXIT
# With vyshim set, commit scripts run in a daemon and the reason for a failure is lost.
unset vyshim
"$shell_api" inSession || end_with $exit_busy "cannot open a configuration session"

running_config >"$attempt/before" || end_with $exit_busy "cannot read the running configuration"
running_config --show-commands >"$attempt/live-paths" || end_with $exit_busy "cannot read the running configuration"

if [ -e "$attempt/config" ]; then
	if [ -e "$attempt/migrate" ]; then
		migrate_block
		check_block "migrated config"
	else
		check_block config
	fi
	load_file "$attempt/config" || end_with $exit_rejected
else
	load_file /opt/vyatta/etc/config.boot.default || end_with $exit_rejected
fi
run_edits commands "$attempt/commands"
keep_hardware_ids
[ ! -e "$attempt/hold-deletions" ] || hold_deletions
commit_or_end
[ ! -e "$attempt/confirm-within" ] || await_confirmation_or_end
[ ! -e "$attempt/save" ] || save_or_end
end_with 0
