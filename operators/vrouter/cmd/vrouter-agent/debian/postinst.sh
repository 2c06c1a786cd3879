#!/bin/sh
set -e
[ "$1" = configure ] || exit 0
systemctl enable vrouter-agent.service
if [ -d /run/systemd/system ]; then
	systemctl daemon-reload
	# This may run during boot, within a unit that the agent is ordered after.
	systemctl restart --no-block vrouter-agent.service
fi
