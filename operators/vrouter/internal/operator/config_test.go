package operator_test

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/operator"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/providertest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

var slow = providertest.Behaviour{Result: vyos.Result{State: vyos.Running}}

// direct creates a router and a config for it.
func (s scene) direct(behaviour providertest.Behaviour) (*v1.VRouterTarget, *providertest.Router, *v1.VRouterConfig) {
	s.Helper()
	target, router := s.router("a", behaviour)
	config := s.config("direct", "a")
	s.create(config)
	return target, router, config
}

func (s scene) awaitRunning(config *v1.VRouterConfig) {
	s.Helper()
	testenv.Eventually(s, "the attempt's process shows", func() error {
		if err := testenv.Refresh(s, s.cluster, config); err != nil || config.Status.ExecPID == providertest.PID {
			return err
		}
		return fmt.Errorf("the status is %+v", config.Status)
	})
}

func testWriteAhead(s scene) {
	_, router, config := s.direct(healthy)
	s.awaitApplied(config)
	router.Behave(providertest.Behaviour{BeforeStart: func(attempt vyos.Attempt) {
		stored := s.config("direct", "a")
		err := testenv.Refresh(s, s.cluster, stored)
		status := stored.Status
		announced := meta.IsStatusConditionFalse(status.Conditions, v1.ConditionApplied) && meta.IsStatusConditionTrue(status.Conditions, api.ConditionReconciling)
		if err != nil || !announced || status.Attempt.ID != string(attempt.ID) || status.ObservedGeneration != 2 {
			s.Errorf("attempt %s starts with error %v and status %+v", attempt.ID, err, status)
		}
	}})
	testenv.Edit(s, s.cluster, config, func() { config.Spec.Commands = "set a b" })
	s.awaitApplied(config)
	s.wantApplies(router, 2)
	if status := config.Status; status.LastAppliedTime == nil || status.Message != "" || !router.Started()[1].Save {
		s.Errorf("the status is %+v", status)
	}
}

func testRejection(s scene) {
	const words = "Error: 999.1.1.1/24 is not a valid IP host"
	target, router, config := s.direct(providertest.Behaviour{Result: vyos.Result{State: vyos.Rejected, Output: words}})
	s.awaitConfig(config, v1.PhaseFailed, v1.ReasonConfigRejected)
	testenv.AwaitCondition(s, s.cluster, config, api.ConditionStalled, metav1.ConditionTrue, v1.ReasonConfigRejected)
	s.wantText(config.Status.Message, words)
	s.wantText(s.cluster.AwaitEvent(s, config, v1.ReasonConfigRejected).Note, words)

	// A request outlasts a router that cannot take it yet.
	router.Behave(providertest.Behaviour{Silent: true})
	testenv.RequestPass(s, s.cluster, config)
	s.awaitConfig(config, v1.PhasePending, v1.ReasonRouterNotReady)
	router.Behave(healthy)
	testenv.RequestPass(s, s.cluster, target)
	s.awaitApplied(config)
	s.wantApplies(router, 2)
}

func testLostCalls(s scene) {
	_, router, config := s.direct(providertest.Behaviour{LoseRequests: true})
	s.awaitConfig(config, v1.PhaseApplying, v1.ReasonProviderUnavailable)
	first := config.Status.Attempt.ID
	router.Behave(providertest.Behaviour{LoseReplies: true})
	s.awaitApplied(config)
	s.wantApplies(router, 1)
	if config.Status.Attempt.ID != first {
		s.Error("the attempt changed its ID")
	}
}

func testRestart(s scene) {
	stop := s.cluster.Run(s, operator.WithProvider(s.fleet.Open))
	_, router, config := s.direct(slow)
	s.awaitRunning(config)
	stop()
	router.Finish(vyos.Result{State: vyos.NotSaved, Output: "No space left on device"})
	s.cluster.Run(s, operator.WithProvider(s.fleet.Open))
	s.awaitConfig(config, v1.PhaseFailed, v1.ReasonSaveFailed)
	s.wantApplies(router, 1)
}

func testTimeout(s scene) {
	target, router := s.router("a", slow)
	config := s.config("direct", "a")
	config.Spec.ApplyTimeout = &metav1.Duration{Duration: time.Second}
	s.create(config)
	s.awaitConfig(config, v1.PhaseFailed, v1.ReasonApplyTimeout)
	router.Finish(vyos.Result{State: vyos.Applied})
	testenv.RequestPass(s, s.cluster, target)
	s.awaitApplied(config)
	s.wantApplies(router, 1)
}

func testStartThatKeepsFailing(s scene) {
	target, router := s.router("a", providertest.Behaviour{LoseRequests: true})
	config := s.config("direct", "a")
	config.Spec.ApplyTimeout = &metav1.Duration{Duration: 2 * time.Second}
	s.create(config)
	s.awaitConfig(config, v1.PhaseFailed, v1.ReasonApplyTimeout)
	router.Behave(healthy)
	testenv.RequestPass(s, s.cluster, target)
	s.awaitConfig(config, v1.PhaseFailed, v1.ReasonApplyTimeout)
	s.wantApplies(router, 0)
}

func testAnotherRouterIsNoReboot(s scene) {
	target, router := s.router("a", healthy)
	router.Reboot()
	testenv.RequestPass(s, s.cluster, target)
	before := target.Status.BootID
	testenv.Edit(s, s.cluster, target, func() { target.Spec.Provider.KubeVirt.Name = "b" })
	testenv.RequestPass(s, s.cluster, target)
	if target.Status.BootID == before || target.Status.LastRebootTime != nil {
		s.Errorf("after the boot %s, the status is %+v", before, target.Status)
	}
}

