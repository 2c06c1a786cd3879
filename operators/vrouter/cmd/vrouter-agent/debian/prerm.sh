#!/bin/sh
set -e
[ "$1" = remove ] || exit 0
[ ! -d /run/systemd/system ] || systemctl stop vrouter-agent.service
systemctl disable vrouter-agent.service
