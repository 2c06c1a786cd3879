package network

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"

	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

func followInterfaces(interfaces *tree.Node) error {
	for _, name := range interfaces.Words("dummy") {
		// A bridge with no ports does the job of a dummy, which not every kernel has.
		dummy := &netlink.Bridge{LinkAttrs: netlink.NewLinkAttrs()}
		dummy.Name = name
		if err := netlink.LinkAdd(dummy); err != nil && !errors.Is(err, unix.EEXIST) {
			return fmt.Errorf("making %s: %w", name, err)
		}
	}
	links, errs := netlink.LinkList()
	for _, link := range links {
		if err := followLink(link, interfaces); err != nil {
			errs = errors.Join(errs, fmt.Errorf("setting up %s: %w", link.Attrs().Name, err))
		}
	}
	return errs
}

func followLink(link netlink.Link, interfaces *tree.Node) error {
	name := link.Attrs().Name
	switch dummy := interfaces.At("dummy", name); {
	case name == "lo":
		addresses := append(interfaces.Words("loopback", name, "address"), "127.0.0.1/8", "::1/128")
		return errors.Join(netlink.LinkSetUp(link), setAddresses(link, addresses))
	case strings.HasPrefix(name, "eth"):
		return configure(link, interfaces.At("ethernet", name))
	case dummy != nil:
		return configure(link, dummy)
	case strings.HasPrefix(name, "dum"):
		return netlink.LinkDel(link)
	}
	return nil
}

func configure(link netlink.Link, settings *tree.Node) error {
	setState := netlink.LinkSetUp
	if settings == nil || settings.At("disable") != nil {
		setState = netlink.LinkSetDown
	}
	return errors.Join(setState(link), setAddresses(link, settings.Words("address")))
}

func setAddresses(link netlink.Link, words []string) error {
	var wanted []netlink.Addr
	for _, word := range words {
		// The other words are dhcp and dhcpv6, which no server answers.
		if address, err := netlink.ParseAddr(word); err == nil {
			wanted = append(wanted, *address)
		}
	}
	present, errs := netlink.AddrList(link, netlink.FAMILY_ALL)
	// Backwards, since the first address of a subnet takes the later ones with it.
	for _, address := range slices.Backward(present) {
		automatic := address.IP.To4() == nil && address.IP.IsLinkLocalUnicast()
		if !automatic && !slices.ContainsFunc(wanted, address.Equal) {
			errs = errors.Join(errs, netlink.AddrDel(link, &address))
		}
	}
	for _, address := range wanted {
		address.Flags = unix.IFA_F_NODAD
		err := netlink.AddrAdd(link, &address)
		// A machine may have IPv6 switched off, or lack it.
		noIPv6 := address.IP.To4() == nil && (errors.Is(err, unix.EACCES) || errors.Is(err, unix.EOPNOTSUPP))
		if !noIPv6 && !errors.Is(err, unix.EEXIST) {
			errs = errors.Join(errs, err)
		}
	}
	return errs
}
