package operator_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/operator"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/providertest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// TestFleets runs without webhooks, so that the controller meets what admission would refuse.
func TestFleets(t *testing.T) {
	t.Parallel()
	cluster, fleet := startCluster(t), &providertest.Fleet{}
	t.Run("a second pass is quiet", func(t *testing.T) { testFleetIsQuiet(newScene(t, cluster, fleet)) })

	cluster.Run(t, operator.WithProvider(fleet.Open))
	runScenes(t, cluster, fleet, map[string]func(scene){
		"a selector follows labels":                testSelector,
		"a safeguard that cannot work stops all":   testIneffectiveSafeguards,
		"a canary, batches, pairs and a pause":     testCanaryAndBatches,
		"a move to another shard is no canary":     testMoveIsNoCanary,
		"a reverted canary halts until a rollback": testRevertedCanary,
		"a rollback starts at the failure":         testRollbackFromHalt,
		"drifted routers are counted":              testDriftedCount,
		"a new secret takes turns":                 testSecretRotation,
		"an unusable secret holds its routers":     testUnusableSecret,
		"a dry run changes no config":              testBindingDryRun,
		"a dry run names who cannot answer":        testDryRunWithoutAnswers,
	})
}

func (s scene) label(target *v1.VRouterTarget, labels map[string]string) {
	s.Helper()
	testenv.Edit(s, s.cluster, target, func() { target.Labels = labels })
}

// finish ends a slow router's apply, once it has begun that many.
func (s scene) finish(router *providertest.Router, applies int) {
	s.Helper()
	s.awaitApplies(router, applies)
	router.Finish(vyos.Result{State: vyos.Applied})
}

func (s scene) awaitApplies(router *providertest.Router, want int) {
	s.Helper()
	testenv.Eventually(s, fmt.Sprint("the router has begun attempt ", want), func() error {
		if got := len(router.Started()); got != want {
			return fmt.Errorf("it has begun %d", got)
		}
		return nil
	})
}

func (s scene) awaitTurnOf(binding *v1.VRouterBinding, progress, target string) {
	s.Helper()
	s.awaitRollout(binding, v1.ReasonRolloutInProgress, fmt.Sprintf(`%s targets updated; waiting for VRouterConfig "edge.%s" to be Applied`, progress, target))
}

func (s scene) canaryBinding(targets ...string) *v1.VRouterBinding {
	binding := s.stagedBinding(targets...)
	binding.Spec.Rollout.Canary, binding.Spec.Rollout.BatchSize = 1, new(intstr.Parse("100%"))
	return binding
}

func testFleetIsQuiet(s scene) {
	s.cluster.Run(s, operator.WithProvider(s.fleet.Open))
	s.router("a", healthy)
	s.router("b", healthy)
	template, binding := s.template(""), s.canaryBinding("a", "b")
	template.Spec.Config = "system {\n host-name " + peeringPassword + "\n}\n"
	s.create(s.peering("first-value"), template, binding)
	s.awaitRolledOut(binding)
	// Events are sent a moment after the status that they go with.
	s.cluster.AwaitEvent(s, binding, v1.ReasonReconcileSucceeded)
	for _, target := range []string{"a", "b"} {
		config, router := s.configOf(binding, target), s.target(target)
		s.awaitApplied(config)
		s.cluster.AwaitEvent(s, config, v1.ReasonApplied)
		testenv.Must(s, testenv.Refresh(s, s.cluster, router))
		s.cluster.AwaitEvent(s, router, v1.ReasonRouterReady)
	}
	wantQuietPass(s, binding)
}

