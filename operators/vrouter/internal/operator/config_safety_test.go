package operator_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/operator"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/providertest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

func TestConfigSafety(t *testing.T) {
	t.Parallel()
	cluster, fleet := startCluster(t), &providertest.Fleet{}
	cluster.Run(t, operator.WithProvider(fleet.Open))
	runScenes(t, cluster, fleet, map[string]func(scene){
		"a dry run answers, and an apply records": testConfigDryRun,
		"a question that is left behind expires":  testQuestionExpires,
		"a reverted change is not tried again":    testConfigChecks,
		"drift is reported, corrected or ignored": testConfigDrift,
		"Merge configs share a router":            testMergeConfigs,
		"a clean-up can be given up":              testFailedCleanUp,
		"a secret is filled in on the way":        testConfigSecret,
	})
}

func testConfigDryRun(s scene) {
	diff := []string{"+ system host-name direct"}
	_, router := s.router("a", providertest.Behaviour{Diff: diff, Rejected: []string{"commands line 1: no"}})
	config := s.config("direct", "a")
	config.Spec.DryRun = true
	s.create(config)
	testenv.AwaitCondition(s, s.cluster, config, v1.ConditionPreviewed, metav1.ConditionTrue, v1.ReasonDryRun)
	if status := config.Status; !slices.Equal(status.Preview.Diff.Lines, diff) || len(status.Preview.Rejected) != 1 ||
		status.LastAppliedTime != nil || status.LastChange != nil || !router.Started()[0].DryRun {
		s.Errorf("the status is %+v", status)
	}

	testenv.Edit(s, s.cluster, config, func() { config.Spec.DryRun = false })
	s.awaitApplied(config)
	s.wantApplies(router, 2)
	if status := config.Status; status.Preview != nil || meta.FindStatusCondition(status.Conditions, v1.ConditionPreviewed) != nil ||
		!slices.Equal(status.LastChange.Lines, diff) || status.LastChange.Generation != 2 {
		s.Errorf("the status is %+v", status)
	}
}

func testQuestionExpires(s scene) {
	_, router, applied := s.direct(providertest.Behaviour{Config: "system {\n}\n"})
	s.awaitApplied(applied)
	question := &v1.VRouterConfig{ObjectMeta: s.meta("question"), Spec: v1.VRouterConfigSpec{TargetRef: v1.NameRef{Name: "a"}, DryRun: true, Import: true}}
	s.create(question)
	testenv.AwaitCondition(s, s.cluster, question, v1.ConditionPreviewed, metav1.ConditionTrue, v1.ReasonDryRun)
	s.wantText(question.Status.Preview.Config, "system {")
	testenv.RequestPass(s, s.cluster, question)
	testenv.AwaitCondition(s, s.cluster, question, v1.ConditionPreviewed, metav1.ConditionTrue, v1.ReasonDryRun)
	// It can raise no alert.
	testenv.AwaitGauges(s, "vrouter_operator_false_condition", map[string]string{"namespace": s.namespace, "name": question.Name})

	for _, config := range []*v1.VRouterConfig{applied, question} {
		testenv.Edit(s, s.cluster, config, func() {
			metav1.SetMetaDataAnnotation(&config.ObjectMeta, v1.AnnotationExpiresAt, time.Now().Add(time.Second).Format(time.RFC3339))
		})
	}
	testenv.RequestPass(s, s.cluster, applied)
	testenv.AwaitGone(s, s.cluster, question)
	testenv.RequestPass(s, s.cluster, applied)
	s.wantApplies(router, 3)
}

func testConfigChecks(s scene) {
	target, router, config := s.direct(providertest.Behaviour{FailChecks: true})
	s.awaitApplied(config)
	testenv.Edit(s, s.cluster, config, func() { config.Spec.Checks = "ping 192.0.2.1" })
	s.awaitConfig(config, v1.PhaseFailed, v1.ReasonReverted)
	s.wantText(s.cluster.AwaitEvent(s, config, v1.ReasonReverted).Note, "ping 192.0.2.1")
	router.Behave(healthy)
	router.Reboot()
	testenv.RequestPass(s, s.cluster, target)
	testenv.Edit(s, s.cluster, config, func() { config.Spec.Drift.Policy = v1.DriftCorrect })
	s.awaitConfig(config, v1.PhaseFailed, v1.ReasonReverted)
	s.wantApplies(router, 2)

	testenv.RequestPass(s, s.cluster, config)
	s.awaitApplied(config)
	if verify := router.Started()[2].Verify; verify != (vyos.Verify{Timeout: time.Minute, StableFor: 5 * time.Second, ConfirmTimeout: 2 * time.Minute}) {
		s.Errorf("the router got the times %+v", verify)
	}
}

