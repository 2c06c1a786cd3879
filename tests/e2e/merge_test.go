//go:build e2e

package e2e

import (
	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func mergeGuide(g *guide) {
	const (
		ours, shared = "198.51.100.0/25", "198.51.100.128/25"
		team         = "blackholes"
	)
	before := map[string]string{}
	for _, r := range g.routers {
		before[r.router.Name], r.router.Binding = r.running(), team
	}

	g.next()
	g.expectCommits(2) // one for each team
	g.expectRunning("name-server 192.0.2.53", true)
	for _, r := range g.routers {
		r.awaitRoute(ours, "blackhole")
		r.awaitRoute(shared, "blackhole")
	}

	g.next()
	g.routers[0].counted++ // The guide has edited it.
	for _, r := range g.routers[1:] {
		r.byHand("set protocols static route " + shared + " description by-hand")
	}
	for _, r := range g.routers {
		r.expectNoAlarm()
	}

	g.next("description by-hand")
	g.expectCommits(1)
	g.expectRunning(ours, false)
	g.expectRunning(shared, true)
	g.expectRunning("description by-hand", true)
	g.expectRunning("name-server 192.0.2.53", true)
	for _, r := range g.routers {
		if route := r.routeTo(ours) + r.routeTo(shared); route != "" {
			g.Errorf("%s still has %s", r.router.Name, route)
		}
	}

	g.next()
	for _, r := range g.routers {
		for _, binding := range []string{team, "resolvers"} {
			awaitGone(g.T, fleet.Management, &vrouterv1.VRouterConfig{ObjectMeta: inDemo(binding + "." + r.router.Name)})
		}
	}
	g.expectCommits(1) // Only one team has asked for a clean-up.
	g.expectRunning("203.0.113.0/24", false)

	// Take away what should be left, and nothing else may differ from the start.
	for _, r := range g.routers {
		r.expectValue("protocols static route "+shared+" description", "by-hand")
		r.expectRunning("name-server 192.0.2.53", true)
		r.byHand("delete protocols static", "delete system name-server")
		if now := r.running(); now != before[r.router.Name] {
			g.Errorf("%s ran:\n%s\nand runs:\n%s", r.router.Name, before[r.router.Name], now)
		}
	}
}
