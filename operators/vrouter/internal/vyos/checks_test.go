package vyos

import (
	"strings"
	"testing"
)

func TestChecksAsPeopleSaveThem(t *testing.T) {
	checks, err := ParseChecks("\ufeff# peers\r\n\tping  192.0.2.1 source eth0 vrf red\r\n\r\nbgp 'fe80::1%eth1' # up\r\nbgp eth2\nroute ::/0 vrf red")
	const want = "ping 192.0.2.1 red eth0 ping 192.0.2.1 vrf red source eth0\nbgp fe80::1%eth1 - - bgp fe80::1%eth1\n" +
		"bgp eth2 - - bgp eth2\nroute ::/0 red - route ::/0 vrf red\n"
	if got := linesOf(checks, checkLine); err != nil || got != want {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestBadCheckNamesItsLine(t *testing.T) {
	for line, want := range map[string]string{
		"curl 192.0.2.1":                 "must start with ping, bgp or route",
		"ping":                           "needs an IP address",
		"ping -f":                        "needs an IP address",
		"ping 'fe80::1%a b'":             "needs an IP address",
		"bgp 192.0.2":                    "needs a neighbour's",
		"bgp 'eth0 json'":                "needs a neighbour's",
		"route 192.0.2.1/24":             "needs a network",
		"route 192.0.2.0/24 source eth0": `"source" is not allowed`,
		"ping 192.0.2.1 vrf":             "vrf needs a value",
		"ping 192.0.2.1 vrf a vrf b":     `"b" cannot be the vrf`,
		"ping 192.0.2.1 source $(id)":    "cannot be the source",
	} {
		if _, err := ParseChecks("ping ::1\n" + line); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", line, err, want)
		}
	}
	if _, err := ParseChecks(strings.Repeat("ping ::1\n", MaxChecks+1)); err == nil || !strings.Contains(err.Error(), "line 257") {
		t.Errorf("too many checks gave %v", err)
	}
}
