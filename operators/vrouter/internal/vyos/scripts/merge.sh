# shellcheck shell=bash disable=SC2016,SC2154 # The fields are awk's, and the variables are those of apply.sh.
# Mode Merge. The router keeps, for each config, the paths that it owns, and for all together the entries that they created.

# Prints the path of each container and entry in a config block. All else is a leaf or a flag.
# list_entries BLOCK
list_entries() {
	LC_ALL=C awk -v quote="'" '
		{ sub(/^ +/, "") }
		$0 == "}" { depth-- }
		/^\/\*/ || !sub(/ [{]$/, "") { next }
		{
			gsub(/"/, "")
			sub(/ /, quote " " quote)
			paths[depth + 1] = paths[depth + 0] " " quote $0 quote
			print "set" paths[++depth]
		}
	' "$1"
}

# Prints the edits that set what is wanted and remove what is owned and no longer kept. An entry goes whole only if
# it was created and holds nothing else. Sets go first, so that a leaf with a new value never goes, nor its comment.
# plan_edits LIVE-PATHS ENTRIES CREATED OWNED KEPT WANTED-EDITS
plan_edits() {
	path_awk '
		function emit(verb, path) { if (!((verb, path) in emitted)) { emitted[verb, path]; print "0 " verb path } }
		{ path = first_words(words()); parent = first_words(words() - 1) }
		part == "created" { created[path] }
		part == "entries" { entry[path]; if (!(path in created)) mark_first_words(foreign, words()) }
		part == "kept" { if (is_set()) mark_first_words(kept, words()); else kept_comment[parent] }
		part == "owned" { owned[$0] }
		part == "live" && is_set() {
			mark_first_words(live, words())
			rank[path] = FNR
			if (!($0 in owned) && !(path in entry)) mark_first_words(foreign, words())
		}
		part == "live" && !is_set() {
			live_comment[$0]
			if (!($0 in owned) && parent in entry) mark_first_words(foreign, words() - 1)
		}
		# Values of one leaf are set together: a single one takes the last, and a list takes their order.
		part == "survey" && is_set() && !(path in surveyed) {
			surveyed[path]
			if (!(path in live)) due[parent]
			if (parent in entry || !(path in rank) || path in entry) { if (!(path in live)) last_rank[parent] = 2^53; next }
			if (rank[path] < last_rank[parent]) { due[parent]; reordered[parent] }
			last_rank[parent] = rank[path]
		}
		part == "wanted" && is_set() && parent in due {
			if (parent in reordered && parent in begun && !(path in begun) && path in rank && !(path in entry)) print "0 delete" path
			begun[parent]; begun[path]
			print
		}
		part == "wanted" && !is_set() && !(substr($0, index($0, " ") + 1) in live_comment) { print }
		part == "uncomment" && !is_set() && $0 in live_comment && !(parent in kept_comment) { emit("comment", parent " " FS FS) }
		part == "drop" && is_set() {
			for (i = 1; i <= words(); i++) {
				top = first_words(i)
				if (!(top in live)) break
				if (top in foreign || top in kept || i < words() && !(top in entry)) continue
				emit("delete", top)
				break
			}
		}
	' part=created "$3" part=entries "$2" part=kept "$5" part=kept "$6" part=owned "$4" part=live "$1" \
		part=survey "$6" part=wanted "$6" part=uncomment "$4" part=drop "$4"
}

# read_record NAME
read_record() { [ ! -e "$records/$1" ] || cat "$records/$1"; }

edit_for_merge() {
	local peer
	read_record "owned/$owner" >"$attempt/owned" && read_record created >"$attempt/created" || return
	while read -r peer; do
		read_record "owned/$peer" || return
	done <"$attempt/peers" >"$attempt/peers-paths"
	list_entries "$attempt/before" >"$attempt/entries" &&
		plan_edits "$attempt/live-paths" "$attempt/entries" "$attempt/created" "$attempt/owned" "$attempt/peers-paths" \
			"$attempt/commands" >"$attempt/plan" || return
	edit_or_end "dropped path" "$attempt/plan"
}

# Prints the lines of the second file that the first lacks.
# lines_beyond FILE FILE
lines_beyond() { LC_ALL=C awk 'FILENAME == ARGV[1] { had[$0]; next } !($0 in had)' "$1" "$2"; }

list_new_entries() {
	list_entries "$attempt/after" >"$attempt/after-entries" &&
		lines_beyond "$attempt/entries" "$attempt/after-entries" >"$attempt/new-entries"
}

# Prints, as edits and in their order, what each leaf that the commit changed held before, less what others have removed since.
list_former_values() {
	diff_paths "$attempt/live-paths" "$attempt/after-paths" | path_awk '
		part == "diff" { changed[first_words(words() - 1)] }
		part == "after" { after[$0] }
		part == "now" { now[$0] }
		part == "live" && (!($0 in after) || $0 in now && first_words(words() - 1) in changed) { print "0 " $0 }
	' part=diff - part=after "$attempt/after-paths" part=now "$attempt/now-paths" part=live "$attempt/live-paths"
}

# Plans the way back from this attempt's commit, and from no commit that came after it.
plan_undo() {
	running_config >"$attempt/now" && read_settled_paths "$attempt/now-paths" &&
		list_entries "$attempt/now" >"$attempt/now-entries" && list_new_entries &&
		lines_beyond "$attempt/live-paths" "$attempt/after-paths" >"$attempt/added" &&
		list_former_values >"$attempt/removed" &&
		plan_edits "$attempt/now-paths" "$attempt/now-entries" "$attempt/new-entries" "$attempt/added" "$attempt/live-paths" \
			"$attempt/removed" >"$attempt/undo"
}

# Prints the wanted paths as the router holds them. It swaps a plaintext password for a hash.
list_owned() {
	path_awk '
		{ path = first_words(words()) }
		part == "live" { live[$0]; if (is_set()) mark_first_words(nodes, words()) }
		part == "wanted" {
			line = substr($0, index($0, " ") + 1)
			if (is_set() ? path in nodes : line in live) print line
			else if (words() > 2 && $(NF - 3) == "plaintext-password") hashed[first_words(words() - 2)]
		}
		part == "hashes" && words() > 2 && $(NF - 3) == "encrypted-password" && first_words(words() - 2) in hashed
	' part=live "$attempt/after-paths" part=wanted "$attempt/commands" part=hashes "$attempt/after-paths"
}

# An entry counts as created for as long as some config owns a path in it.
list_created() {
	path_awk '
		part == "owned" && is_set() { mark_first_words(used, words()) }
		part == "created" && first_words(words()) in used && !listed[$0]++
	' part=owned "$attempt/now-owned" "$attempt/peers-paths" part=created "$attempt/created" "$attempt/new-entries"
}

record_ownership() {
	list_new_entries && list_owned >"$attempt/now-owned" && list_created >"$attempt/now-created" &&
		keep_record "owned/$owner" "$attempt/now-owned" && keep_record created "$attempt/now-created"
}
