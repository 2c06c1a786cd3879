#!/bin/sh
# Prints "absent", a stage and the PID, or "ended STATUS", then the output and the report in base64: STATE_DIR ID
state=$1
cd "$state/attempts/$2" 2>/dev/null || {
	echo absent
	exit 0
}
if [ ! -e status ] && ! flock -n -s "$state/lock" true; then
	word=running
	[ ! -e verifying ] || word=verifying
	[ ! -e verified ] || [ -L approval ] || word=verified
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
[ -e report ] || exit 0
echo :
base64 report
