# shellcheck shell=sh
# Follows paths.sh. Prints "no-baseline", "busy", or "compared" and a packed diff in base64: STATE_DIR OWNER
state=$1 baseline=$1/baselines/$2
umask 077
[ -e "$baseline/paths" ] || {
	echo no-baseline
	exit 0
}
work=$(mktemp -d "$state/drift.XXXXXX") || exit
trap 'rm -rf "$work"' EXIT

# The router writes these by itself: a NIC's address, and the chain of an ACME certificate.
without_the_routers_own() { grep -Eav -e "^. set 'interfaces' '[^']*' '[^']*' 'hw-id' " -e "^. set 'pki' 'ca' 'AUTOCHAIN_"; }

# Under Merge an owned path that is gone counts, with any new value in its place. The order of a list is not owned.
only_owned() {
	[ -e "$baseline/owned" ] || exec cat
	# shellcheck disable=SC2016 # The fields are awk's.
	path_awk '
		part == "live" { if (is_set()) mark_first_words(live, words()); next }
		part == "baseline" { listed[$0]; next }
		part == "owned" {
			owned[$0]
			# An entry that held paths of others is in no line of its own.
			if (is_set() && !($0 in listed) && !(first_words(words()) in live)) print "- " $0
			next
		}
		{ lines[++count] = $0; parents[count] = first_words(words() - 1); sides[substr($0, 3)]++ }
		END {
			for (i = 1; i <= count; i++) {
				path = substr(lines[i], 3)
				if (sides[path] > 1) continue
				if (lines[i] ~ /^-/ && path in owned) changed[parents[i]]
				else if (lines[i] ~ /^-/ || !(parents[i] in changed)) continue
				print lines[i]
			}
		}
	' part=live "$work/paths" part=baseline "$baseline/paths" part=owned "$baseline/owned" part=diff -
}

look() {
	flock -n -s "$state/lock" true && read_settled_paths "$work/paths" || return
	diff_paths "$baseline/paths" "$work/paths" | without_the_routers_own | only_owned >"$1"
	flock -n -s "$state/lock" true
}

# A difference must still be there a moment later.
if look "$work/diff" && { [ ! -s "$work/diff" ] || { sleep 0.5 && look "$work/again" && cmp -s "$work/diff" "$work/again"; }; }; then
	known_secrets >"$work/secrets"
	mask_paths "$work/secrets" <"$work/diff" >"$work/masked" || exit
	echo compared
	pack_diff "$work/masked" | base64
else
	echo busy
fi
