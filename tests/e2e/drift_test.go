//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/vyos"
)

func driftGuide(g *guide) {
	const edit, path = "set system time-zone Asia/Tokyo", "system time-zone Asia/Tokyo"
	driftRaisesNoFalseAlarm(g)

	g.next("+ " + path)
	g.routers[0].counted++ // The guide has edited it.
	for _, r := range g.routers[1:] {
		r.byHand(edit)
	}
	for _, r := range g.routers {
		config := r.awaitDrifted(vrouterv1.ReasonDriftDetected)
		if drift := config.Status.Drift; drift == nil || !slices.Equal(drift.Lines, []string{"+ " + path}) {
			g.Errorf("the drift of %s is %+v", r.router.Name, drift)
		}
		r.awaitEvent(config, corev1.EventTypeWarning, vrouterv1.ReasonDriftDetected, path)
	}
	g.awaitDriftedRouters(len(g.routers))
	g.expectCommits(0)

	g.next()
	for _, r := range g.routers {
		r.awaitCommits(1)
		r.awaitEvent(r.config(), corev1.EventTypeNormal, vrouterv1.ReasonDriftCorrected)
	}
	g.expectRunning("Asia/Tokyo", false)
	g.expectCommits(1)
	g.awaitDriftedRouters(0)
}

func (r *trial) awaitDrifted(reason string) *vrouterv1.VRouterConfig {
	r.Helper()
	return awaitCondition[*vrouterv1.VRouterConfig](r.T, r.router.Config(), vrouterv1.ConditionDrifted, reason)
}

func driftRaisesNoFalseAlarm(g *guide) {
	g.setCommands(witness)
	g.awaitRollout()
	g.expectRunning("encrypted-password", true)
	g.expectCommits(1)
	for _, r := range g.routers {
		r.expectNoAlarm()

		hwID := strings.Fields("interfaces ethernet eth1 hw-id")
		original := r.run(append([]string{"cli-shell-api", "returnActiveValue"}, hwID...)...)
		endFault, release, committed := r.fault(vyos.FaultPartialReads), r.holdCommits(), make(chan error, 1)
		go func() {
			_, err := fleet.Lab.Output(r.Context(), r.router.Name, "by-hand", "set interfaces ethernet eth1 hw-id 02:00:00:00:00:01")
			committed <- err
		}()
		r.awaitHeld()
		r.expectRunning("host-name", false) // A read is partial now.
		r.expectNoAlarm()
		release()
		must(r.T, <-committed)
		endFault()

		r.expectNoAlarm()
		r.byHand("set interfaces ethernet eth1 hw-id " + original)
		r.expectCommits(1)
	}
}

// expectNoAlarm has the router compared now.
func (r *trial) expectNoAlarm() {
	r.Helper()
	requestPass[*vrouterv1.VRouterConfig](r.T, r.router.Config())
	config := r.awaitDrifted(vrouterv1.ReasonInSync)
	var events eventsv1.EventList
	must(r.T, fleet.Management.List(r.Context(), &events, client.InNamespace(site.DemoNamespace),
		client.MatchingFields{"regarding.uid": string(config.UID), "reason": vrouterv1.ReasonDriftDetected}))
	if len(events.Items) > 0 {
		r.Fatalf("%s has raised an alarm: %s", r.router.Name, events.Items[0].Note)
	}
}

func (g *guide) awaitDriftedRouters(want int) {
	g.Helper()
	const operator = "vrouter-operator"
	token := tokenOf(g.T, operator+"-scraper", operator+"-metrics-reader")
	await(g.T, fmt.Sprintf("the metric to count %d routers", want), func(context.Context) error {
		_, page := scrape(g.T, leaderPod(g.T, operator), token)
		if got := sumOf(g.T, page, metrics.DriftedRouters); got != float64(want) {
			return fmt.Errorf("it counts %v", got)
		}
		return nil
	})
}
