# shellcheck shell=bash disable=SC2016,SC2154 # The fields are awk's, and the variables are those of apply.sh.
# Keeps secrets on the router. It remembers the values that came from Secrets, since the operator cannot mask an old one.

# Masks each known value wherever it occurs in standard input.
mask_text() {
	LC_ALL=C awk '
		FILENAME == ARGV[1] { secrets[++count] = $0; next }
		{
			for (i = 1; i <= count; i++) {
				masked = ""
				while (at = index($0, secrets[i])) {
					masked = masked substr($0, 1, at - 1) "****"
					$0 = substr($0, at + length(secrets[i]))
				}
				$0 = masked $0
			}
			print
		}
	' "$attempt/known-secrets" -
}

# Prints a config block with a distinct mark for each secret, and for each value that the operator would misread.
# hide_in_block BLOCK
hide_in_block() {
	LC_ALL=C awk -v names="$secret_names" '
		function holds_secret(text,  secret) { for (secret in secrets) if (index(text, secret)) return 1 }
		FILENAME == ARGV[1] { secrets[$0]; next }
		$1 == "/*" { if (!holds_secret($0)) print; next }
		{
			value = $0
			brace = sub(/ [{]$/, "", value) ? " {" : ""
			sub(/^ *[^ ]+ ?/, "", value)
			hidden = $1 ~ names || holds_secret(value) || value ~ /^"?(\/\/|<keep|<hidden)|<secret:/
			if (hidden && value != "" && value != "\"\"") print $1, "<hidden:" FNR ">" brace
			else print
		}
	' "$attempt/known-secrets" "$1"
}

# Puts the router's present word in place of each <keep>, or <keep:2/3> for the second of three at that path.
# An edit for which the router has another number of words gets the verb "unkept".
# fill_kept EDITS
fill_kept() {
	grep -q "'<keep" "$1" || return 0
	path_awk '
		BEGIN { OFS = FS }
		FILENAME == ARGV[1] {
			for (i = 1; is_set() && i <= words(); i++) {
				parent = first_words(i - 1)
				if (!((parent, $(2 * i)) in seen)) { seen[parent, $(2 * i)]; word[parent, ++count[parent]] = $(2 * i) }
			}
			next
		}
		{
			asked = $0
			for (i = 2; i <= words(); i++) {
				if ($(2 * i) !~ /^<keep(:[0-9]+\/[0-9]+)?>$/) continue
				if (split($(2 * i), place, /[:\/>]/) < 4) place[2] = place[3] = 1
				parent = first_words(i - 1)
				if (count[parent] + 0 != place[3] + 0 || !((parent, place[2] + 0) in word)) {
					sub(/ /, " unkept:", asked)
					$0 = asked
					break
				}
				$(2 * i) = word[parent, place[2] + 0]
			}
			print
		}
	' "$attempt/live-paths" "$1" >"$1.filled" && mv "$1.filled" "$1"
}

# A value is forgotten once neither the running nor the saved configuration holds it, as a password once it is hashed.
remember_secrets() {
	[ -s "$attempt/known-secrets" ] || return 0
	running_config | cat - "$attempt/before" "$boot_config" >"$attempt/holders"
	LC_ALL=C awk '
		FILENAME == ARGV[1] { secrets[$0]; next }
		{ for (secret in secrets) if (index($0, secret) && !held[secret]++) print secret }
	' "$attempt/known-secrets" "$attempt/holders" >"$attempt/held-secrets" && keep_record secrets "$attempt/held-secrets"
}
