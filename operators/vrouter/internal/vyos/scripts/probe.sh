#!/bin/sh
# Prints the boot ID, then one word: "exited" if the router can be configured.
cat /proc/sys/kernel/random/boot_id || exit
state=$(systemctl show -p SubState vyos-router.service </dev/null) || exit
state=${state#SubState=}
if [ -e /var/run/vyconf_backend ]; then
	state=vyconf
elif [ "$state" = exited ] && [ ! -e /tmp/vyos-config-status ]; then
	state=loading
fi
echo "$state"
