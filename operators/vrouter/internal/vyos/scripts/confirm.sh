#!/bin/sh
# Tells an attempt that waits after its commit to keep the change. At any other time it does nothing: STATE_DIR ID
attempt=$1/attempts/$2
[ -e "$attempt/unconfirmed" ] || exit 0
ln -s keep "$attempt/decision" 2>/dev/null || [ -L "$attempt/decision" ]
