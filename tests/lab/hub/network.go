package hub

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"unsafe"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"

	"github.com/switchyard-operators/switchyard/tests/lab/machine"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// buildNetwork makes the bridges. The hub has no default route, so no packet leaves the lab.
func buildNetwork() error {
	errs := errors.Join(
		machine.SetNetworkSysctl("ipv4/ip_forward", "1"),
		netlink.LinkSetUp(&netlink.Device{LinkAttrs: netlink.LinkAttrs{Name: "lo"}}))
	for _, name := range []string{site.LAN, site.Underlay, site.Transit, site.Access} {
		bridge := &netlink.Bridge{LinkAttrs: upLink(name)}
		// A bridge would otherwise keep changing to the lowest address among its ports.
		bridge.HardwareAddr = stableMAC(name)
		errs = errors.Join(errs, netlink.LinkAdd(bridge))
	}
	lan, err := netlink.LinkByName(site.LAN)
	if err := errors.Join(errs, err); err != nil {
		return fmt.Errorf("making the bridges: %w", err)
	}
	for _, host := range []string{site.Management.Address(), site.Target.Address(), site.PVE1.Address, site.PVE2.Address} {
		address := &net.IPNet{IP: net.ParseIP(host), Mask: net.CIDRMask(16, 32)}
		errs = errors.Join(errs, netlink.AddrAdd(lan, &netlink.Addr{IPNet: address}))
	}
	for _, node := range site.Nodes() {
		pods, err := netlink.ParseIPNet(node.PodCIDR())
		errs = errors.Join(errs, err, netlink.RouteAdd(&netlink.Route{Dst: pods, Gw: net.ParseIP(node.Address())}))
	}
	return errs
}

// wire gives the machine whose first process is pid its NICs.
func wire(spec machine.Spec, pid int) error {
	for i, name := range spec.NICs {
		bridge, err := netlink.LinkByName(name)
		if err != nil {
			return err
		}
		nic := fmt.Sprintf("eth%d", i)
		// The ports of an earlier boot linger for a moment, so each boot's are named after its process.
		port := netlink.NewVeth(upLink(fmt.Sprintf("m%de%d", pid, i)))
		port.MasterIndex = bridge.Attrs().Index
		port.PeerName, port.PeerHardwareAddr, port.PeerNamespace = nic, stableMAC(spec.Name+nic), netlink.NsPid(pid)
		if err := netlink.LinkAdd(port); err != nil {
			return fmt.Errorf("making %s: %w", nic, err)
		}
		if name == site.Underlay {
			if err := computeChecksums(port.Name); err != nil {
				return fmt.Errorf("turning off the checksum offload of %s: %w", nic, err)
			}
		}
	}
	return nil
}

func upLink(name string) netlink.LinkAttrs {
	attrs := netlink.NewLinkAttrs()
	attrs.Name, attrs.Flags = name, net.FlagUp
	return attrs
}

// stableMAC is a locally administered address that is the same at each boot.
func stableMAC(name string) net.HardwareAddr {
	sum := sha256.Sum256([]byte(name))
	return append(net.HardwareAddr{0x02}, sum[:5]...)
}

// computeChecksums is "ethtool --offload LINK tx off". The userspace datapath does not finish the checksums that a
// veth leaves to hardware, so ping would work and TCP hang.
func computeChecksums(link string) error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request := struct {
		name  [unix.IFNAMSIZ]byte
		value *[2]uint32
		_     [16]byte
	}{value: &[2]uint32{unix.ETHTOOL_STXCSUM, 0}}
	copy(request.name[:], link)
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(socket), unix.SIOCETHTOOL, uintptr(unsafe.Pointer(&request))); errno != 0 {
		return errno
	}
	return nil
}
