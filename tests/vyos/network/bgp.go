package network

import (
	"maps"
	"net"
	"slices"

	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

// speaker is a BGP configuration in FRR's words. The zero value has no BGP.
type speaker struct {
	AS string
	// Parts maps the lines that remove a part to those that make it. A part that changes is made anew.
	Parts map[string]string
}

var families = map[string]string{"ipv4-unicast": "ipv4 unicast", "ipv6-unicast": "ipv6 unicast"}

func inFamily(family, line string) string {
	return "address-family " + families[family] + "\n" + line + "\nexit-address-family\n"
}

func newSpeaker(bgp *tree.Node) speaker {
	s := speaker{AS: bgp.Value("system-as"), Parts: map[string]string{}}
	if id := bgp.Value("parameters", "router-id"); id != "" {
		s.Parts["no bgp router-id\n"] = "bgp router-id " + id + "\n"
	}
	for _, address := range bgp.Words("neighbor") {
		if net.ParseIP(address) != nil {
			s.Parts["no neighbor "+address+"\n"] = neighborLines(bgp.At("neighbor", address))
		}
	}
	for _, family := range bgp.Words("address-family") {
		announce := func(line string) { s.Parts[inFamily(family, "no "+line)] = inFamily(family, line) }
		for _, prefix := range bgp.Words("address-family", family, "network") {
			announce("network " + prefix)
		}
		for _, source := range bgp.Words("address-family", family, "redistribute") {
			// Static routes go straight into the kernel.
			announce("redistribute " + map[string]string{"connected": "connected", "static": "kernel"}[source])
		}
	}
	return s
}

func neighborLines(neighbor *tree.Node) string {
	start := "neighbor " + neighbor.Word + " "
	lines := start + "remote-as " + neighbor.Value("remote-as") + "\n"
	for _, setting := range []string{"shutdown", "password", "update-source", "ebgp-multihop"} {
		if neighbor.At(setting) != nil {
			lines += start + setting + " " + neighbor.Value(setting) + "\n"
		}
	}
	// FRR's own wait between two tries is longer than a test.
	lines += start + "timers connect 1\n"
	for _, family := range neighbor.Words("address-family") {
		lines += inFamily(family, start+"activate")
		if neighbor.At("address-family", family, "nexthop-self") != nil {
			lines += inFamily(family, start+"next-hop-self")
		}
	}
	return lines
}

// linesFrom returns what turns old into s, or "" if they are the same.
func (s speaker) linesFrom(old speaker) (lines string) {
	var edits string
	if old.AS != s.AS {
		if old.AS != "" {
			lines = "no router bgp " + old.AS + "\n"
		}
		// VyOS sets both, against FRR's defaults.
		old, edits = speaker{}, "no bgp ebgp-requires-policy\nno bgp network import-check\n"
	}
	for _, removal := range slices.Sorted(maps.Keys(old.Parts)) {
		if old.Parts[removal] != s.Parts[removal] {
			edits += removal
		}
	}
	for _, removal := range slices.Sorted(maps.Keys(s.Parts)) {
		if old.Parts[removal] != s.Parts[removal] {
			edits += s.Parts[removal]
		}
	}
	if s.AS == "" || edits == "" {
		return lines
	}
	return lines + "router bgp " + s.AS + "\n" + edits + "exit\n"
}