func testSelector(s scene) {
	edge := map[string]string{"role": "edge"}
	a, routerA := s.router("a", healthy)
	b, routerB := s.router("b", healthy)
	binding := s.binding()
	binding.Spec.TargetSelector = &metav1.LabelSelector{MatchLabels: edge}
	s.create(s.template("set {{ .name }}"), binding)
	s.awaitRollout(binding, v1.ReasonReconcileSucceeded, "spec.targetSelector selects no target")

	s.label(a, edge)
	s.awaitCounts(binding, v1.RouterCounts{Total: 1, Applied: 1})
	s.wantApplies(routerB, 0)
	s.label(b, edge)
	late := s.target("late")
	late.Labels = edge
	s.create(late)
	s.awaitCounts(binding, v1.RouterCounts{Total: 3, Applied: 3})

	s.label(b, nil)
	testenv.AwaitGone(s, s.cluster, s.configOf(binding, "b"))
	testenv.Must(s, s.cluster.Client.Delete(s.Context(), late))
	testenv.AwaitGone(s, s.cluster, s.configOf(binding, "late"))
	s.awaitCounts(binding, v1.RouterCounts{Total: 1, Applied: 1})

	// An empty selector neither takes every router nor drops any.
	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.TargetSelector.MatchLabels = nil })
	s.awaitBindingError(binding, "spec.targetSelector", "must not be empty")
	s.wantGeneration(s.configOf(binding, "a"), 1)
	s.wantGeneration(s.configOf(binding, "b"), 0)
	s.wantApplies(routerA, 1)
}

func testIneffectiveSafeguards(s scene) {
	s.router("a", healthy)
	binding := s.binding("a")
	binding.Spec.Rollout = &v1.RolloutSpec{Canary: 1, BatchSize: new(intstr.Parse("1")), AntiAffinityLabels: []string{"pair"}}
	s.create(s.template("set one"), binding)
	s.awaitBindingError(binding, "spec.rollout.canary", "spec.rollout.batchSize", "spec.rollout.antiAffinityLabels")
	s.wantGeneration(s.configOf(binding, "a"), 0)
}

func testCanaryAndBatches(s scene) {
	_, a := s.router("a", slow)
	_, b := s.router("b", slow)
	targetC, c := s.router("c", slow)
	targetD, d := s.router("d", healthy)
	// The binding selects the pair by this label, so it cannot see either half without it.
	pair := map[string]string{"pair": "one"}
	s.label(targetC, pair)
	s.label(targetD, pair)
	binding := s.canaryBinding("a", "b")
	binding.Spec.TargetSelector = &metav1.LabelSelector{MatchLabels: pair}
	binding.Spec.Rollout.AntiAffinityLabels = []string{"pair"}
	s.create(s.template("set one"), binding)
	s.awaitTurnOf(binding, "1/4", "a")
	s.wantGeneration(s.configOf(binding, "b"), 0)

	s.finish(a, 1)
	s.awaitTurnOf(binding, "3/4", "b")
	if got := binding.Status.Rollout; !slices.Equal(got.Batch, []string{"b", "c"}) || !got.Canary.Passed || !slices.Equal(got.Canary.Targets, []string{"a"}) {
		s.Errorf("the rollout stands at %+v, with the canaries %+v", got, got.Canary)
	}
	s.finish(b, 1)
	s.awaitTurnOf(binding, "3/4", "c")

	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.Suspend = true })
	testenv.AwaitCondition(s, s.cluster, binding, api.ConditionSuspended, metav1.ConditionTrue, api.ReasonSuspended)
	s.finish(c, 1)
	s.awaitApplied(s.configOf(binding, "c"))
	// A new generation shows that a pass has run since.
	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.Params = params(`{"unused": 1}`) })
	testenv.AwaitCondition(s, s.cluster, binding, api.ConditionSuspended, metav1.ConditionTrue, api.ReasonSuspended)
	s.wantGeneration(s.configOf(binding, "d"), 0)

	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.Suspend = false })
	s.awaitRolledOut(binding)
	for _, router := range []*providertest.Router{a, b, c, d} {
		s.wantApplies(router, 1)
	}
}

