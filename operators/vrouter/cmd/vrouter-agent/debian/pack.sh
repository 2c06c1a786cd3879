#!/usr/bin/env bash
# Packs the agent as OUTPUT_DIR/vrouter-agent_VERSION_ARCH.deb. Equal inputs give equal bytes.
set -euo pipefail
[ $# = 4 ] || {
	echo "usage: pack.sh BINARY ARCH VERSION OUTPUT_DIR" >&2
	exit 2
}
binary=$1 arch=$2 version=$3 output=$4
here=$(dirname "$0")
umask 022
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
chmod 755 "$root"

install -D -m 755 "$binary" "$root/usr/sbin/vrouter-agent"
install -D -m 644 "$here/vrouter-agent.service" "$root/usr/lib/systemd/system/vrouter-agent.service"
for script in postinst prerm; do
	install -D -m 755 "$here/$script.sh" "$root/DEBIAN/$script"
done
cat >"$root/DEBIAN/control" <<END
Package: vrouter-agent
Version: $version
Architecture: $arch
Maintainer: Switchyard
Installed-Size: $(($(wc -c <"$binary") / 1024 + 1))
Section: net
Priority: optional
Description: Switchyard's agent for VyOS routers
 It dials a vrouter-daemon, and applies the configuration that comes from there.
END

export SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-946684800}
find "$root" -exec touch --date="@$SOURCE_DATE_EPOCH" {} +
dpkg-deb --root-owner-group -Zgzip --build "$root" "$output/vrouter-agent_${version}_$arch.deb"
