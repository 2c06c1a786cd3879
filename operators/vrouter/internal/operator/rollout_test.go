package operator_test

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/providertest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

var failing = providertest.Behaviour{Result: vyos.Result{State: vyos.Restored}}

func (s scene) stagedBinding(targets ...string) *v1.VRouterBinding {
	binding := s.binding(targets...)
	binding.Spec.Rollout = &v1.RolloutSpec{Mode: v1.RolloutModeWaitForApplied}
	return binding
}

// awaitRollout waits until Ready has the reason and the message.
func (s scene) awaitRollout(binding *v1.VRouterBinding, reason, message string) {
	s.Helper()
	status := metav1.ConditionFalse
	if reason == v1.ReasonReconcileSucceeded {
		status = metav1.ConditionTrue
	}
	s.awaitMessage(binding, api.ConditionReady, status, reason, message)
}

func (s scene) awaitRolledOut(binding *v1.VRouterBinding) {
	s.Helper()
	s.awaitRollout(binding, v1.ReasonReconcileSucceeded, "Every config is applied")
}

func (s scene) wantGeneration(config *v1.VRouterConfig, want int64) {
	s.Helper()
	if err := testenv.Refresh(s, s.cluster, config); config.Generation != want {
		s.Errorf("%s has generation %d, want %d (%v)", config.Name, config.Generation, want, err)
	}
}

func testRolloutGate(s scene) {
	_, a := s.router("a", healthy)
	_, b := s.router("b", slow)
	s.router("c", healthy)
	template, binding := s.template("set one"), s.stagedBinding("a", "b", "c")
	s.create(template, binding)
	s.awaitRollout(binding, v1.ReasonRolloutInProgress, `2/3 targets updated; waiting for VRouterConfig "edge.b" to be Applied`)
	s.awaitCounts(binding, v1.RouterCounts{Total: 3, Applied: 1, Pending: 2})
	s.awaitCommands(b, "set one")
	s.wantGeneration(s.configOf(binding, "c"), 0)

	testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands = "set two" })
	s.awaitRollout(binding, v1.ReasonRolloutInProgress, `0/3 targets updated; waiting for VRouterConfig "edge.b" to be Applied`)
	s.wantGeneration(s.configOf(binding, "a"), 1)

	b.Behave(healthy)
	b.Finish(vyos.Result{State: vyos.Applied})
	s.awaitRolledOut(binding)
	testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands = "set three" })
	s.awaitCommands(a, "set three")
	s.awaitRolledOut(binding)
	s.wantApplies(b, 3)
	for _, event := range s.cluster.Events(s, binding) {
		if event.Type == corev1.EventTypeWarning && event.Reason != v1.ReasonFactoryDefaults {
			s.Errorf("a healthy rollout warned: %s", event.Note)
		}
	}
}

func testRolloutHalts(s scene) {
	s.router("a", healthy)
	_, b := s.router("b", failing)
	_, c := s.router("c", healthy)
	template, binding := s.template("set one"), s.stagedBinding("a", "b", "c")
	s.create(template, binding)
	s.awaitRollout(binding, v1.ReasonRolloutHalted, `VRouterConfig "edge.b" is Failed`)
	s.cluster.AwaitEvent(s, binding, v1.ReasonRolloutHalted)

	testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands = "set two" })
	s.awaitCommands(b, "set two")
	s.awaitConfig(s.configOf(binding, "b"), v1.PhaseFailed, v1.ReasonCommitFailed)
	s.awaitRollout(binding, v1.ReasonRolloutHalted, `VRouterConfig "edge.b" is Failed`)
	s.wantGeneration(s.configOf(binding, "a"), 1)
	s.wantApplies(c, 0)

	b.Behave(healthy)
	testenv.RequestPass(s, s.cluster, binding)
	s.awaitRolledOut(binding)
	s.wantApplies(b, 3)
	s.wantApplies(c, 1)
}

func testRetriesTakeTurns(s scene) {
	_, a := s.router("a", failing)
	_, b := s.router("b", failing)
	binding := s.binding("a", "b")
	s.create(s.template("set one"), binding)
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Failed: 2})
	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.Rollout = s.stagedBinding().Spec.Rollout })
	s.awaitRollout(binding, v1.ReasonRolloutHalted, `VRouterConfig "edge.a" is Failed`)

	a.Behave(slow)
	b.Behave(healthy)
	testenv.RequestPass(s, s.cluster, binding)
	s.awaitRollout(binding, v1.ReasonRolloutInProgress, `1/2 targets updated; waiting for VRouterConfig "edge.a" to be Applied`)
	testenv.Eventually(s, "a is tried again", func() error {
		if len(a.Started()) < 2 {
			return fmt.Errorf("it ran %v", a.Started())
		}
		return nil
	})
	s.wantApplies(b, 1)
	a.Finish(vyos.Result{State: vyos.Applied})
	s.awaitRolledOut(binding)
	s.wantApplies(b, 2)
}

func testEvictedFrontier(s scene) {
	s.router("dead", providertest.Behaviour{Stopped: true})
	s.router("b", healthy)
	binding := s.stagedBinding("dead", "b")
	binding.Spec.Rollout.WaitAfterApplied = &metav1.Duration{Duration: time.Hour}
	s.create(s.template("set one"), binding)
	s.awaitRollout(binding, v1.ReasonRolloutInProgress, `1/2 targets updated; waiting for VRouterConfig "edge.dead" to be Applied`)

	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.TargetRefs = binding.Spec.TargetRefs[1:] })
	s.awaitRollout(binding, v1.ReasonRolloutInProgress, `0/1 targets updated; waiting for 1h0m0s to pass after target "dead"`)
	testenv.AwaitGone(s, s.cluster, s.configOf(binding, "dead"))
	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.Rollout.WaitAfterApplied.Duration = time.Second })
	s.awaitRolledOut(binding)
}

func testFixedInterval(s scene) {
	s.router("a", failing)
	s.router("b", healthy)
	binding := s.binding("a", "b")
	binding.Spec.Rollout = &v1.RolloutSpec{Mode: v1.RolloutModeFixedInterval}
	s.create(s.template("set one"), binding)
	s.awaitBindingError(binding, "spec.rollout.waitInterval must be greater than zero")

	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.Rollout.WaitInterval = &metav1.Duration{Duration: time.Hour} })
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Pending: 1, Failed: 1})
	s.awaitRollout(binding, v1.ReasonRolloutInProgress, `1/2 targets updated; waiting for 1h0m0s to pass after target "a"`)
	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.Rollout.WaitInterval.Duration = time.Second })
	s.awaitRollout(binding, v1.ReasonReconcileSucceeded, "Every config is written")
	s.awaitApplied(s.configOf(binding, "b"))
}

func testBadTargetHaltsRollout(s scene) {
	s.router("a", healthy)
	s.router("b", healthy)
	template, binding := s.template(`set one {{ if eq .name "b" }}{{ .asn }}{{ end }}`), s.stagedBinding("a", "b")
	s.create(template, binding)
	s.awaitBindingError(binding, `The rollout is halted: target "b": template "base"`)
	s.wantGeneration(s.configOf(binding, "a"), 0)
	testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands = "set one" })
	s.awaitRolledOut(binding)
}
