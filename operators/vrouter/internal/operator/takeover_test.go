package operator_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/operator"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/providertest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// untidy is a block that the original operator stored as it came out of the template.
const untidy = "\nsystem {\n  host-name \"a\"\n}\nsystem {\n  time-zone UTC\n}\n"

var migrated = providertest.Behaviour{Deletions: &vyos.Deletions{Paths: []string{"system conntrack modules ftp"}, Total: 1}}

// storeAsOriginal creates a config with the finalizer and status that the original operator would have left.
func (s scene) storeAsOriginal(config *v1.VRouterConfig, phase v1.Phase) *v1.VRouterConfig {
	s.Helper()
	config.Finalizers = []string{v1.FinalizerInherited}
	s.create(config)
	then := metav1.NewTime(time.Now().Add(-time.Hour))
	applied := metav1.Condition{Type: v1.ConditionApplied, Status: metav1.ConditionFalse, Reason: string(phase), ObservedGeneration: 1, LastTransitionTime: then}
	config.Status = v1.VRouterConfigStatus{Phase: phase, ExecStartedTime: &then}
	switch phase {
	case v1.PhaseApplied:
		applied.Status, config.Status.LastAppliedTime = metav1.ConditionTrue, &then
	case v1.PhaseFailed:
		config.Status.Message = "Commit failed"
	default:
		config.Status.ExecPID = 77
	}
	config.Status.ObservedGeneration, config.Status.Conditions = 1, []metav1.Condition{applied}
	testenv.Must(s, s.cluster.Client.Status().Update(s.Context(), config))
	return config
}

func awaitNoFinalizer[T client.Object](s scene, obj T) {
	s.Helper()
	testenv.Eventually(s, obj.GetName()+" has no finalizer", func() error {
		if err := testenv.Refresh(s, s.cluster, obj); err != nil || len(obj.GetFinalizers()) == 0 {
			return err
		}
		return fmt.Errorf("it has %v", obj.GetFinalizers())
	})
}

// testTakeOver stores each case before any operator runs.
func testTakeOver(s scene) {
	cases := map[string]func(scene){}
	for name, prepare := range map[string]func(scene) func(scene){
		"an applied config is left alone, then held": inheritedBinding,
		"a failure is not retried":                   inheritedFailure,
		"an unread result is applied with care":      inheritedApplying,
		"a reboot still brings an apply":             inheritedThenRebooted,
		"a deletion ends":                            inheritedTerminating,
	} {
		prepared := newScene(s.T, s.cluster, s.fleet)
		check := prepare(prepared)
		cases[name] = func(running scene) {
			running.namespace = prepared.namespace
			check(running)
		}
	}
	s.cluster.Run(s, operator.WithProvider(s.fleet.Open))
	for name, check := range cases {
		s.Run(name, func(t *testing.T) { check(scene{T: t, cluster: s.cluster, fleet: s.fleet}) })
	}
}

func inheritedBinding(s scene) func(scene) {
	_, router := s.router("a", migrated)
	template, binding := s.template("set a 'b'"), s.stagedBinding("a")
	template.Spec.Config, binding.Finalizers = untidy, []string{v1.FinalizerInherited}
	s.create(template, binding)
	config := s.configOf(binding, "a")
	config.Spec = v1.VRouterConfigSpec{TargetRef: v1.NameRef{Name: "a"}, Config: untidy, Commands: "set a 'b'"}
	config.Labels = map[string]string{v1.LabelBinding: "edge", v1.LabelTarget: "a"}
	testenv.Must(s, controllerutil.SetControllerReference(binding, config, s.cluster.Client.Scheme()))
	s.storeAsOriginal(config, v1.PhaseApplied)

	return func(s scene) {
		awaitNoFinalizer(s, binding)
		awaitNoFinalizer(s, config)
		s.awaitRolledOut(binding)
		s.cluster.AwaitEvent(s, config, v1.ReasonTakenOver)
		testenv.RequestPass(s, s.cluster, config)
		s.awaitApplied(config)
		s.wantGeneration(config, 1)
		s.wantApplies(router, 0)

		change := func(commands string) string {
			testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands = commands })
			s.awaitCommands(router, commands)
			s.awaitConfig(config, v1.PhasePending, v1.ReasonDeletionsHeld)
			return config.Status.Attempt.Digest
		}
		approve := func(digest string) {
			testenv.Edit(s, s.cluster, config, func() { metav1.SetMetaDataAnnotation(&config.ObjectMeta, v1.AnnotationApproveDeletions, digest) })
		}
		first := change("set a c")
		s.wantText(s.cluster.AwaitEvent(s, config, v1.ReasonDeletionsHeld).Note, "system conntrack modules ftp", v1.AnnotationApproveDeletions+"="+first)
		s.awaitRollout(binding, v1.ReasonRolloutInProgress, `1/1 targets updated; waiting for VRouterConfig "edge.a", which is held until a person acts`)

		second := change("set a d")
		approve(first)
		testenv.RequestPass(s, s.cluster, config)
		s.awaitConfig(config, v1.PhasePending, v1.ReasonDeletionsHeld)
		if got := config.Status.TakeOver; got == nil || !slices.Equal(got.Deletions, migrated.Deletions.Paths) {
			s.Errorf("with another spec approved, status.takeOver is %+v", got)
		}

		approve(second)
		s.awaitApplied(config)
		testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands = "set a e" })
		s.awaitCommands(router, "set a e")
		s.awaitApplied(config)
		if config.Status.TakeOver != nil {
			s.Errorf("after an apply, status.takeOver is %+v", config.Status.TakeOver)
		}
	}
}

func inheritedFailure(s scene) func(scene) {
	_, router := s.router("a", healthy)
	config := s.storeAsOriginal(s.config("old", "a"), v1.PhaseFailed)
	return func(s scene) {
		awaitNoFinalizer(s, config)
		s.awaitConfig(config, v1.PhaseFailed, v1.ReasonApplyInterrupted)
		s.wantText(config.Status.Message, "Commit failed")
		s.wantApplies(router, 0)
		testenv.RequestPass(s, s.cluster, config)
		s.awaitApplied(config)
	}
}

func inheritedApplying(s scene) func(scene) {
	s.router("a", migrated)
	config := s.storeAsOriginal(s.config("old", "a"), v1.PhaseApplying)
	return func(s scene) { s.awaitConfig(config, v1.PhasePending, v1.ReasonDeletionsHeld) }
}

func inheritedThenRebooted(s scene) func(scene) {
	target, router := s.router("a", healthy)
	config := s.storeAsOriginal(s.config("old", "a"), v1.PhaseApplied)
	return func(s scene) {
		awaitNoFinalizer(s, config)
		s.wantApplies(router, 0)
		router.Reboot()
		testenv.RequestPass(s, s.cluster, target)
		testenv.RequestPass(s, s.cluster, config)
		s.awaitApplied(config)
		if started := router.Started(); len(started) != 1 || !started[0].HoldDeletions {
			s.Errorf("the router ran %+v", started)
		}
	}
}

func inheritedTerminating(s scene) func(scene) {
	config := s.storeAsOriginal(s.config("old", "gone"), v1.PhaseApplied)
	testenv.Must(s, s.cluster.Client.Delete(s.Context(), config))
	return func(s scene) { testenv.AwaitGone(s, s.cluster, config) }
}
