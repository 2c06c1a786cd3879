#!/bin/vbash
# shellcheck shell=bash
# by-hand LINE... commits set, delete and comment lines as a person at the router's console would. It does not save.
if [[ $(id -gn) != vyattacfg ]]; then
	exec setpriv --regid=vyattacfg --keep-groups "$0" "$@"
fi
lines=("$@")
# shellcheck source=script-template.bash
source "${VYOS_DOUBLE_ROOT-}/opt/vyatta/etc/functions/script-template"
unset vyshim
trap 'vyatta_api teardownSession' EXIT
for line in "${lines[@]}"; do
	eval "$vyatta_sbindir/my_$line" || builtin exit
done
"$vyatta_sbindir/my_commit"
