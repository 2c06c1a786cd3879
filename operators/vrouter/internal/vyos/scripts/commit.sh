# shellcheck shell=bash disable=SC2154,SC2034 # The variables are those of apply.sh.
# Commits the session, reads it back, saves it, or undoes it.

# patiently COMMAND... outlasts a minute of someone else's commit.
patiently() {
	local tries=120
	until "$@"; do
		((--tries > 0)) || return
		sleep 0.5
	done
}

# A read during another commit is partial, and acting on it would do harm.
check_unchanged() {
	! commit_in_progress && running_config | cmp -s - "$attempt/before" && return
	end_with "$exit_busy" "the configuration changed while the edits were made"
}

# Under Merge, what others have committed since this attempt's commit stays.
others_have_committed() {
	[ -e "$attempt/peers" ] && [ -e "$attempt/after-paths" ] && ! running_config --show-commands | cmp -s - "$attempt/after-paths"
}

# restore_and_end STATUS
restore_and_end() {
	local tries=60 whole=yes
	while new_session; do
		if [ -z "$whole" ] || others_have_committed; then
			whole=
			if ! plan_undo; then
				((--tries > 0)) && sleep 1 && continue
				break
			fi
			run_edits "undoing" "$attempt/undo" || break
		else
			load_file "$attempt/before" || break
		fi
		/opt/vyatta/sbin/my_commit >"$attempt/restore-log" 2>&1 && break
		if ! met_lock "$attempt/restore-log" || ((--tries == 0)); then
			cat "$attempt/restore-log"
			break
		fi
		sleep 1
	done
	# A commit script that crashed may have changed the system without the configuration showing it.
	grep -q '^Traceback' "$attempt/commit-log" && end_with "$exit_not_restored"
	if [ -n "$whole" ]; then
		running_config | cmp -s - "$attempt/before"
	else
		plan_undo && [ ! -s "$attempt/undo" ]
	fi || end_with "$exit_not_restored"
	# Whoever saved in the meantime has saved the change too.
	[ "$(cksum "$boot_config" 2>&1)" = "$saved_before" ] || save_config ||
		end_with "$exit_not_restored" "someone saved the change before it was undone, and the router would boot with it"
	end_with "$1"
}

met_lock() { grep -q '^Configuration system temporarily locked' "$1"; }

commit_or_end() {
	check_deadline
	"$shell_api" showConfig --show-working-only --show-ignore-edit >"$attempt/planned"
	list_candidate >"$attempt/planned-paths"
	check_unchanged
	commit_began=yes saved_before=$(cksum "$boot_config" 2>&1)
	COMMIT_VIA=switchyard /opt/vyatta/sbin/my_commit >"$attempt/commit-log" 2>&1 && return
	cat "$attempt/commit-log"
	met_lock "$attempt/commit-log" && end_with "$exit_busy"
	# A commit is not atomic: the subtrees that did not fail are live now.
	restore_and_end "$exit_restored"
}

read_after() { running_config >"$attempt/after" && read_settled_paths "$attempt/after-paths" && running_config | cmp -s - "$attempt/after"; }

# What is read here holds the router's own additions, such as hashes, so they are not taken for drift. What was planned
# is good enough for all but the baseline.
read_back() {
	patiently read_after && return
	unread=yes
	mv "$attempt/planned" "$attempt/after" && mv "$attempt/planned-paths" "$attempt/after-paths"
}

no_commit_in_progress() { ! commit_in_progress; }

# Saving in place would leave half a file on a full disk, and saving during a commit half a configuration.
save_config() {
	local next=$boot_config.switchyard
	patiently no_commit_in_progress || { echo "another commit is in progress" && return 1; }
	cp --attributes-only --preserve=mode,ownership "$boot_config" "$next" 2>/dev/null
	[ ! -s "$attempt/known-secrets" ] || { touch "$next" && chmod o= "$next"; } 2>/dev/null
	/usr/libexec/vyos/vyos-save-config.py "$next" && sync "$next" && mv "$next" "$boot_config" && return
	rm -f "$next" 2>/dev/null
	return 1
}
