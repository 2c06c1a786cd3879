//go:build e2e

package e2e

import (
	"strings"

	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func importGuide(g *guide) {
	const secret = "only-on-the-router"
	for _, r := range g.routers {
		r.byHand(
			"set system login user admin authentication plaintext-password "+secret,
			"set protocols bgp neighbor "+peers[r.router.Name]+" password "+secret,
			"set service snmp community "+secret+" authorization ro",
			"set service https api keys id ci key "+secret,
			"set system name-server 192.0.2.54", "set system name-server 192.0.2.53",
			"set interfaces ethernet eth1 description 'größer $(id) # ;'",
			"comment system host-name 'by hand'")
	}
	before := map[string]string{}
	for _, r := range g.routers {
		before[r.router.Name] = r.running()
	}

	if printed := g.next("kind: VRouterConfig", "host-name router-a", `password "<keep>"`); strings.Contains(printed, secret) || strings.Contains(printed, "$6$") {
		g.Errorf("the import shows a secret:\n%s", printed)
	}
	g.next()
	for _, r := range g.routers {
		config := awaitCondition[*vrouterv1.VRouterConfig](g.T, r.router.Name, vrouterv1.ConditionApplied, vrouterv1.ReasonApplied)
		if text := config.Spec.Config; strings.Contains(text, secret) || strings.Contains(text, "$6$") {
			g.Errorf("the config of %s holds a secret:\n%s", r.router.Name, text)
		}
		if now := r.running(); now != before[r.router.Name] {
			g.Errorf("%s ran:\n%s\nand runs:\n%s", r.router.Name, before[r.router.Name], now)
		}
	}
	g.expectCommits(0)
}