func testBusyRouter(s scene) {
	const words = "Configuration system temporarily locked"
	_, router, config := s.direct(providertest.Behaviour{Result: vyos.Result{State: vyos.Busy, Output: words}})
	s.awaitConfig(config, v1.PhasePending, v1.ReasonRouterBusy)
	s.wantText(s.cluster.AwaitEvent(s, config, v1.ReasonRouterBusy).Note, words)
	router.Behave(healthy)
	s.awaitApplied(config)
}

func testReboot(s scene) {
	target, router, config := s.direct(healthy)
	s.awaitApplied(config)
	change := func(behaviour providertest.Behaviour, running string) {
		router.Behave(behaviour)
		testenv.RequestPass(s, s.cluster, target)
		got := "unknown"
		if target.Status.VMRunning != nil {
			got = fmt.Sprint(*target.Status.VMRunning)
		}
		s.wantText(got, running)
	}
	change(providertest.Behaviour{Silent: true}, "true")
	s.awaitConfig(config, v1.PhasePending, v1.ReasonRouterNotReady)
	change(providertest.Behaviour{Unreachable: true}, "unknown")
	s.awaitConfig(config, v1.PhasePending, v1.ReasonProviderUnavailable)
	change(healthy, "true")
	s.awaitApplied(config)
	s.wantApplies(router, 1)

	change(providertest.Behaviour{Stopped: true}, "false")
	router.Reboot()
	change(providertest.Behaviour{Result: vyos.Result{State: vyos.Restored}}, "true")
	s.awaitConfig(config, v1.PhaseFailed, v1.ReasonCommitFailed)
	s.cluster.AwaitEvent(s, target, v1.ReasonRouterRebooted)
	s.wantApplies(router, 2)
	// The config's own probe may have found the new boot before the target's did.
	testenv.Eventually(s, "the reboot shows as handled", func() error {
		err := testenv.Refresh(s, s.cluster, config)
		if handled := config.Status.LastRebootHandledTime; err == nil && (handled == nil || !handled.Equal(target.Status.LastRebootTime)) {
			return fmt.Errorf("it was at %v, and is handled at %v", target.Status.LastRebootTime, handled)
		}
		return err
	})
}

func testConflict(s scene) {
	_, router, first := s.direct(healthy)
	s.awaitApplied(first)
	alias, second := s.target("alias"), s.config("another", "alias")
	alias.Spec.Provider.KubeVirt.Name = "a"
	s.create(alias, second)
	s.awaitConfig(second, v1.PhasePending, v1.ReasonTargetConflict)
	s.wantText(second.Status.Message, s.namespace+"/direct")
	s.awaitApplied(first)
	s.wantApplies(router, 1)

	testenv.Must(s, s.cluster.Client.Delete(s.Context(), first))
	s.awaitApplied(second)
	s.wantApplies(router, 2)
}

func testInvalidConfig(s scene) {
	_, router, config := s.direct(healthy)
	s.awaitApplied(config)
	for commands, want := range map[string]string{"set a b\nreboot": `commands line 2: "reboot" is not allowed`, "": "both empty"} {
		testenv.Edit(s, s.cluster, config, func() { config.Spec.Config, config.Spec.Commands = "", commands })
		s.awaitConfig(config, v1.PhaseFailed, v1.ReasonInvalidConfig)
		s.wantText(config.Status.Message, want)
	}
	s.wantApplies(router, 1)
}

func testSuspendedConfig(s scene) {
	_, router := s.router("a", healthy)
	binding, template := s.binding("a"), s.template("set a 1")
	s.create(template, binding)
	config := s.configOf(binding, "a")
	s.awaitApplied(config)
	suspend := func() {
		testenv.Edit(s, s.cluster, config, func() { config.Spec.Suspend = true })
		testenv.AwaitCondition(s, s.cluster, config, api.ConditionSuspended, metav1.ConditionTrue, api.ReasonSuspended)
	}
	resume := func() {
		testenv.Edit(s, s.cluster, config, func() { config.Spec.Suspend = false })
		s.awaitApplied(config)
	}
	suspend()
	resume()
	s.wantApplies(router, 1)

	suspend()
	testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands = "set a 2" })
	s.awaitCounts(binding, v1.RouterCounts{Total: 1, Pending: 1})
	s.wantApplies(router, 1)
	resume()
	s.awaitCommands(router, "set a 2")
}

func testLateTarget(s scene) {
	config := s.config("direct", "a")
	s.create(config)
	s.awaitConfig(config, v1.PhasePending, v1.ReasonTargetNotFound)
	target, router := s.router("a", healthy)
	s.awaitApplied(config)

	// Another config could have had the router in between.
	testenv.Must(s, s.cluster.Client.Delete(s.Context(), target))
	s.awaitConfig(config, v1.PhasePending, v1.ReasonTargetNotFound)
	s.create(s.target("a"))
	s.awaitApplied(config)
	s.wantApplies(router, 2)
}

func testUnknownCluster(s scene) {
	target, config := s.target("a"), s.config("direct", "a")
	target.Spec.TargetClusterRef = &api.TargetClusterRef{Name: s.namespace}
	s.create(target, config)
	testenv.AwaitCondition(s, s.cluster, target, api.ConditionReady, metav1.ConditionFalse, api.ReasonTargetClusterUnavailable)
	s.awaitConfig(config, v1.PhasePending, api.ReasonTargetClusterUnavailable)

	s.cluster.Register(s, s.namespace, s.cluster.Kubeconfig, s.namespace)
	testenv.AwaitCondition(s, s.cluster, target, api.ConditionReady, metav1.ConditionTrue, v1.ReasonRouterReady)
	s.awaitApplied(config)
}
