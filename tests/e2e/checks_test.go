//go:build e2e

package e2e

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/tests/lab"
)

const (
	breaksPing = "set interfaces ethernet eth0 disable"
	breaksBGP  = "set protocols bgp neighbor {{ get .peers .hostName }} remote-as 65999"
	// The checks of the canary that these make fail.
	pingCheck, bgpCheck = "ping 192.0.2.2", "bgp 192.0.2.2"
)

func checksGuide(g *guide) {
	canary := g.routers[0]
	g.awaitPeers()
	g.next()
	g.expectCommits(0)

	g.Log("A change that breaks the ping")
	g.expectCanaryReverts(pingCheck, func() { g.next(pingCheck) })
	g.next()
	g.expectCommits(0)

	g.Log("A change that breaks the BGP session")
	g.expectCanaryReverts(bgpCheck, func() { g.setCommands(breaksBGP) })

	// Each new change goes to the halted canary, so the old template need not come back in between.
	for _, c := range []struct{ command, check string }{{breaksPing, pingCheck}, {breaksBGP, bgpCheck}} {
		g.Log("The operator is killed right after the commit of:", c.command)
		g.expectCanaryReverts(c.check, func() {
			g.setCommands(c.command)
			canary.awaitCommits(1)
			bringBack := killOperator(g.T)
			defer bringBack()
			canary.awaitCommits(2)
		})
	}
	g.setCommands()
	g.awaitRollout()
	g.expectCommits(0)

	g.patchBinding(`{"rollout":null}`)
	everyRouterKeepsAGoodChange(g)
	everyRouterRevertsABadChange(g)
	everyRouterRevertsWithoutTheOperator(g)
}

func (g *guide) awaitPeers() {
	g.Helper()
	for _, r := range g.routers {
		r.awaitSession(peers[r.router.Name], true)
		r.expectPing(peers[r.router.Name], true)
	}
}

// expectCanaryReverts makes a change that the check should stop at the first router.
func (g *guide) expectCanaryReverts(check string, change func()) {
	g.Helper()
	canary, expectUnchanged := g.routers[0], g.unchanged()
	boot := canary.run("cat", bootIDFile)
	var others []func()
	for _, r := range g.routers[1:] {
		others = append(others, r.untouched())
	}

	change()
	canary.expectReverted(check)
	awaitCondition[*vrouterv1.VRouterBinding](g.T, fleetName, api.ConditionReady, vrouterv1.ReasonRolloutHalted)
	expectUnchanged()
	g.awaitPeers()
	for _, expectUntouched := range others {
		expectUntouched()
	}
	canary.expectCommits(0) // It is not tried again.
	if canary.run("cat", bootIDFile) != boot {
		g.Error("the canary has rebooted")
	}
}

func (r *trial) expectReverted(words ...string) {
	r.Helper()
	r.awaitCommits(2) // the change, and its restore
	r.expectOutcome(vrouterv1.PhaseFailed, vrouterv1.ReasonReverted, words...)
	r.expectCommits(2)
}

// awaitCommits waits for commits beyond those that are accounted for, and accounts for none.
func (r *trial) awaitCommits(want int) {
	r.Helper()
	await(r.T, fmt.Sprintf("%d commits on %s", want, r.router.Name), func(context.Context) error {
		if got := statsOf(r.T, r.router.Name).Commits - r.counted; got < want {
			return fmt.Errorf("it had %d", got)
		}
		return nil
	})
}

func everyRouterKeepsAGoodChange(g *guide) {
	g.Log("Each provider keeps a change that passes")
	g.setCommands("set system domain-name good.example")
	g.awaitRollout()
	g.expectCommits(1)
	for _, r := range g.routers {
		r.mark = "good.example"
		r.expectSaved(true)
	}
}

func everyRouterRevertsABadChange(g *guide) {
	g.Log("Each provider reverts a change that loses a route")
	expectUnchanged := g.unchanged()
	g.setCommands("delete interfaces ethernet eth0 address")
	for _, r := range g.routers {
		r.expectReverted("route 192.0.2.0/24")
	}
	expectUnchanged()
	g.awaitPeers()
}

func everyRouterRevertsWithoutTheOperator(g *guide) {
	g.Log("Each provider reverts a good change that nobody confirms")
	expectUnchanged := g.unchanged()
	// The binding is suspended so that the routers get both edits as one.
	g.patchBinding(`{"suspend":true,"verify":{"confirmTimeout":"5s"}}`)
	awaitCondition[*vrouterv1.VRouterBinding](g.T, fleetName, api.ConditionSuspended, api.ReasonSuspended)
	g.setCommands("set system domain-name unconfirmed.example")
	release := g.onEach((*trial).holdCommits)
	g.patchBinding(`{"suspend":false}`)
	for _, r := range g.routers {
		r.awaitHeld()
	}
	bringBack := killOperator(g.T)
	defer bringBack()
	release()
	for _, r := range g.routers {
		r.awaitCommits(2)
	}
	expectUnchanged()
	bringBack()
	for _, r := range g.routers {
		r.expectReverted("confirm")
	}
}

// killOperator kills the router operator's leader, and lets no other follow until bringBack.
func killOperator(t *testing.T) (bringBack func()) {
	t.Helper()
	const name = "vrouter-operator"
	killLeader(t, name)
	operator := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: lab.SystemNamespace, Name: name}}
	var replicas *int32
	edit(t, fleet.Management, operator, func() { replicas, operator.Spec.Replicas = operator.Spec.Replicas, new(int32) })
	await(t, "the operator's pods to go", func(context.Context) error {
		if len(pods(t, fleet.Management, lab.SystemNamespace, operator.Spec.Selector.MatchLabels)) > 0 {
			return errors.New("some are left")
		}
		return nil
	})
	return sync.OnceFunc(func() {
		// This spares the next leader the wait for the dead one's lease.
		lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: lab.SystemNamespace, Name: name + ".switchyard.io"}}
		must(t, client.IgnoreNotFound(fleet.Management.Delete(t.Context(), lease)))
		edit(t, fleet.Management, operator, func() { operator.Spec.Replicas = replicas })
		inCheckout(t, "kubectl", "-n", lab.SystemNamespace, "rollout", "status", "deployment/"+name, "--timeout=3m")
	})
}
