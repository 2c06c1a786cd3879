#!/bin/sh
# Unpacks an uploaded attempt and starts it in the background, at most once: STATE_DIR ID PARTS
set -eu
state=$1 id=$2 parts=$3
attempt=$state/attempts/$id
upload=$state/uploads/$id
busy=75 results_kept=32
umask 077
mkdir -p "$state/attempts"

# The running attempt inherits this lock, so a router runs one at a time.
exec 9>>"$state/lock"
locked=yes
flock -w 1 9 || locked=no
if [ -d "$attempt" ]; then
	rm -rf "$upload"
	exit 0
fi
[ "$locked" = yes ] || exit "$busy"

# An attempt that was killed has no status, and would seem to run again for as long as this one holds the lock.
for earlier in "$state"/attempts/*; do
	[ ! -d "$earlier" ] || [ -e "$earlier/status" ] || : >"$earlier/status"
done

cd "$upload"
mkdir -p unpacked
seq "$parts" | xargs cat | base64 -d >archive
tar -xzmf archive -C unpacked
# Under vrouter-agent, a change is kept only if the agent still reaches its server.
if [ -n "${SWITCHYARD_GRACE_SECONDS-}" ]; then
	echo "$SWITCHYARD_GRACE_SECONDS" >unpacked/confirm-within
	: >unpacked/agent-confirms
fi
# This rename is the start: from here on the attempt has a record.
mv unpacked "$attempt"
cd "$attempt"

# With its upload gone, a start that was given up on and arrives late cannot undo this one.
rm -rf "$state/uploads"
find "$state/attempts" -mindepth 1 -maxdepth 1 -printf '%T@ %p\n' | sort -rn |
	tail -n "+$((results_kept + 1))" | cut -d' ' -f2- | xargs rm -rf

# A restart of the guest agent's unit kills all that the agent started, unless it has a scope of its own.
set -- setsid
if [ -d /run/systemd/system ] && systemd-run --scope --quiet true </dev/null >/dev/null 2>&1; then
	set -- setsid systemd-run --scope --quiet
fi

# Daemons that a commit starts must not inherit the lock. Only the output, the report and the verdict are kept afterwards.
cat >run.sh <<'END'
echo $$ >pid
sg vyattacfg -c '/bin/vbash ./apply.sh' >log 2>&1 9>&-
echo $? >status.new
find . -type f ! -name log ! -name report ! -name status.new -delete
mv status.new status
END
"$@" /bin/sh ./run.sh </dev/null >/dev/null 2>&1 &
