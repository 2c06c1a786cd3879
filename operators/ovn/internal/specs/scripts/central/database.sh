# shellcheck shell=bash
# Sourced by the scripts that handle a database file.

# shellcheck disable=SC2034 # used by the scripts that source this file
readonly db_file=/var/lib/ovn/$DB_COMPONENT.db

# Open vSwitch's resolver ignores the search path, so names need the cluster's domain.
service_domain=$(grep '^search' /etc/resolv.conf | tr ' ' '\n' | grep -m1 '^svc\.') ||
	fail "/etc/resolv.conf does not name the cluster's service domain"

# member_host ORDINAL prints a name that outlives the member's pod and Service: it is written into the database file.
member_host() {
	echo "$DB_SERVICE-$1.$DB_SERVICE.$POD_NAMESPACE.$service_domain"
}

raft_address() {
	echo "ssl:$(member_host "$1"):$RAFT_PORT"
}
