# shellcheck shell=bash
# shellcheck disable=SC2154 # db_file is set by database.sh
# Sourced by run-member.sh.

# follow_restore puts the file of a cluster that was replaced out of the way, and on the new cluster's first member
# takes the file that the restore has left. That happens once, so no member can found the cluster a second time.
follow_restore() {
	local file_id='' successor=$db_file.successor-$CLUSTER_ID
	[[ ! -e $db_file ]] || file_id=$(ovsdb-tool db-cid "$db_file" 2>/dev/null) || true
	if [[ -e $db_file && (-e $successor || -n $file_id && " ${REPLACED_CLUSTER_IDS-} " == *" $file_id "*) ]]; then
		mv --verbose --backup=numbered "$db_file" "$db_file.replaced-$(date --utc +%Y%m%dT%H%M%SZ)"
	fi
	if [[ -e $successor ]]; then
		mv --verbose "$successor" "$db_file"
		sync "${db_file%/*}"
	fi
}
