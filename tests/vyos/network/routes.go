package network

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"

	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

// staticProtocol marks the routes that are the configuration's. FRR would take its own number for leftovers.
const staticProtocol = unix.RTPROT_STATIC

// distanceShift puts a distance where zebra looks for it, in the top byte of a kernel route's metric.
const distanceShift = 24

func followRoutes(static *tree.Node) error {
	wanted := staticRoutes(static)
	present, errs := netlink.RouteListFiltered(netlink.FAMILY_ALL, &netlink.Route{Protocol: staticProtocol}, netlink.RT_FILTER_PROTOCOL)
	for _, route := range present {
		if !slices.ContainsFunc(wanted, func(want netlink.Route) bool { return fulfils(route, want) }) {
			route.Flags = 0 // The kernel reports some that it refuses in a request.
			errs = errors.Join(errs, netlink.RouteDel(&route))
		}
	}
	// As on a router, a route whose next hop is out of reach is no error, and stays out of the table.
	harmless := []error{nil, unix.EEXIST, unix.ENETUNREACH, unix.EHOSTUNREACH, unix.ENETDOWN}
	for _, route := range wanted {
		err := netlink.RouteAppend(&route)
		if !slices.ContainsFunc(harmless, func(target error) bool { return errors.Is(err, target) }) {
			errs = errors.Join(errs, fmt.Errorf("adding a route to %s: %w", route.Dst, err))
		}
	}
	return errs
}

func fulfils(route, want netlink.Route) bool {
	return route.Dst.String() == want.Dst.String() && route.Type == want.Type && route.Priority == want.Priority &&
		route.Gw.Equal(want.Gw) && (want.LinkIndex == 0 || route.LinkIndex == want.LinkIndex)
}

func staticRoutes(static *tree.Node) (routes []netlink.Route) {
	for _, family := range []string{"route", "route6"} {
		for _, prefix := range static.Words(family) {
			_, destination, _ := net.ParseCIDR(prefix) // The commit has checked every value.
			add := func(way *tree.Node, nic string, route netlink.Route) {
				if way == nil || way.At("disable") != nil {
					return
				}
				if nic != "" {
					link, err := net.InterfaceByName(nic)
					if err != nil {
						return
					}
					route.LinkIndex = link.Index
				}
				distance, _ := strconv.Atoi(cmp.Or(way.Value("distance"), "1"))
				route.Dst, route.Protocol, route.Priority = destination, staticProtocol, distance<<distanceShift
				routes = append(routes, route)
			}
			entry := static.At(family, prefix)
			add(entry.At("blackhole"), "", netlink.Route{Type: unix.RTN_BLACKHOLE})
			for _, nic := range entry.Words("interface") {
				add(entry.At("interface", nic), nic, netlink.Route{Type: unix.RTN_UNICAST, Scope: netlink.SCOPE_LINK})
			}
			for _, gateway := range entry.Words("next-hop") {
				way := entry.At("next-hop", gateway)
				add(way, way.Value("interface"), netlink.Route{Type: unix.RTN_UNICAST, Gw: net.ParseIP(gateway)})
			}
		}
	}
	return routes
}
