package specs

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

const remoteScheme = "ssl:"

// InternalAddress lists the members by cluster IP, given in ordinal order. It is "" unless every member has one.
func (d Database) InternalAddress(clusterIPs []string) string {
	return remotes(clusterIPs, func(int) int32 { return d.ClientPort })
}

// NodeAddress lists the members by node port, given their nodes' IPs in ordinal order. A member that is on no node
// keeps the IP that was last published for it, where its port still answers. It is "" if there is none.
func (d Database) NodeAddress(hostIPs []string) string {
	hostIPs = slices.Clone(hostIPs)
	for ordinal, remote := range strings.Split(d.Status.DBAddress, ",") {
		last, err := netip.ParseAddrPort(strings.TrimPrefix(remote, remoteScheme))
		if err == nil && ordinal < len(hostIPs) && hostIPs[ordinal] == "" {
			hostIPs[ordinal] = last.Addr().String()
		}
	}
	return remotes(hostIPs, func(ordinal int) int32 { return d.NodePortBase + int32(ordinal) })
}

// pinnedAddress is the internal address with the cluster ID, so that a client accepts no other database.
// OVN's clients abort on such a list unless all of it is sorted.
func (d Database) pinnedAddress() string {
	entries := append(strings.Split(d.Status.InternalDBAddress, ","), "cid:"+d.Status.ClusterID)
	slices.Sort(entries)
	return strings.Join(entries, ",")
}

func remotes(ips []string, port func(ordinal int) int32) string {
	entries := make([]string, len(ips))
	for ordinal, ip := range ips {
		if _, err := netip.ParseAddr(ip); err != nil {
			return ""
		}
		entries[ordinal] = remoteScheme + net.JoinHostPort(ip, strconv.Itoa(int(port(ordinal))))
	}
	return strings.Join(entries, ",")
}

// Loopback gives the options and the remote with which a client in a member's own container reaches that member.
func (d Database) Loopback() (options []string, remote string) {
	return strings.Fields(clientTLSOptions), fmt.Sprintf("%s127.0.0.1:%d", remoteScheme, d.ClientPort)
}
