# shellcheck shell=bash
# Sourced by the Jobs that dial OVN_NB_DB and OVN_SB_DB. Both programs try each member until they find the leader.
# shellcheck source-path=SCRIPTDIR source=../common.sh
. /scripts/common.sh
shopt -s inherit_errexit

nbctl() {
	ovn-nbctl --timeout=30 -vconsole:warn "${tls_options[@]}" "$@"
}

sbctl() {
	ovn-sbctl --timeout=30 -vconsole:warn "${tls_options[@]}" "$@"
}

# rows CLIENT COLUMNS TABLE CONDITION... prints a line for each row. Commas part its columns, and spaces a set's items.
rows() {
	"$1" --format=csv --data=bare --no-headings --columns="$2" find "${@:3}"
}
