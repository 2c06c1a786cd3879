# shellcheck shell=bash disable=SC2154 # The variables are those of apply.sh.
# Mode Replace: the edits that make the session equal to the attempt.

# check_block LABEL
# The loader checks no value, so each path that the router does not have yet is tried in a session that is thrown away.
check_block() {
	awk 'FILENAME == ARGV[1] { live[$0]; next } !(substr($0, index($0, " ") + 1) in live)' \
		"$attempt/live-paths" "$attempt/paths" >"$attempt/new-paths" || end_with 1
	edit_or_end "$1" "$attempt/new-paths"
	new_session || end_with "$exit_busy" "cannot open a configuration session"
}

# The CLI's load migrates too, but then drops unknown nodes in silence. This is the program that migrates at boot.
migrate_block() {
	local reason
	reason=$(/usr/libexec/vyos/run-config-migration.py "$attempt/config" 2>&1) || end_with "$exit_rejected" "$reason"
	load_file "$attempt/config" || end_with "$exit_rejected"
	list_candidate | awk '$1 == "set" { print NR, $0 }' >"$attempt/paths"
	new_session || end_with "$exit_busy" "cannot open a configuration session"
}

# An interface that loses its hw-id may get another name at the next boot.
keep_hardware_ids() {
	list_candidate >"$attempt/next-paths"
	awk -F "'" '
		$2 != "interfaces" || $8 != "hw-id" { next }
		FILENAME == ARGV[1] { taken[$6]; taken[$10]; next }
		!($6 in taken) && !($10 in taken) { print FNR, $0 }
	' "$attempt/next-paths" "$attempt/live-paths" >"$attempt/hardware-ids" || end_with 1
	edit_or_end "running configuration" "$attempt/hardware-ids"
}

# The router's own diff deletes a whole list to change one value of it, and a comparison of paths would take a leaf's
# new value for a deletion. So a path counts if it is gone and lies under something that the diff deletes.
hold_deletions() {
	list_candidate >"$attempt/next-paths" || end_with 1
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
	end_with "$exit_held"
}

edit_for_replace() {
	if [ ! -e "$attempt/config" ]; then
		load_file /opt/vyatta/etc/config.boot.default || end_with "$exit_rejected"
	else
		if [ -e "$attempt/migrate" ]; then
			migrate_block
			check_block "migrated config"
		else
			check_block config
		fi
		# A dry run has named the lines that are rejected, and goes on to show the rest.
		if ! load_file "$attempt/config" >"$attempt/load-faults" && [ "$rejections" = 0 ]; then
			cat "$attempt/load-faults"
			end_with "$exit_rejected"
		fi
	fi
	edit_or_end commands "$attempt/commands"
	keep_hardware_ids
	[ ! -e "$attempt/hold-deletions" ] || hold_deletions
}
