package cli_test

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

const rolloutSite = `{apiVersion: vrouter.kojuro.date/v1, kind: VRouterTemplate, metadata: {namespace: rollout, name: base}, spec: {commands: "set system host-name {{ .host }}"}}
---
{apiVersion: vrouter.kojuro.date/v1, kind: VRouterParams, metadata: {namespace: rollout, name: site}, spec: {params: {host: one}}}
---
{apiVersion: vrouter.kojuro.date/v1, kind: VRouterTarget, metadata: {namespace: rollout, name: a}, spec: {provider: {kubevirt: {name: a}}}}
---
{apiVersion: vrouter.kojuro.date/v1, kind: VRouterBinding, metadata: {namespace: rollout, name: edge},
 spec: {templateRefs: [{name: base}], paramsRefs: [{name: site}], targetRefs: [{name: a}]}}`

func drift(config *v1.VRouterConfig) {
	meta.SetStatusCondition(&config.Status.Conditions, metav1.Condition{Type: v1.ConditionDrifted, Status: metav1.ConditionTrue, Reason: v1.ReasonDriftDetected})
}

func (f fleet) testRollout(t *testing.T) {
	const line = "rollout status -n rollout edge"
	f.create(t, rolloutSite)
	named := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: "rollout", Name: name} }
	binding, params, config := &v1.VRouterBinding{ObjectMeta: named("edge")}, &v1.VRouterParams{ObjectMeta: named("site")}, &v1.VRouterConfig{ObjectMeta: named("edge.a")}
	tell := func(flag, reason string, counts v1.RouterCounts) {
		counts.Total = 1
		report(t, f, binding, api.ConditionReady, flag, reason, func() { binding.Status.Routers = &counts })
	}
	setParams := func(text string) {
		testenv.Edit(t, f.Cluster, params, func() { params.Spec.Params.Raw = []byte(text) })
	}
	write := func(host string) {
		testenv.Edit(t, f.Cluster, config, func() { config.Spec.Commands = "set system host-name '" + host + "'" })
	}
	waits := func(words string) {
		t.Helper()
		if got := f.ok(t, line+" --watch=false"); !strings.HasPrefix(got, "Waiting") || !strings.Contains(got, words) {
			t.Errorf("want it to wait with %q, got %q", words, got)
		}
	}

	command := f.start(line)
	command.says(t, "has not reported")
	tell(api.ConditionReconciling, v1.ReasonRolloutInProgress, v1.RouterCounts{Pending: 1})
	command.says(t, "About RolloutInProgress")
	config.Spec = v1.VRouterConfigSpec{TargetRef: v1.NameRef{Name: "a"}, Commands: "set system host-name one\n"}
	testenv.Must(t, controllerutil.SetControllerReference(binding, config, f.Client.Scheme()))
	testenv.Must(t, f.Client.Create(t.Context(), config))
	tell("", v1.ReasonReconcileSucceeded, v1.RouterCounts{Pending: 1})
	command.says(t, "yet to apply")
	f.reportConfig(t, config, "", v1.ReasonApplied)
	tell("", v1.ReasonReconcileSucceeded, v1.RouterCounts{Applied: 1})
	command.ends(t, 0, "successfully rolled out")
	testenv.Golden(t, "rollout.txt", []byte(command.text()))
	testenv.Golden(t, "rollout.json", []byte(f.ok(t, "rollout status -n rollout vrb/edge -o json")))

	// Drift undoes no rollout.
	report(t, f, config, v1.ConditionApplied, "", v1.ReasonApplied, func() { drift(config) })
	tell("", v1.ReasonReconcileSucceeded, v1.RouterCounts{Applied: 1, Drifted: 1})
	f.start(line).ends(t, 0, "successfully rolled out (1/1 routers applied, 1 drifted)")

	// Through each of these, the binding's status still says that all is applied.
	setParams(`{"host":"two"}`)
	waits("does not show the latest change, for a")
	if got := f.run(line + " --timeout 1s"); got.exit != 1 || got.err != "error: timed out waiting for the condition\n" {
		t.Errorf("%+v", got)
	}
	write("two")
	waits("does not show the latest change, for a")
	f.reportConfig(t, config, api.ConditionStalled, v1.ReasonConfigRejected)
	waits("does not show the latest change")

	tell(api.ConditionStalled, v1.ReasonRolloutHalted, v1.RouterCounts{Failed: 1})
	f.start(line).ends(t, 1, "failed (0/1 routers applied, 1 failed):\n  vrouterconfig/edge.a: Stalled (ConfigRejected)")
	tell("", v1.ReasonReconcileSucceeded, v1.RouterCounts{Failed: 1})
	f.start(line).ends(t, 1, "the rollout of vrouterbinding/edge has failed")

	// Nor does a failure count once a retry or a fix is on its way.
	f.ok(t, "reconcile -n rollout vrb/edge")
	waits("has not answered")
	tell(api.ConditionStalled, v1.ReasonRolloutHalted, v1.RouterCounts{Failed: 1})
	setParams(`{"host":"three"}`)
	waits("It still says: About RolloutHalted")

	setParams(`{}`)
	f.start(line).ends(t, 1, `target "a": template "base"`)

	// Only the operator knows of a Secret that is missing. That counts until the template drops it.
	template := &v1.VRouterTemplate{ObjectMeta: named("base")}
	testenv.Edit(t, f.Cluster, template, func() { template.Spec.Commands = `set system host-name {{ secret "names" "a" }}` })
	report(t, f, binding, api.ConditionReady, api.ConditionStalled, v1.ReasonSecretUnavailable, func() {
		meta.FindStatusCondition(binding.Status.Conditions, api.ConditionReady).Message = `there is no Secret "names"`
	})
	f.start(line).ends(t, 1, `there is no Secret "names"`)
	testenv.Edit(t, f.Cluster, template, func() { template.Spec.Commands = "set system host-name four" })
	waits("does not show the latest change")

	for stage, status := range map[string]v1.RolloutStatus{
		"; canary: a)":   {LastUpdatedTarget: "a", Canary: &v1.CanaryStatus{Targets: []string{"a"}}},
		"; batch: b, c)": {Batch: []string{"b", "c"}, Canary: &v1.CanaryStatus{Targets: []string{"a"}, Passed: true}},
	} {
		report(t, f, binding, api.ConditionReady, api.ConditionReconciling, v1.ReasonRolloutInProgress, func() {
			binding.Status.Routers, binding.Status.Rollout = &v1.RouterCounts{Total: 3, Pending: 3}, &status
		})
		waits(stage)
	}

	testenv.Edit(t, f.Cluster, binding, func() { binding.Spec.DryRun = true })
	tell(api.ConditionStalled, v1.ReasonReconcileError, v1.RouterCounts{Failed: 1})
	waits("spec.dryRun")

	f.ok(t, "suspend -n rollout vrb/edge")
	command = f.start(line)
	command.says(t, "spec.suspend")
	testenv.Must(t, f.Client.Delete(t.Context(), binding))
	command.ends(t, 1, `"edge" has been deleted`)
	wantFailure(t, f.run(line), `"edge" not found`)
}
