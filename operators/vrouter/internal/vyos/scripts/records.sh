# shellcheck shell=bash disable=SC2154 # The variables are those of apply.sh.
# What the router remembers of an apply, where only root can read it.

# keep_record NAME FILE
keep_record() {
	(
		umask 077
		[ -s "$2" ] || exec rm -f "$records/$1"
		mkdir -p "$records/owned" && cat "$2" >"$records/next" && sync "$records/next" && mv "$records/next" "$records/$1"
	)
}

check_records_or_end() {
	[ -e "$attempt/peers" ] || [ -s "$attempt/secrets" ] || return 0
	keep_record probe "$attempt/timeout" && rm "$records/probe" && return
	end_with "$exit_not_recorded" "cannot write to $records"
}

# The baseline is in memory, as each boot brings a new apply.
keep_baseline() {
	(
		umask 077
		# A Replace config is the router's only one.
		[ -e "$attempt/peers" ] || rm -rf "$baselines"
		rm -rf "${baselines:?}/$owner" && [ -z "$unread" ] && mkdir -p "$baselines/$owner" || builtin exit
		[ ! -e "$attempt/peers" ] || cat "$attempt/now-owned" >"$baselines/$owner/owned" || builtin exit
		cat "$attempt/after-paths" >"$baselines/$owner/next" && mv "$baselines/$owner/next" "$baselines/$owner/paths"
	)
}

record_or_end() {
	report_diff "$attempt/live-paths" "$attempt/after-paths"
	if [ -e "$attempt/peers" ]; then
		record_ownership || end_with "$exit_not_saved" "cannot write to $records"
	else
		rm -rf "$records/owned" "$records/created"
	fi
	[ -z "$owner" ] || keep_baseline
}
