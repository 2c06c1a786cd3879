#!/usr/bin/env bash
# Makes a network namespace that plays a virtual machine, and a veth of the same name for Open vSwitch to take.
set -euo pipefail
name=$1 mac=$2 address=$3

[ -e "/run/netns/$name" ] || ip netns add "$name"
# The MTU leaves room for the Geneve header.
[ -e "/sys/class/net/$name" ] || ip link add "$name" up type veth peer eth0 address "$mac" mtu 1442 netns "$name"
ip -n "$name" address replace "$address" dev eth0
ip -n "$name" link set eth0 up
# The userspace datapath does not finish the checksums that a veth leaves to hardware.
ip netns exec "$name" ethtool --offload eth0 tx off
