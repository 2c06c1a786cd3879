package network

import (
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

func speakerOf(paths string) speaker {
	config := &tree.Node{}
	for path := range strings.Lines(paths) {
		config.Set(strings.Fields("protocols bgp " + path)...)
	}
	return newSpeaker(config.At("protocols", "bgp"))
}

func TestFRRIsToldOnlyWhatChanged(t *testing.T) {
	const (
		peers    = "system-as 1\nneighbor 192.0.2.2 remote-as 2\nneighbor 192.0.2.3 remote-as 3\n"
		defaults = "no bgp ebgp-requires-policy\nno bgp network import-check\n"
	)
	for name, c := range map[string]struct{ old, next, want string }{
		"no BGP":        {"", "", ""},
		"a description": {peers, peers + "neighbor 192.0.2.2 description two", ""},
		"the first":     {"", "system-as 1", "router bgp 1\n" + defaults + "exit\n"},
		"the last":      {peers, "", "no router bgp 1\n"},
		"another AS":    {peers, "system-as 9", "no router bgp 1\nrouter bgp 9\n" + defaults + "exit\n"},
		"one neighbour": {peers, peers + "neighbor 192.0.2.3 password p", "router bgp 1\nno neighbor 192.0.2.3\n" +
			"neighbor 192.0.2.3 remote-as 3\nneighbor 192.0.2.3 password p\nneighbor 192.0.2.3 timers connect 1\nexit\n"},
		"a network goes": {
			peers + "address-family ipv4-unicast network 198.51.100.0/24", peers,
			"router bgp 1\naddress-family ipv4 unicast\nno network 198.51.100.0/24\nexit-address-family\nexit\n",
		},
	} {
		if got := speakerOf(c.next).linesFrom(speakerOf(c.old)); got != c.want {
			t.Errorf("%s: got\n%swant\n%s", name, got, c.want)
		}
	}
}
