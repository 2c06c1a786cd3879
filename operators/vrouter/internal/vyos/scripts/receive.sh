#!/bin/sh
# Stores standard input as a part of an upload: STATE_DIR ID NUMBER
umask 077
mkdir -p "$1/uploads/$2" && cat >"$1/uploads/$2/$3"
