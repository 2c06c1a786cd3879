#!/bin/sh
# Stands in for the apply script of the attempt in the current directory. It notes each step in the folder $ROUTER.
id=${PWD##*/}
pause() {
	[ ! -e "$ROUTER/ended" ] || exit 1
	sleep 0.02
}

echo "$id" >>"$ROUTER/started"
while [ -e "$ROUTER/paused" ]; do pause; done
if [ -e "$ROUTER/rejection" ]; then
	cat "$ROUTER/rejection"
	exit 11
fi
echo "$id" >>"$ROUTER/committed"
if [ -e confirm-within ]; then
	deadline=$(($(date +%s) + $(cat confirm-within)))
	: >unconfirmed
	while [ ! -L decision ] && [ "$(date +%s)" -le "$deadline" ]; do pause; done
	ln -s revert decision 2>/dev/null
	[ "$(readlink decision)" = keep ] || exit 18
fi
[ ! -e save ] || echo "$id" >>"$ROUTER/saved"
