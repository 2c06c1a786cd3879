#!/bin/sh
# Prints 1 for each path that is a leaf with a single value, and 0 for any other. They come in base64, one a line.
set -f
base64 -d | while read -r path; do
	# shellcheck disable=SC2086 # No name or key holds a space, so this splits the path into them.
	if /bin/cli-shell-api isLeaf $path && ! /bin/cli-shell-api isMulti $path; then echo 1; else echo 0; fi </dev/null 2>/dev/null
done
