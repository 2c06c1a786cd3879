package operator_test

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/operator"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/providertest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

var healthy providertest.Behaviour

func (s scene) awaitBindingError(binding *v1.VRouterBinding, parts ...string) {
	s.Helper()
	s.wantText(testenv.AwaitCondition(s, s.cluster, binding, api.ConditionReady, metav1.ConditionFalse, v1.ReasonReconcileError).Message, parts...)
}

func testSecondPassIsQuiet(s scene) {
	s.cluster.Run(s, operator.WithProvider(s.fleet.Open))
	target, router := s.router("a", healthy)
	binding := s.binding("a")
	s.create(s.template("set system host-name {{ .name }}"), binding)
	config := s.configOf(binding, "a")
	s.awaitApplied(config)
	s.awaitCounts(binding, v1.RouterCounts{Total: 1, Applied: 1})
	s.cluster.AwaitEvent(s, target, v1.ReasonRouterReady)
	for _, reason := range []string{v1.ReasonConfigWritten, v1.ReasonFactoryDefaults, v1.ReasonReconcileSucceeded} {
		s.cluster.AwaitEvent(s, binding, reason)
	}
	s.cluster.AwaitEvent(s, config, v1.ReasonFactoryDefaults)
	s.cluster.AwaitEvent(s, config, v1.ReasonApplied)

	wantQuietPass(s, target)
	wantQuietPass(s, config)
	wantQuietPass(s, binding)

	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.Rollout = s.stagedBinding().Spec.Rollout })
	s.awaitRolledOut(binding)
	wantQuietPass(s, binding)
	s.wantApplies(router, 1)
}

func wantQuietPass[T reconcile.Object](s scene, obj T) {
	s.Helper()
	before := s.cluster.Writes()
	testenv.RequestPass(s, s.cluster, obj)
	if writes := s.cluster.Writes() - before; writes != 1 {
		s.Errorf("a pass of the %T made %d writes, want only the echo of the request", obj, writes)
	}
}

func testBindingFollowsSources(s scene) {
	a, routerA := s.router("a", healthy)
	_, routerB := s.router("b", healthy)
	template := s.template("set {{ .name }} {{ .dns }}")
	shared := &v1.VRouterParams{ObjectMeta: s.meta("site"), Spec: v1.VRouterParamsSpec{Params: params(`{"dns": 1}`)}}
	binding := s.binding("a", "b")
	binding.Spec.ParamsRefs, binding.Spec.Save = []v1.NameRef{{Name: "site"}}, new(false)
	s.create(template, shared, binding)
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Applied: 2})
	s.awaitCommands(routerB, "set b 1")

	config := s.configOf(binding, "a")
	s.awaitApplied(config)
	labelled := config.Labels[v1.LabelBinding] == "edge" && config.Labels[v1.LabelTarget] == "a"
	if config.Name != "edge.a" || !labelled || !metav1.IsControlledBy(config, binding) || routerA.Started()[0].Save {
		s.Errorf("the config is %+v", config)
	}

	testenv.Edit(s, s.cluster, shared, func() { shared.Spec.Params = params(`{"dns": 2}`) })
	s.awaitCommands(routerB, "set b 2")
	testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands += " x" })
	s.awaitCommands(routerB, "set b 2 x")
	testenv.Edit(s, s.cluster, a, func() { a.Spec.Params = params(`{"name": "a", "dns": 4200000001}`) })
	s.awaitCommands(routerA, "set a 4200000001 x")

	testenv.Must(s, s.cluster.Client.Delete(s.Context(), config))
	s.awaitApplied(config)
	testenv.Edit(s, s.cluster, config, func() { config.Spec.Commands = "set by hand" })
	s.awaitApplied(config)
	s.wantText(config.Spec.Commands, "set a 4200000001 x")

	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.TargetRefs = binding.Spec.TargetRefs[:1] })
	testenv.AwaitGone(s, s.cluster, s.configOf(binding, "b"))
	s.awaitCounts(binding, v1.RouterCounts{Total: 1, Applied: 1})
	s.wantApplies(routerB, 3)
}

