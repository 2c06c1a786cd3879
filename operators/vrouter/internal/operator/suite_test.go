package operator_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/operator"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/providertest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

const generated = "../../../../charts/vrouter-operator/generated/"

func startCluster(t *testing.T, webhookPaths ...string) *testenv.Cluster {
	t.Helper()
	scheme, err := operator.New().Scheme()
	testenv.Must(t, err)
	return testenv.Start(t, testenv.Setup{Scheme: scheme, CRDPaths: []string{generated + "crds"}, WebhookPaths: webhookPaths})
}

// TestControllers runs without webhooks, so that the controllers meet what admission would refuse.
// Its cluster has no KubeVirt.
func TestControllers(t *testing.T) {
	t.Parallel()
	cluster, fleet := startCluster(t), &providertest.Fleet{}
	// These count the operator's writes or restart it, so each has one to itself.
	t.Run("a second pass is quiet", func(t *testing.T) { testSecondPassIsQuiet(newScene(t, cluster, fleet)) })
	t.Run("a restart repeats no apply", func(t *testing.T) { testRestart(newScene(t, cluster, fleet)) })
	t.Run("a rollout survives a crash at each write and call", func(t *testing.T) { testRolloutSurvivesCrashes(newScene(t, cluster, fleet)) })
	t.Run("two shards share a fleet", func(t *testing.T) { testShards(newScene(t, cluster, fleet)) })
	t.Run("the original's objects are taken over", func(t *testing.T) { testTakeOver(newScene(t, cluster, fleet)) })

	cluster.Run(t, operator.WithProvider(fleet.Open))
	runScenes(t, cluster, fleet, map[string]func(scene){
		"a binding follows its sources":         testBindingFollowsSources,
		"a bad target keeps its config":         testBadTargetKeepsConfig,
		"a binding counts and retries failures": testBindingRetries,
		"a binding leaves a foreign config":     testForeignConfig,
		"a suspended binding writes nothing":    testSuspendedBinding,
		"a rollout waits for its frontier":      testRolloutGate,
		"a rollout halts and resumes":           testRolloutHalts,
		"a rollout retries in turn":             testRetriesTakeTurns,
		"a rollout outlives its frontier":       testEvictedFrontier,
		"a rollout can go by time alone":        testFixedInterval,
		"a rollout halts on a bad target":       testBadTargetHaltsRollout,
		"long names work":                       testLongNames,
		"references stay in their namespace":    testCrossNamespaceReferences,
		"an attempt is stored before it starts": testWriteAhead,
		"a rejection is reported and retried":   testRejection,
		"lost calls repeat no apply":            testLostCalls,
		"a late result is still reported":       testTimeout,
		"a start that keeps failing times out":  testStartThatKeepsFailing,
		"another router is no reboot":           testAnotherRouterIsNoReboot,
		"a busy router is reported":             testBusyRouter,
		"only a reboot brings a new apply":      testReboot,
		"a second config is held":               testConflict,
		"an invalid config is not sent":         testInvalidConfig,
		"a suspended config is not applied":     testSuspendedConfig,
		"a config waits for its target":         testLateTarget,
		"an unknown cluster is waited for":      testUnknownCluster,
	})
}

func runScenes(t *testing.T, cluster *testenv.Cluster, fleet *providertest.Fleet, tests map[string]func(scene)) {
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(newScene(t, cluster, fleet))
		})
	}
}

// scene is one test in a namespace of its own.
type scene struct {
	*testing.T
	cluster   *testenv.Cluster
	fleet     *providertest.Fleet
	namespace string
}

var scenes atomic.Int32

func newScene(t *testing.T, cluster *testenv.Cluster, fleet *providertest.Fleet) scene {
	return scene{T: t, cluster: cluster, fleet: fleet, namespace: cluster.Namespace(t, fmt.Sprint("scene-", scenes.Add(1)))}
}

func (s scene) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: s.namespace, Name: name}
}

func (s scene) create(objects ...client.Object) {
	s.Helper()
	for _, obj := range objects {
		testenv.Must(s, s.cluster.Client.Create(s.Context(), obj))
	}
}

func params(json string) apiextensionsv1.JSON { return apiextensionsv1.JSON{Raw: []byte(json)} }

