//go:build e2e

package e2e

import (
	"slices"
	"strings"

	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func previewGuide(g *guide) {
	const added = "+ system time-zone Europe/Berlin"
	expectUnchanged := g.unchanged()

	if diff := g.next("router-a", "router-b", "router-c", "router-p", "exit status 1"); strings.Count(diff, added) != 1 {
		g.Errorf("four equal diffs should be shown once:\n%s", diff)
	}
	g.plugin(0, "diff -f docs/examples/fleet/fleet.yaml")
	const misspelt = `diff -f <(sed 's/host-name/hostname/' docs/examples/fleet/fleet.yaml)`
	if diff := g.plugin(2, misspelt); !holdsAll(diff, []string{"hostname", "router-a", "router-b", "router-c", "router-p"}) {
		g.Errorf("each router should reject the line:\n%s", diff)
	}

	g.next(added)
	preview := awaitCondition[*vrouterv1.VRouterBinding](g.T, fleetName, vrouterv1.ConditionPreviewed, vrouterv1.ReasonDryRun).Status.Preview
	if groups := preview.Groups; len(groups) != 1 || len(groups[0].Targets) != len(g.routers) || !slices.Equal(groups[0].Diff.Lines, []string{added}) {
		g.Errorf("the binding's preview is %+v", preview)
	}
	expectUnchanged()
	g.expectCommits(0)

	g.next(added)
	g.expectCommits(1)
	for _, r := range g.routers {
		if change := r.config().Status.LastChange; change == nil || !slices.Equal(change.Lines, []string{added}) {
			g.Errorf("the last change of %s is %+v", r.router.Name, change)
		}
	}

	// The diff is the router's own, so it has what a person did there.
	for _, r := range g.routers {
		r.byHand("set system domain-name " + r.router.Name + ".example")
	}
	diff := g.plugin(1, "diff -f docs/examples/fleet/fleet.yaml")
	for _, r := range g.routers {
		if !strings.Contains(diff, "- system domain-name "+r.router.Name+".example") {
			g.Errorf("the diff lacks the edit on %s:\n%s", r.router.Name, diff)
		}
	}
	g.expectCommits(0)
}