func testConfigDrift(s scene) {
	_, router, config := s.direct(healthy)
	testenv.AwaitCondition(s, s.cluster, config, v1.ConditionDrifted, metav1.ConditionFalse, v1.ReasonInSync)
	router.EditByHand("+ service ssh")
	testenv.Edit(s, s.cluster, config, func() { config.Spec.Drift.Interval = &metav1.Duration{Duration: 5 * time.Second} })
	testenv.AwaitCondition(s, s.cluster, config, v1.ConditionDrifted, metav1.ConditionTrue, v1.ReasonDriftDetected)
	s.wantText(s.cluster.AwaitEvent(s, config, v1.ReasonDriftDetected).Note, "+ service ssh")
	s.awaitApplied(config)
	s.wantApplies(router, 1)

	testenv.Edit(s, s.cluster, config, func() { config.Spec.Drift.Policy = v1.DriftCorrect })
	testenv.AwaitCondition(s, s.cluster, config, v1.ConditionDrifted, metav1.ConditionFalse, v1.ReasonInSync)
	s.cluster.AwaitEvent(s, config, v1.ReasonDriftCorrected)
	s.wantApplies(router, 2)

	testenv.Edit(s, s.cluster, config, func() { config.Spec.Drift.Policy = v1.DriftIgnore })
	s.awaitApplied(config)
	comparisons := router.Comparisons()
	testenv.RequestPass(s, s.cluster, config)
	if router.Comparisons() != comparisons || meta.FindStatusCondition(config.Status.Conditions, v1.ConditionDrifted) != nil {
		s.Errorf("drift is not ignored: %+v", config.Status)
	}
}

func (s scene) merged(name string, policy v1.DeletionPolicy) *v1.VRouterConfig {
	config := s.config(name, "a")
	config.Spec.Mode, config.Spec.DeletionPolicy = v1.ModeMerge, policy
	s.create(config)
	return config
}

func testMergeConfigs(s scene) {
	_, router := s.router("a", healthy)
	first := s.merged("first", v1.DeletionPolicyDelete)
	s.awaitApplied(first)
	second := s.merged("second", v1.DeletionPolicyRetain)
	s.awaitConfig(second, v1.PhasePending, v1.ReasonTargetConflict)
	s.wantText(second.Status.Message, "system host-name")
	testenv.Edit(s, s.cluster, second, func() { second.Spec.Config, second.Spec.Commands = "", "set system name-server 192.0.2.1" })
	s.awaitApplied(second)

	for _, config := range []*v1.VRouterConfig{first, second} {
		testenv.Must(s, s.cluster.Client.Delete(s.Context(), config))
		testenv.AwaitGone(s, s.cluster, config)
	}
	s.wantApplies(router, 3)
	if last := router.Started()[2]; !last.Merge || last.Owner != vyos.Owner(first.UID) || len(last.Change.Block) > 0 ||
		!slices.Equal(last.Peers, []vyos.Owner{vyos.Owner(second.UID)}) {
		s.Errorf("the clean-up is %+v", last)
	}
}

func testFailedCleanUp(s scene) {
	_, router := s.router("a", healthy)
	config := s.merged("first", v1.DeletionPolicyDelete)
	s.awaitApplied(config)
	router.Behave(providertest.Behaviour{Result: vyos.Result{State: vyos.Restored}})
	testenv.Must(s, s.cluster.Client.Delete(s.Context(), config))
	s.wantText(s.cluster.AwaitEvent(s, config, v1.ReasonCommitFailed).Note, api.AnnotationAbandonChildren)
	testenv.Edit(s, s.cluster, config, func() { metav1.SetMetaDataAnnotation(&config.ObjectMeta, api.AnnotationAbandonChildren, "true") })
	testenv.AwaitGone(s, s.cluster, config)
	s.wantApplies(router, 2)
}

func testConfigSecret(s scene) {
	_, router := s.router("a", providertest.Behaviour{Diff: []string{"+ a hush-1"}})
	secret := &corev1.Secret{ObjectMeta: s.meta("s"), StringData: map[string]string{"k": "hush-1\n"}}
	config := s.config("direct", "a")
	config.Spec.Commands = "set a <secret:s/k>"
	s.create(secret, config)
	s.awaitConfig(config, v1.PhasePending, v1.ReasonSecretUnavailable)
	s.wantText(config.Status.Message, v1.LabelTemplateSecret)
	s.wantApplies(router, 0)

	testenv.Edit(s, s.cluster, secret, func() { secret.Labels = map[string]string{v1.LabelTemplateSecret: "true"} })
	s.awaitCommands(router, "set a hush-1")
	s.awaitApplied(config)
	if status := fmt.Sprint(config.Status.LastChange, config.Status.Conditions); strings.Contains(status, "hush") {
		s.Error("the status holds the secret:", status)
	}
	testenv.Edit(s, s.cluster, secret, func() { secret.Data["k"] = []byte("hush-2") })
	s.awaitCommands(router, "set a hush-2")
}
