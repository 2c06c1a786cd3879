//go:build e2e && soak

package e2e

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

func awaitRolloutMessage(t *testing.T, text string) {
	t.Helper()
	await(t, "the rollout to say "+text, func(context.Context) error {
		if said := meta.FindStatusCondition(awaitRollout(t, "RolloutWaiting").Status.Conditions, "RolloutReady").Message; !strings.Contains(said, text) {
			return fmt.Errorf("it says %s", said)
		}
		return nil
	})
}

func TestSoakChassisImage(t *testing.T) {
	set := func(t *testing.T, image *api.Image) {
		editChassis(t, demo.OVN, func(spec *ovnv1alpha1.OVNChassisSpec) { spec.Image = image })
	}
	defer set(t, nil)
	scenario(t,
		soak("one that does not exist costs one ovn-controller", func(t *testing.T) {
			expectReplaced(t, 1, func() {
				set(t, &api.Image{Repository: "lab.invalid/absent", Tag: "1", PullPolicy: "Never"})
				awaitRollout(t, "RolloutRunning")
				time.Sleep(20 * time.Second)
				set(t, nil)
				awaitSettled(t, demo.OVN)
			})
		}),
		soak("a new one reaches every node, though the operator is killed", func(t *testing.T) {
			image := secondImage(t)
			expectReplaced(t, 2*len(site.Target.Nodes()), func() {
				set(t, image)
				awaitRollout(t, "RolloutRunning")
				must(t, fleet.Management.Delete(t.Context(), killLeader(t, "ovn-operator")))
				if installed := awaitSettled(t, demo.OVN).Status.InstalledImage; installed != image.Reference() {
					t.Errorf("%s is installed", installed)
				}
			})
		}),
	)
}

func TestSoakSouthboundLostInARoll(t *testing.T) {
	nodes, lost := site.Target.Nodes(), []string{demo.OVN + "-sb-0", demo.OVN + "-sb-1"}
	scenario(t, soak("the roll waits, and a node that restarts meanwhile forwards again", func(t *testing.T) {
		defer awaitSettled(t, demo.OVN)
		restartChassis(t, "ovs")
		crash(t, `mv "$0" elsewhere`, lost...)
		defer whileSuspended(t, lost, func(member string) { inVolume(t, member, `mv elsewhere "$0"`) })
		awaitRolloutMessage(t, "the Southbound database")
		inCluster(t, site.Target, "wait", "--for=jsonpath={.status.numberReady}=0", "--timeout=3m", "daemonset/"+demo.OVN+"-ovn-controller")
		expectReplaced(t, 0, func() { requestPass[*ovnv1alpha1.OVNChassis](t, demo.OVN) })
		if state := awaitRollout(t, "RolloutWaiting").Status.Rollout; state.OutdatedNodes == 0 {
			t.Errorf("the roll has ended without the Southbound: %+v", state)
		}

		inCluster(t, site.Target, "delete", "pods", "--selector=app.kubernetes.io/component=ovs", "--field-selector=spec.nodeName="+nodes[1].Name())
		awaitReply(t, nodes[0], demo.WorkloadAddress(nodes[1]))
		requireFlowsRestored(t, nodes[1])
	}))
}

func TestSoakTaintedNodeKeepsItsPods(t *testing.T) {
	tainted := site.Target.Nodes()[0].Name()
	scenario(t, soak("it is named, and restarts once the taint has gone", func(t *testing.T) {
		inCluster(t, site.Target, "taint", "node", tainted, "example.test/reserved:NoSchedule")
		defer awaitSettled(t, demo.OVN)
		defer inCluster(t, site.Target, "taint", "node", tainted, "example.test/reserved-")
		expectReplaced(t, 2, func() {
			restartChassis(t, "ovn-controller")
			awaitRolloutMessage(t, "1 nodes have a pod of an earlier spec; skipped while a taint would keep new pods away: "+tainted)
		})
	}))
}
