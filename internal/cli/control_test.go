package cli_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func (f fleet) testSuspend(t *testing.T) {
	for _, name := range []string{"network ovncentrals/ovn", "network OVNChassis/ovn", "network vrb/edge", "network vrc/edge.edge-1", "other vrd/agents", "restores ovnrestores/running"} {
		namespace, ref, _ := strings.Cut(name, " ")
		refs, err := kinds.Parse(kinds.All(), []string{ref})
		testenv.Must(t, err)
		f.ok(t, "resume -n "+name)
		for _, step := range []struct {
			verb, says string
			suspended  bool
		}{{"suspend", "suspended", true}, {"suspend", "unchanged", true}, {"resume", "resumed", false}} {
			got, obj := f.ok(t, step.verb+" -n "+name), refs[0].Kind.New()
			testenv.Must(t, f.Client.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: refs[0].Name}, obj))
			if got != fmt.Sprintln(refs[0], step.says) || obj.(api.Suspendable).Suspended() != step.suspended {
				t.Errorf("%s %s said %q and left %+v", step.verb, ref, got, obj)
			}
		}
	}
	got := f.run("suspend -n network vrouterbindings.vrouter.kojuro.date absent edge -o yaml")
	if got.exit != 1 || !strings.Contains(got.err, `"absent" not found`) {
		t.Errorf("%+v", got)
	}
	testenv.Golden(t, "suspend.yaml", []byte(got.out))
	wantFailure(t, f.run("reconcile -n network vrb/edge"), "is suspended: resume it first")
}

// report writes a status as a pass over the present spec would, with the echo of a request.
func report[T kinds.Object](t *testing.T, f fleet, obj T, summary, flag, reason string, more func()) {
	t.Helper()
	testenv.Must(t, testenv.Refresh(t, f.Cluster, obj))
	status := obj.CommonStatus()
	*status = api.Status{ObservedGeneration: obj.GetGeneration(), LastHandledReconcileAt: obj.GetAnnotations()[api.AnnotationReconcileNow]}
	condition := metav1.Condition{Type: summary, Status: metav1.ConditionTrue, Reason: reason, Message: "About " + reason, ObservedGeneration: obj.GetGeneration()}
	if flag != "" {
		raised := condition
		raised.Type, condition.Status = flag, metav1.ConditionFalse
		meta.SetStatusCondition(&status.Conditions, raised)
	}
	meta.SetStatusCondition(&status.Conditions, condition)
	more()
	testenv.Must(t, f.Client.Status().Update(t.Context(), obj))
}

var phases = map[string]v1.Phase{"": v1.PhaseApplied, api.ConditionReconciling: v1.PhaseApplying, api.ConditionStalled: v1.PhaseFailed}

func (f fleet) reportConfig(t *testing.T, config *v1.VRouterConfig, flag, reason string) {
	t.Helper()
	report(t, f, config, v1.ConditionApplied, flag, reason, func() { config.Status.Phase = phases[flag] })
}

func (f fleet) testReconcile(t *testing.T) {
	const line = "reconcile -n network vrc/edge.edge-2"
	config := &v1.VRouterConfig{ObjectMeta: metav1.ObjectMeta{Namespace: "network", Name: "edge.edge-2"}}
	ask := func() *running {
		testenv.Must(t, testenv.Refresh(t, f.Cluster, config))
		before, command := config.Annotations[api.AnnotationReconcileNow], f.start(line+" --wait")
		testenv.Eventually(t, "a new request", func() error {
			if err := testenv.Refresh(t, f.Cluster, config); err != nil || config.Annotations[api.AnnotationReconcileNow] != before {
				return err
			}
			return errors.New("there is none")
		})
		return command
	}

	// The config is Applied, but that is no answer to the request.
	if got := f.run(line + " --wait --timeout 1s"); got.exit != 1 || !strings.Contains(got.err, "timed out") || !strings.Contains(got.out, "has not answered") {
		t.Errorf("%+v", got)
	}

	command := ask()
	f.reportConfig(t, config, api.ConditionReconciling, v1.ReasonApplying)
	f.reportConfig(t, config, api.ConditionStalled, v1.ReasonCommitFailed)
	command.ends(t, 1, "vrouterconfig/edge.edge-2: Stalled (CommitFailed)\n  About CommitFailed\n  → Fix what the router names")

	command = ask()
	if got := f.ok(t, line); got != "vrouterconfig/edge.edge-2 asked to reconcile\n" {
		t.Error(got)
	}
	f.reportConfig(t, config, "", v1.ReasonApplied)
	command.ends(t, 0, "vrouterconfig/edge.edge-2: Ready\n")

	command = ask()
	testenv.Edit(t, f.Cluster, config, func() { config.Annotations = nil })
	command.ends(t, 1, "the request was removed")

	f.ok(t, "reconcile -n other pxc/pve vrt/stopped ovncentral/lost")
}

func (f fleet) testPodChoice(t *testing.T) {
	pod := func(name, central, cid, state, ready string) {
		f.create(t, fmt.Sprintf(`{apiVersion: v1, kind: Pod,
			metadata: {namespace: network, name: %s,
				labels: {app.kubernetes.io/name: ovncentral, app.kubernetes.io/instance: %s, app.kubernetes.io/component: northd}},
			spec: {containers: [{name: northd, image: ovn, env: [{name: OVN_NB_DB, value: "cid:%s,ssl:192.0.2.1:6641"}]}]},
			status: {containerStatuses: [{name: northd, state: {%s: {}}}], conditions: [{type: Ready, status: "%s"}]}}`, name, central, cid, state, ready))
	}
	const line = "nbctl -n network ovn -- show"
	pod("a-neighbour", "other", "c1d", "running", "True")
	pod("b-crashing", "ovn", "c1d", "waiting", "False")
	wantFailure(t, f.run(line), "has no running northd pod")
	pod("c-namesake", "ovn", "bad", "running", "True")
	wantFailure(t, f.run(line), "serve another database")
	// With no kubelet, the API server's refusal shows how far the call came.
	pod("d-unready", "ovn", "c1d", "running", "False")
	wantFailure(t, f.run(line), "pod d-unready does not have a host assigned")
	pod("e-ready", "ovn", "c1d", "running", "True")
	wantFailure(t, f.run(line), `running ovn-nbctl in pod "e-ready"`)

	wantFailure(t, f.run("sbctl -n network ovn --clusters-namespace absent -- show"), "Reach it with --target-context")
	wantFailure(t, f.run("sbctl -n network ovn --clusters-namespace absent --target-context envtest -- show"), `running ovn-sbctl in pod "e-ready"`)
}
