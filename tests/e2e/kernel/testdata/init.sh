#!/bin/bash
# The guest's first process.
set -euo pipefail
export PATH=/usr/sbin:/usr/bin
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mountpoint -q /dev || mount -t devtmpfs devtmpfs /dev
mount -t tmpfs tmpfs /run
ln -s /proc/self/fd /dev/fd
chmod -R a+rX /scripts
modprobe --all virtio_pci virtio_console
until ports=(/dev/vport*) && [[ -e ${ports[0]} ]]; do sleep 0.1; done
exec catatonit -- qemu-ga --method=virtio-serial --path="${ports[0]}" --statedir=/run
