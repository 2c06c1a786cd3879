#!/bin/sh
# Prints "absent", "running PID", "unconfirmed PID", or "ended STATUS" and the output in base64: STATE_DIR ID
state=$1
cd "$state/attempts/$2" 2>/dev/null || {
	echo absent
	exit 0
}
if [ ! -e status ] && ! flock -n -s "$state/lock" true; then
	word=running
	[ ! -e unconfirmed ] || [ -L decision ] || word=unconfirmed
	echo "$word $(cat pid 2>/dev/null)"
	exit 0
fi
# With the lock free and no status, the script was killed.
echo "ended $(cat status 2>/dev/null)"
[ -e log ] || exit 0
if [ "$(wc -c <log)" -le 32768 ]; then
	cat log
else
	head -c 16384 log | sed '$d'
	tail -c 16384 log | sed 1d
fi | base64
