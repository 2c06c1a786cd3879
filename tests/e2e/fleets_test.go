//go:build e2e

package e2e

import (
	"github.com/switchyard-operators/switchyard/internal/common/api"
	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func fleetsGuide(g *guide) {
	a, b, c, p := g.routers[0], g.routers[1], g.routers[2], g.routers[3]
	expectUnchanged := g.unchanged()
	g.next()
	g.awaitRollout()
	g.expectCommits(0)

	// Each router's commit is held, so that the rollout stands still at each stage.
	releaseA, releaseB, releaseC := a.holdCommits(), b.holdCommits(), c.holdCommits()
	bWaits, cWaits, pWaits := b.untouched(), c.untouched(), p.untouched()
	passBinding := func() { requestPass[*vrouterv1.VRouterBinding](g.T, fleetName) }
	g.next()
	a.awaitHeld()
	passBinding()
	bWaits()
	cWaits()
	pWaits()

	// The batch has room for router-p too, which is the other half of router-c's pair.
	releaseA()
	b.awaitHeld()
	c.awaitHeld()
	passBinding()
	pWaits()

	g.next()
	awaitCondition[*vrouterv1.VRouterBinding](g.T, fleetName, api.ConditionSuspended, api.ReasonSuspended)
	releaseB()
	releaseC()
	b.awaitConfig(vrouterv1.ReasonApplied)
	c.awaitConfig(vrouterv1.ReasonApplied)
	// A suspended binding takes no request, so an edit shows that it has had a pass since.
	g.patchBinding(`{"rollout":{"pollInterval":"9s"}}`)
	awaitCondition[*vrouterv1.VRouterBinding](g.T, fleetName, api.ConditionSuspended, api.ReasonSuspended)
	pWaits()

	g.next("4/4")
	g.expectRunning("Europe/Berlin", true)
	g.expectCommits(1)

	g.next("4/4")
	expectUnchanged()
	g.expectCommits(1)
}
