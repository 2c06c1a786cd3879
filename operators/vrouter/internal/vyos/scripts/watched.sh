#!/bin/sh
# Prints the ID of each attempt that vrouter-agent is to confirm: STATE_DIR
for marker in "$1"/attempts/*/agent-confirms; do
	[ -e "$marker" ] || continue
	attempt=${marker%/*}
	echo "${attempt##*/}"
done
