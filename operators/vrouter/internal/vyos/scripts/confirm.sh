#!/bin/sh
# Tells an attempt that waits after its commit to keep the change. At any other time it does nothing: STATE_DIR ID MARKER LINK
attempt=$1/attempts/$2
[ -e "$attempt/$3" ] || exit 0
ln -s keep "$attempt/$4" 2>/dev/null || [ -L "$attempt/$4" ]
