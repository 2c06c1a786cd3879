# shellcheck shell=sh
# Reads, compares and masks a router's configuration, for apply.sh and drift.sh.
# A list of paths has lines such as: set 'system' 'host-name' 'r1'. No word holds a quote, so awk splits at them.

shell_api=/bin/cli-shell-api
# What must outlive a reboot. Only root can read it.
records=/config/switchyard
secret_names='(password|passphrase|secret|key|community|token|md5|cak|cisco-authentication)$'

running_config() { "$shell_api" showConfig --show-active-only --show-ignore-edit "$@"; }

# Taking the commit lock to test it would fail someone's commit, so this looks for its holder.
commit_in_progress() {
	grep -lsx my_commit /proc/[0-9]*/comm | while read -r process; do
		find "${process%/comm}/fd" -lname /opt/vyatta/config/.lock 2>/dev/null
	done | grep -q .
}

# A commit empties and refills the running configuration, so a read counts only if none was seen and a second agrees.
# read_settled_paths FILE
read_settled_paths() {
	! commit_in_progress && running_config --show-commands >"$1" &&
		! commit_in_progress && running_config --show-commands | cmp -s - "$1"
}

# path_awk PROGRAM [ARGUMENT...]
path_awk() {
	program=$1
	shift
	# shellcheck disable=SC2016 # The fields are awk's.
	LC_ALL=C awk -F "'" '
		function words() { return (NF - 1) / 2 }
		function is_set() { return $1 ~ /set $/ }
		function first_words(count,  i, path) {
			for (i = 1; i <= count; i++) path = path " " FS $(2 * i) FS
			return path
		}
		function mark_first_words(marked, count,  i, path) {
			for (i = 1; i <= count; i++) marked[path = path " " FS $(2 * i) FS]
		}
	'"$program" "$@"
}

# Prints the paths that go and come, a leaf's old and new values together. A list in a new order goes and comes whole.
# diff_paths OLD NEW
diff_paths() {
	# shellcheck disable=SC2016 # The fields are awk's.
	path_awk '
		pass == "index" {
			if (side == "-") { old[$0]; if (is_set()) mark_first_words(old_nodes, words()) }
			else { new[$0]; if (is_set()) mark_first_words(new_nodes, words()) }
			next
		}
		{ parent = first_words(words() - 1); common = ($0 in old) && ($0 in new) }
		pass == "rank" {
			if (!common || !is_set()) next
			rank = ++ranks[side, parent]
			if (side == "-") old_rank[$0] = rank
			else if (old_rank[$0] != rank) reordered[parent]
			next
		}
		common && !(is_set() && parent in reordered) { next }
		!common && is_set() && (side == "-" ? first_words(words()) in new_nodes : first_words(words()) in old_nodes) { next }
		{ print parent "\t" side " " $0 }
	' pass=index side=- "$1" side=+ "$2" pass=rank side=- "$1" side=+ "$2" pass=print side=- "$1" side=+ "$2" |
		LC_ALL=C sort -s -t "$(printf '\t')" -k 1,1V | cut -f 2-
}

# Prints the values that came from Secrets and may be on the router, with those of the given file, longest first.
known_secrets() {
	cat "$records/secrets" "$@" 2>/dev/null | LC_ALL=C awk '$0 != "" && !seen[$0]++ { print length($0), $0 }' |
		LC_ALL=C sort -rn | cut -d ' ' -f 2-
}

# Masks a word of a path that follows a secret's name, or holds a value from the file.
# mask_paths SECRETS
mask_paths() {
	# shellcheck disable=SC2016 # The fields are awk's.
	path_awk '
		BEGIN { OFS = FS }
		FILENAME == ARGV[1] { secrets[$0]; next }
		{
			for (i = NF - 1; i >= 2; i -= 2) {
				hidden = i > 2 && $i != "" && $(i - 2) ~ names
				for (secret in secrets) if (index($i, secret)) hidden = 1
				if (hidden) $i = "****"
			}
			print
		}
	' "$1" names="$secret_names" -
}

# Packs a masked diff for the operator: its length and checksum, then as much as a status can hold.
# pack_diff FILE
pack_diff() {
	{
		echo "$(wc -l <"$1") $(sha256sum <"$1" | cut -c 1-16)"
		head -n 1000 "$1" | cut -b 1-400
	} | gzip
}