func testBadTargetKeepsConfig(s scene) {
	_, routerA := s.router("a", healthy)
	_, routerB := s.router("b", healthy)
	template, binding := s.template("set {{ .name }}"), s.binding("a", "b")
	s.create(template, binding)
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Applied: 2})

	testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands = "set new\n{{ if eq .name \"a\" }}{{ .asn }}{{ end }}" })
	s.awaitBindingError(binding, `target "a": template "base": spec.commands: line 2: .asn is missing`)
	s.awaitCommands(routerB, "set new")
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Applied: 1, Failed: 1})
	s.awaitApplied(s.configOf(binding, "a"))
	s.wantApplies(routerA, 1)

	testenv.Must(s, s.cluster.Client.Delete(s.Context(), template))
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Failed: 2})
	s.awaitBindingError(binding, `VRouterTemplate "base" not found`)
	s.awaitApplied(s.configOf(binding, "b"))
}

func testBindingRetries(s scene) {
	_, good := s.router("good", healthy)
	_, bad := s.router("bad", providertest.Behaviour{Result: vyos.Result{State: vyos.Restored}})
	s.router("off", providertest.Behaviour{Stopped: true})
	binding := s.binding("good", "bad", "off")
	s.create(s.template("set a b"), binding)
	s.awaitCounts(binding, v1.RouterCounts{Total: 3, Applied: 1, Pending: 1, Failed: 1})
	ready := testenv.AwaitCondition(s, s.cluster, binding, api.ConditionReady, metav1.ConditionTrue, v1.ReasonReconcileSucceeded)
	s.wantText(ready.Message, `VRouterConfig "edge.bad" is Failed`)

	bad.Behave(healthy)
	testenv.RequestPass(s, s.cluster, binding)
	s.awaitCounts(binding, v1.RouterCounts{Total: 3, Applied: 2, Pending: 1})
	s.wantApplies(good, 1)
	s.wantApplies(bad, 2)
}

func testForeignConfig(s scene) {
	s.router("a", healthy)
	foreign, binding := s.config("edge.a", "a"), s.binding("a")
	s.create(foreign, s.template("set a b"), binding)
	s.awaitBindingError(binding, `"edge.a": it exists and is not owned by this binding`)
	s.awaitApplied(foreign)
	if foreign.Generation != 1 || len(foreign.OwnerReferences) > 0 {
		s.Errorf("the config was changed: %+v", foreign)
	}
}

func testSuspendedBinding(s scene) {
	_, router := s.router("a", healthy)
	binding := s.binding("a")
	binding.Spec.Suspend = true
	s.create(s.template("set a b"), binding)
	testenv.AwaitCondition(s, s.cluster, binding, api.ConditionSuspended, metav1.ConditionTrue, api.ReasonSuspended)
	if testenv.Refresh(s, s.cluster, s.configOf(binding, "a")) == nil {
		s.Error("a config was written")
	}
	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.Suspend = false })
	s.awaitCommands(router, "set a b")
}

func testLongNames(s scene) {
	first, second := strings.Repeat("t", 252)+"1", strings.Repeat("t", 252)+"2"
	s.router(first, healthy)
	s.router(second, healthy)
	binding := s.binding(first, second)
	binding.Name = strings.Repeat("b", 253)
	s.create(s.template("set a b"), binding)
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Applied: 2})
	s.cluster.AwaitEvent(s, binding, v1.ReasonConfigWritten)

	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.TargetRefs = binding.Spec.TargetRefs[:1] })
	testenv.AwaitGone(s, s.cluster, s.configOf(binding, second))
	s.awaitApplied(s.configOf(binding, first))
}

func testCrossNamespaceReferences(s scene) {
	_, router := s.router("a", healthy)
	binding, config := s.binding("a"), s.config("direct", "a")
	binding.Spec.TargetRefs[0].Namespace, config.Spec.TargetRef.Namespace = "other", "other"
	s.create(s.template("set a b"), binding, config)
	s.awaitBindingError(binding, "spec.targetRefs[0].namespace", "cross-namespace")
	s.awaitConfig(config, v1.PhaseFailed, v1.ReasonInvalidConfig)
	s.wantApplies(router, 0)
}
