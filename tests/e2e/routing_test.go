//go:build e2e

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// session is what FRR says of a BGP neighbour.
type session struct {
	State   string `json:"bgpState"`
	Dropped int    `json:"connectionsDropped"`
	// Ports tell one connection from the next.
	LocalPort  int `json:"portLocal"`
	RemotePort int `json:"portForeign"`
}

func (r *trial) session(neighbor string) session {
	r.Helper()
	var sessions map[string]session
	must(r.T, json.Unmarshal([]byte(r.run("vtysh", "-c", "show bgp neighbors "+neighbor+" json")), &sessions))
	return sessions[neighbor]
}

func (r *trial) awaitSession(neighbor string, established bool) (found session) {
	r.Helper()
	await(r.T, fmt.Sprintf("%s to have a session with %s: %t", r.router.Name, neighbor, established), func(context.Context) error {
		if found = r.session(neighbor); (found.State == "Established") != established {
			return fmt.Errorf("it is %+v", found)
		}
		return nil
	})
	return found
}

func (r *trial) routeTo(prefix string) string {
	r.Helper()
	return r.run("ip", "-4", "route", "show", "exact", prefix)
}

func (r *trial) awaitRoute(prefix, words string) {
	r.Helper()
	await(r.T, r.router.Name+" to have a route to "+prefix, func(context.Context) error {
		if route := r.routeTo(prefix); !strings.Contains(route, words) {
			return fmt.Errorf("it has %q, not %q", route, words)
		}
		return nil
	})
}

func (r *trial) expectPing(address string, want bool) {
	r.Helper()
	wait := map[bool]string{true: "30", false: "1"}[want]
	if _, err := fleet.Lab.Output(r.Context(), r.router.Name, "ping", "-n", "-c", "1", "-W", wait, address); (err == nil) != want {
		r.Fatalf("%s should reach %s: %t. Ping says: %v", r.router.Name, address, want, err)
	}
}

// TestRoutersRoute tests the double alone, so that the tests of checks can trust it.
func TestRoutersRoute(t *testing.T) {
	const addressA, addressB, behindB, network = "192.0.2.1", "192.0.2.2", "203.0.113.1", "203.0.113.0/24"
	a, b := newTrial(t, site.RouterA), newTrial(t, site.RouterB)
	for _, address := range []string{addressB, "192.0.2.3", "192.0.2.4"} {
		a.expectPing(address, true)
	}

	b.byHand("set interfaces dummy dum0 address " + behindB + "/24")
	a.expectPing(behindB, false)
	a.byHand("set protocols static route " + network + " next-hop " + addressB)
	a.expectPing(behindB, true)
	a.byHand("set interfaces ethernet eth0 disable")
	a.expectPing(addressB, false)
	a.byHand("delete interfaces ethernet eth0 disable")
	a.expectPing(behindB, true)
	a.byHand("delete protocols static")
	a.expectPing(behindB, false)

	a.byHand("set protocols bgp neighbor " + addressB + " remote-as 65002")
	b.byHand("set protocols bgp neighbor "+addressA+" remote-as 65001", "set protocols bgp address-family ipv4-unicast network "+network)
	a.awaitRoute(network, "via "+addressB)
	before := a.awaitSession(addressB, true)
	b.byHand("set protocols static route 198.51.100.0/24 blackhole", "set protocols bgp address-family ipv4-unicast redistribute static")
	a.awaitRoute("198.51.100.0/24", "via "+addressB)
	if after := a.session(addressB); after != before {
		t.Errorf("a commit that left the neighbour alone changed its session from %+v to %+v", before, after)
	}
	b.byHand("set protocols bgp neighbor " + addressA + " password one-sided")
	a.awaitSession(addressB, false)
	a.byHand("set protocols bgp neighbor " + addressB + " password one-sided")
	a.awaitSession(addressB, true)

	a.byHand("delete protocols bgp neighbor")
	b.byHand("delete protocols bgp neighbor", "delete protocols bgp address-family", "delete protocols static", "delete interfaces dummy")
	if left := b.routeTo(network) + b.routeTo("198.51.100.0/24"); left != "" {
		t.Errorf("router-b still has %s", left)
	}
	a.expectCommits(0)
	b.expectCommits(0)
}
