//go:build e2e

package e2e

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// chassisPods lists the pods of both DaemonSets, as of one moment.
func chassisPods(ctx context.Context) ([]corev1.Pod, error) {
	var list corev1.PodList
	err := fleet.Target.List(ctx, &list, client.InNamespace(site.DemoNamespace), client.MatchingLabels{"app.kubernetes.io/name": "ovnchassis"})
	return slices.DeleteFunc(list.Items, func(pod corev1.Pod) bool { return pod.Labels["controller-revision-hash"] == "" }), err
}

// expectReplaced fails unless the roll replaces that many pods, and disturbs one node at a time.
func expectReplaced(t *testing.T, want int, roll func()) {
	t.Helper()
	before, err := chassisPods(t.Context())
	must(t, err)
	var watching sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	defer watching.Wait()
	defer stop()
	watching.Go(func() {
		for beenReady := map[string]bool{}; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
			now, err := chassisPods(ctx)
			if err != nil {
				continue
			}
			if disturbed := disturbedNodes(before, now, beenReady); len(disturbed) > 1 {
				t.Errorf("%s are disturbed at once", disturbed)
				return
			}
		}
	})
	roll()
	after, err := chassisPods(t.Context())
	must(t, err)
	if made := slices.DeleteFunc(after, func(pod corev1.Pod) bool { return holdsPod(before, pod) }); len(made) != want {
		t.Errorf("%d pods were replaced, not %d", len(made), want)
	}
}

func holdsPod(pods []corev1.Pod, wanted corev1.Pod) bool {
	return slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return pod.UID == wanted.UID })
}

// disturbedNodes have a pod missing, stopping, or new and not yet ready. beenReady remembers the new ones that were.
func disturbedNodes(before, now []corev1.Pod, beenReady map[string]bool) (nodes []string) {
	serving := map[string]int{}
	for _, pod := range now {
		beenReady[pod.Name] = beenReady[pod.Name] || holdsPod(before, pod) || rollout.PodReady(&pod)
		if beenReady[pod.Name] && pod.DeletionTimestamp.IsZero() {
			serving[pod.Spec.NodeName]++
		}
	}
	for _, node := range site.Target.Nodes() {
		if serving[node.Name()] < 2 {
			nodes = append(nodes, node.Name())
		}
	}
	return nodes
}

// restartChassis starts a roll that leaves nothing to undo.
func restartChassis(t *testing.T, daemonSets ...string) {
	t.Helper()
	awaitSettled(t, demo.OVN)
	command := []string{"rollout", "restart"}
	for _, suffix := range daemonSets {
		command = append(command, "daemonset/"+demo.OVN+"-"+suffix)
	}
	inCluster(t, site.Target, command...)
	awaitRollout(t, "RolloutRunning")
}

func requireFlowsRestored(t *testing.T, node site.Node) {
	t.Helper()
	pod := inCluster(t, site.Target, "get", "pods", "--selector=app.kubernetes.io/component=ovs", "--field-selector=spec.nodeName="+node.Name(), "--output=name")
	if log := inCluster(t, site.Target, "logs", strings.TrimSpace(pod)); !regexp.MustCompile(`restored \d\d+ flows of br-int`).MatchString(log) {
		t.Errorf("the log of %s:\n%s", node.Name(), log)
	}
}

func TestChassisRollNodeByNode(t *testing.T) {
	nodes := site.Target.Nodes()
	scenario(t, step{"each node gets its flows back", func(t *testing.T) {
		ping(t, nodes[0], nodes[1])
		t.Log(whilePinging(t, func() {
			expectReplaced(t, 2*len(nodes), func() {
				restartChassis(t, "ovn-controller", "ovs")
				awaitSettled(t, demo.OVN)
			})
		}))
		for _, node := range nodes {
			requireFlowsRestored(t, node)
		}
		ping(t, nodes[0], nodes[1])
	}})
}

func awaitRollout(t *testing.T, reason string) *ovnv1alpha1.OVNChassis {
	t.Helper()
	return awaitCondition[*ovnv1alpha1.OVNChassis](t, demo.OVN, "RolloutReady", reason)
}
