//go:build e2e

package e2e

import (
	"context"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/tests/lab"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// killLeader gives the operator no chance to release its lease, and returns its pod from before.
func killLeader(t *testing.T, operator string) *corev1.Pod {
	t.Helper()
	pod := leaderPod(t, operator)
	must(t, signalPod(t.Context(), pod, "SIGKILL"))
	return pod
}

func leaderPod(t *testing.T, operator string) *corev1.Pod {
	t.Helper()
	var pod corev1.Pod
	must(t, fleet.Management.Get(t.Context(), client.ObjectKey{Namespace: lab.SystemNamespace, Name: leaderOf(t, operator)}, &pod))
	return &pod
}

func TestLeaderHandsOverInMidRollout(t *testing.T) {
	const nameServer = "192.0.2.77"
	binding := &vrouterv1.VRouterBinding{ObjectMeta: inDemo(site.RouterA.Binding)}
	patch := func(ctx context.Context, spec string) {
		must(t, fleet.Management.Patch(ctx, binding, client.RawPatch(client.Merge.Type(), []byte(`{"spec":`+spec+`}`))))
	}
	defer patch(context.WithoutCancel(t.Context()), `{"rollout":null,"params":null}`)

	scenario(t, step{"each router gets one attempt, in its turn", func(t *testing.T) {
		first, second := newTrial(t, site.RouterA), newTrial(t, site.RouterB)
		// A second apply of the same config would be no commit, so this counts the routers' own records.
		attempts := func(r *trial) []string { return strings.Fields(r.run("ls", "/run/switchyard/attempts")) }
		before := slices.Concat(attempts(first), attempts(second))
		expectAttempts := func(r *trial, want int) {
			t.Helper()
			if fresh := slices.DeleteFunc(attempts(r), func(id string) bool { return slices.Contains(before, id) }); len(fresh) != want {
				t.Fatalf("%s has had the attempts %q, not %d", r.router.Name, fresh, want)
			}
		}

		release := first.holdCommitOf(func() {
			patch(t.Context(), `{"rollout":{"mode":"WaitForApplied"},"params":{"nameServers":["`+nameServer+`"]}}`)
		})
		killed := killLeader(t, "vrouter-operator")
		must(t, fleet.Management.Delete(t.Context(), killed))
		requestPass[*vrouterv1.VRouterBinding](t, binding.Name)
		if leaderOf(t, "vrouter-operator") == killed.Name {
			t.Fatalf("%s still leads", killed.Name)
		}
		expectAttempts(second, 0)

		release()
		awaitCondition[*vrouterv1.VRouterBinding](t, binding.Name, api.ConditionReady, vrouterv1.ReasonReconcileSucceeded)
		for _, r := range []*trial{first, second} {
			awaitRunning(t, r.router, nameServer)
			r.expectCommits(1)
			expectAttempts(r, 1)
		}
	}})
}
