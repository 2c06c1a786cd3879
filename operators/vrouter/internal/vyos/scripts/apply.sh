#!/bin/vbash
# shellcheck shell=bash disable=SC2034,SC2317 # The scripts that this one reads use the variables and functions.
# Carries out the attempt in the current directory, or leaves the router as it was. Runs in group vyattacfg.
#
#   config    the config block; without one, mode Replace loads the factory defaults
#   paths     the block as edits, one for each value
#   commands  the edits that follow the block; in mode Merge, all edits
#   timeout   the seconds within which the commit must begin
#   owner     the ID of the config, under which its baseline and paths are kept
#   peers     present in mode Merge: the IDs of the router's other configs
#   secrets   the values that came from Secrets, one a line
#   checks    what must hold after the commit
#   verify    the seconds for the checks to pass, to go on passing, and for the operator to confirm
#   confirm-within  the seconds after the commit within which vrouter-agent must confirm
#
# These count by being present:
#
#   save            the result is to be saved
#   migrate         the router is to migrate the block first
#   hold-deletions  end, and list the paths, rather than delete any
#   corrects        each <keep> stands for the baseline's word, not for what someone has made of it
#   dry-run         report the diff and every rejected line, and commit nothing
#   import          report the running configuration, and edit nothing
#
# An edit is a line such as: commands:7 set 'system' 'host-name' 'r1'. It is split at its quotes and never evaluated.
# The CLI's own words (set, commit, save) hide failure, so this calls the programs behind them.
# vbash is bash 4.1, and the template turns exit, set and most short words into aliases.

exit_rejected=11 exit_busy=12 exit_restored=13 exit_not_restored=14 exit_not_saved=15 exit_expired=16 exit_held=17
exit_reverted=18 exit_not_recorded=19 exit_previewed=20 exit_imported=21
attempt=$PWD
baselines=${attempt%/attempts/*}/baselines
boot_config=/config/config.boot
max_rejections=50 max_packed_import=500000
rejections=0 commit_began='' unread=''

# shellcheck source=paths.sh
source ./paths.sh
for part in commit records replace merge secrets watchdog; do
	# shellcheck source=/dev/null
	source "./$part.sh"
done

# end_with STATUS [LINE...]
end_with() {
	local status=$1
	shift
	[ $# = 0 ] || printf '%s\n' "$@"
	builtin exit "$status"
}

# A discarded session can look touched for a while, so a clean slate is a new session.
new_session() { "$shell_api" teardownSession && "$shell_api" setupSession; }

list_candidate() { "$shell_api" showConfig --show-working-only --show-ignore-edit --show-commands; }

check_deadline() {
	[ -n "$commit_began" ] || [ "$SECONDS" -lt "$time_allowed" ] || end_with "$exit_expired"
}

# The label is for edits that these scripts make up. Their number names no part, and is 0 if it counts nothing.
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
		reason="the router does not have the value to keep, or its entries there have changed"
		[[ $verb != unkept:* ]] && reason=$("/opt/vyatta/sbin/my_$verb" "${words[@]}" 2>&1 3<&-) && continue
		case $number in
		0) number=$1 ;;
		*:*) number="${number/:/ line }" ;;
		*) number="$1 line $number" ;;
		esac
		((++rejections > max_rejections)) || printf '%s\n' "$number: ${verb#unkept:} '${line#*\'}" "$reason"
		[ -e "$attempt/dry-run" ] || return 1
	done 3<"$2"
}

edit_or_end() { run_edits "$@" || end_with "$exit_rejected"; }

# The loader drops a node that it does not know, says so, and exits 0.
load_file() {
	"$shell_api" loadFile "$1" >"$attempt/load-log" 2>&1 && ! grep -q ' failed$' "$attempt/load-log" && return
	cat "$attempt/load-log"
	return 1
}

# report_diff OLD-PATHS NEW-PATHS
report_diff() {
	diff_paths "$1" "$2" | mask_paths "$attempt/known-secrets" >"$attempt/diff" && pack_diff "$attempt/diff" >"$attempt/report"
}

preview_and_end() {
	list_candidate >"$attempt/next-paths"
	check_unchanged
	report_diff "$attempt/live-paths" "$attempt/next-paths" || end_with 1
	end_with "$exit_previewed"
}

import_and_end() {
	check_unchanged
	hide_in_block "$attempt/before" | gzip >"$attempt/report" || end_with 1
	[ "$(wc -c <"$attempt/report")" -gt $max_packed_import ] || end_with "$exit_imported"
	rm "$attempt/report"
	end_with "$exit_rejected" "the configuration is too large to import"
}

finish() {
	"$shell_api" teardownSession
	[ -z "$commit_began" ] || remember_secrets
	mask_text <"$attempt/output" >&4
}

[ -e /tmp/vyos-config-status ] || end_with "$exit_busy" "the router has not loaded its boot configuration yet"
time_allowed=$(cat "$attempt/timeout") || end_with 1
owner=$(cat "$attempt/owner" 2>/dev/null)
known_secrets "$attempt/secrets" >"$attempt/known-secrets" || end_with 1

# Administrators in group vyattacfg must be able to edit what this commits. The attempt's directory is root's alone.
umask 002
cd / || end_with 1
# shellcheck source=/dev/null
source /opt/vyatta/etc/functions/script-template
# From here on the router may repeat a secret, so nothing is printed until it is masked.
exec 4>&1 >>"$attempt/output" 2>&1
trap finish EXIT
# With vyshim set, commit scripts run in a daemon and the reason for a failure is lost.
unset vyshim
"$shell_api" inSession || end_with "$exit_busy" "cannot open a configuration session"

running_config >"$attempt/before" || end_with "$exit_busy" "cannot read the running configuration"
read_settled_paths "$attempt/live-paths" || end_with "$exit_busy" "another commit is in progress"
[ ! -e "$attempt/import" ] || import_and_end

kept_from=$baselines/$owner/paths
[ -e "$attempt/corrects" ] && [ -e "$kept_from" ] || kept_from=$attempt/live-paths
fill_kept "$attempt/commands" "$kept_from" || end_with 1
if [ -e "$attempt/peers" ]; then
	edit_for_merge || end_with 1
else
	edit_for_replace
fi
[ ! -e "$attempt/dry-run" ] || preview_and_end

check_records_or_end
commit_or_end
read_back
[ ! -e "$attempt/confirm-within" ] || await_agent_or_end
[ ! -e "$attempt/checks" ] || pass_checks_or_end
record_or_end
[ ! -e "$attempt/save" ] || save_config || end_with "$exit_not_saved"
end_with 0