func testMoveIsNoCanary(s scene) {
	a, _ := s.router("a", healthy)
	b, _ := s.router("b", healthy)
	c, _ := s.router("c", healthy)
	binding := s.canaryBinding("a", "b", "c")
	s.create(s.template("set system host-name {{ .name }}"), binding)
	s.awaitRolledOut(binding)

	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.Suspend = true })
	testenv.AwaitCondition(s, s.cluster, binding, api.ConditionSuspended, metav1.ConditionTrue, api.ReasonSuspended)
	s.label(a, map[string]string{api.LabelShard: "east"})
	for _, target := range []*v1.VRouterTarget{b, c} {
		testenv.Edit(s, s.cluster, target, func() { target.Spec.Params = params(`{"name": "renamed"}`) })
	}
	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.Suspend = false })
	moved, last := s.configOf(binding, "a"), s.configOf(binding, "c")
	testenv.Eventually(s, "the one has moved, and the last has the change", func() error {
		err := errors.Join(testenv.Refresh(s, s.cluster, moved), testenv.Refresh(s, s.cluster, last))
		if err == nil && (moved.Labels[api.LabelShard] != "east" || last.Generation != 2) {
			err = fmt.Errorf("the labels are %v, and the generation is %d", moved.Labels, last.Generation)
		}
		return err
	})
	s.awaitRolledOut(binding)
	if canaries := binding.Status.Rollout.Canary.Targets; slices.Contains(canaries, "a") {
		s.Errorf("the canaries were %v", canaries)
	}
}

func testRevertedCanary(s scene) {
	_, a := s.router("a", healthy)
	_, b := s.router("b", healthy)
	template, binding := s.template("set good"), s.canaryBinding("a", "b")
	template.Spec.Checks = "ping 192.0.2.1"
	s.create(template, binding)
	s.awaitRolledOut(binding)

	a.Behave(providertest.Behaviour{FailChecks: true})
	testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands = "set bad" })
	s.awaitRollout(binding, v1.ReasonRolloutHalted, `VRouterConfig "edge.a" is Failed`)
	s.awaitConfig(s.configOf(binding, "a"), v1.PhaseFailed, v1.ReasonReverted)

	// A write that leaves the change as it is does not try it again either.
	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.Drift.Policy = v1.DriftIgnore })
	s.awaitRollout(binding, v1.ReasonRolloutHalted, `VRouterConfig "edge.a" is Failed`)
	s.wantGeneration(s.configOf(binding, "a"), 3)
	s.wantApplies(a, 2)
	s.wantGeneration(s.configOf(binding, "b"), 1)

	a.Behave(healthy)
	testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands = "set good" })
	s.awaitCommands(a, "set good")
	s.awaitRolledOut(binding)
	s.wantApplies(a, 3)
	s.wantApplies(b, 1)
}

func testRollbackFromHalt(s scene) {
	_, a := s.router("a", healthy)
	_, b := s.router("b", healthy)
	_, c := s.router("c", healthy)
	template, binding := s.template("set old"), s.stagedBinding("a", "b", "c")
	binding.Spec.Rollout.Canary = 1
	s.create(template, binding)
	s.awaitRolledOut(binding)

	b.Behave(failing)
	testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands = "set new" })
	s.awaitRollout(binding, v1.ReasonRolloutHalted, `VRouterConfig "edge.b" is Failed`)

	b.Behave(slow)
	testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands = "set old" })
	s.awaitTurnOf(binding, "2/3", "b")
	s.wantApplies(a, 2)
	s.finish(b, 3)
	s.awaitRolledOut(binding)
	s.awaitCommands(a, "set old")
	s.wantApplies(c, 1)
}

func testDriftedCount(s scene) {
	_, a := s.router("a", healthy)
	s.router("b", healthy)
	binding := s.stagedBinding("a", "b")
	s.create(s.template("set one"), binding)
	s.awaitRolledOut(binding)

	a.EditByHand("+ service ssh")
	testenv.RequestPass(s, s.cluster, s.configOf(binding, "a"))
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Applied: 2, Drifted: 1})
	s.awaitRolledOut(binding)

	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.Drift.Policy = v1.DriftCorrect })
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Applied: 2})
	s.wantApplies(a, 2)
}
