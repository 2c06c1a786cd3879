#!/bin/sh
# Prints the checksum and number of each part of an upload that has arrived: STATE_DIR ID
cd "$1/uploads/$2" 2>/dev/null || exit 0
sha256sum -- [0-9]* 2>/dev/null || true