// target names a VM of its own name, and has that name as the param "name".
func (s scene) target(name string) *v1.VRouterTarget {
	return &v1.VRouterTarget{ObjectMeta: s.meta(name), Spec: v1.VRouterTargetSpec{
		Provider: v1.ProviderConfig{KubeVirt: &v1.KubeVirtConfig{Name: name}},
		Params:   params(fmt.Sprintf(`{"name": %q}`, name)),
	}}
}

func (s scene) template(commands string) *v1.VRouterTemplate {
	return &v1.VRouterTemplate{ObjectMeta: s.meta("base"), Spec: v1.VRouterTemplateSpec{Commands: commands}}
}

func (s scene) binding(targets ...string) *v1.VRouterBinding {
	binding := &v1.VRouterBinding{ObjectMeta: s.meta("edge"), Spec: v1.VRouterBindingSpec{
		TemplateRefs: []v1.NameRef{{Name: "base"}}, TargetRefs: []v1.NameRef{},
	}}
	for _, target := range targets {
		binding.Spec.TargetRefs = append(binding.Spec.TargetRefs, v1.NameRef{Name: target})
	}
	return binding
}

func (s scene) config(name, target string) *v1.VRouterConfig {
	return &v1.VRouterConfig{ObjectMeta: s.meta(name), Spec: v1.VRouterConfigSpec{
		TargetRef: v1.NameRef{Name: target}, Config: "system {\n host-name " + name + "\n}\n",
	}}
}

func (s scene) configOf(binding *v1.VRouterBinding, target string) *v1.VRouterConfig {
	return &v1.VRouterConfig{ObjectMeta: s.meta(render.ConfigName(binding.Name, target))}
}

// router creates a target, and returns it with its router.
func (s scene) router(name string, behaviour providertest.Behaviour) (*v1.VRouterTarget, *providertest.Router) {
	s.Helper()
	target := s.target(name)
	router := s.fleet.Router(target)
	router.Behave(behaviour)
	s.create(target)
	return target, router
}

func (s scene) awaitConfig(config *v1.VRouterConfig, phase v1.Phase, reason string) {
	s.Helper()
	status := metav1.ConditionFalse
	if phase == v1.PhaseApplied {
		status = metav1.ConditionTrue
	}
	testenv.AwaitCondition(s, s.cluster, config, v1.ConditionApplied, status, reason)
	if config.Status.Phase != phase {
		s.Fatalf("with reason %s the phase is %s, want %s", reason, config.Status.Phase, phase)
	}
}

func (s scene) awaitApplied(config *v1.VRouterConfig) {
	s.Helper()
	s.awaitConfig(config, v1.PhaseApplied, v1.ReasonApplied)
}

func (s scene) awaitMessage(binding *v1.VRouterBinding, condition string, status metav1.ConditionStatus, reason, message string) {
	s.Helper()
	testenv.Eventually(s, condition+" says "+message, func() error {
		if got := testenv.AwaitCondition(s, s.cluster, binding, condition, status, reason).Message; got != message {
			return fmt.Errorf("it says %s", got)
		}
		return nil
	})
}

func (s scene) awaitCounts(binding *v1.VRouterBinding, want v1.RouterCounts) {
	s.Helper()
	testenv.Eventually(s, fmt.Sprintf("the counts are %+v", want), func() error {
		if err := testenv.Refresh(s, s.cluster, binding); err != nil {
			return err
		}
		if got := binding.Status.Routers; got == nil || *got != want || binding.Status.ObservedGeneration != binding.Generation {
			return fmt.Errorf("they are %+v, with conditions %+v", got, binding.Status.Conditions)
		}
		return nil
	})
}

// awaitCommands waits until a router's latest attempt has these commands.
func (s scene) awaitCommands(router *providertest.Router, want string) {
	s.Helper()
	testenv.Eventually(s, "the router got "+want, func() error {
		if started := router.Started(); len(started) == 0 || started[len(started)-1].Change.Commands.String() != want+"\n" {
			return fmt.Errorf("it got %v", started)
		}
		return nil
	})
}

func (s scene) wantApplies(router *providertest.Router, want int) {
	s.Helper()
	if got := len(router.Started()); got != want {
		s.Errorf("the router ran %d applies, want %d", got, want)
	}
}

func (s scene) wantText(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Errorf("%q lacks %q", text, part)
		}
	}
}
