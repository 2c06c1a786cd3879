# shellcheck shell=bash disable=SC2016,SC2154 # The fields are awk's, and the variables are those of apply.sh.
# Keeps secrets on the router. It remembers the values that came from Secrets, since the operator cannot mask an old one.

# Masks each known value in standard input, also where the router has wrapped it over lines. The places that the
# operator reads at the start of a line stay, whatever a short value has in common with them.
mask_text() {
	[ -s "$attempt/known-secrets" ] || { cat; return; }
	LC_ALL=C awk '
		function end_of(secret, at,  i) {
			for (i = 1; i <= length(secret); i++) {
				while (i > 1 && substr(text, at, 1) ~ /[ \n]/) at++
				if (substr(text, at++, 1) != substr(secret, i, 1)) return 0
			}
			return at
		}
		FILENAME == ARGV[1] { gsub(/ /, ""); if ($0 != "") secrets[++count] = $0; next }
		{
			if (match($0, /^(((migrated )?config|commands) line [0-9]+: |dropped path: |deletions: [0-9]+$)/)) place[size + 1] = RLENGTH
			text = text $0 "\n"
			size += length($0) + 1
		}
		END {
			for (at = 1; at <= size; at = end) {
				end = 0
				for (i = 1; i <= count && !end && !(at in place); i++) end = end_of(secrets[i], at)
				if (end) printf "****"
				else printf "%s", substr(text, at, (end = at + (at in place ? place[at] : 1)) - at)
			}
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

# Puts the router's word in place of each <keep>, or <keep:2/3> for the second of three at that path. An edit gets the
# verb "unkept" if the router has another number of words there, or if entries have changed places, as by a new name.
# fill_kept EDITS PATHS
fill_kept() {
	grep -q "'<keep" "$1" || return 0
	path_awk '
		function is_kept(i) {
			if ($(2 * i) !~ /^<keep(:[0-9]+\/[0-9]+)?>$/) return 0
			if (split($(2 * i), place, /[:\/>]/) < 4) split("- 1 1", place, " ")
			parent = first_words(i - 1)
			rank = place[2] + 0
			return 1
		}
		function below(i) { return substr(first_words(words()), length(first_words(i)) + 1) "\n" }
		function moved(  other, came, went) {
			for (other = 1; other <= count[parent] && held[parent, rank] != asked[parent, rank]; other++) {
				if (held[parent, other] == asked[parent, rank]) went = 1
				if (asked[parent, other] == held[parent, rank]) came = 1
			}
			return came && went
		}
		BEGIN { OFS = FS }
		part == "asked" { for (i = 2; is_set() && i <= words(); i++) if (is_kept(i)) asked[parent, rank] = asked[parent, rank] below(i) }
		part == "held" {
			for (i = 1; is_set() && i <= words(); i++) {
				parent = first_words(i - 1)
				if (!((parent, $(2 * i)) in seen)) { seen[parent, $(2 * i)]; word[parent, ++count[parent]] = $(2 * i) }
				if ((parent, count[parent]) in asked) held[parent, count[parent]] = held[parent, count[parent]] below(i)
			}
		}
		part == "fill" {
			edit = $0
			for (i = 2; i <= words(); i++) {
				if (!is_kept(i)) continue
				if (count[parent] + 0 != place[3] + 0 || !((parent, rank) in word) || moved()) {
					sub(/ /, " unkept:", edit)
					$0 = edit
					break
				}
				$(2 * i) = word[parent, rank]
			}
			print
		}
	' part=asked "$1" part=held "$2" part=fill "$1" >"$1.filled" && mv "$1.filled" "$1"
}

# A value is forgotten once no configuration or record on the router holds it, as a password once it is hashed.
remember_secrets() {
	[ -s "$attempt/known-secrets" ] || return 0
	running_config | cat - "$attempt/before" "$boot_config" "$baselines"/*/paths "$records"/owned/* >"$attempt/holders" 2>/dev/null
	LC_ALL=C awk '
		FILENAME == ARGV[1] { secrets[$0]; next }
		{ for (secret in secrets) if (index($0, secret) && !held[secret]++) print secret }
	' "$attempt/known-secrets" "$attempt/holders" >"$attempt/held-secrets" && keep_record secrets "$attempt/held-secrets"
}
