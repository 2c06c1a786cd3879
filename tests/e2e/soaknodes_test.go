//go:build e2e && soak

package e2e

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

func TestSoakDeletedNodeIsDeregistered(t *testing.T) {
	gone := site.Target.Nodes()[2]
	var id string
	scenario(t,
		step{"it loses its Chassis row and its entry", func(t *testing.T) {
			id = awaitRecord(t, demo.OVN, gone, isHeld).SystemID
			node := &corev1.Node{}
			must(t, fleet.Target.Get(t.Context(), client.ObjectKey{Name: gone.Name()}, node))
			again := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: node.Name, Labels: node.Labels, Annotations: node.Annotations}, Spec: node.Spec}
			must(t, fleet.Target.Delete(t.Context(), node))
			// A kubelet registers only when it starts.
			defer func() { must(t, fleet.Target.Create(t.Context(), again)) }()
			awaitDeregistered(t, demo.OVN, gone, id)
		}},
		step{"it comes back as itself", func(t *testing.T) {
			awaitChassisColumn(t, gone, "name", id)
			awaitSettled(t, demo.OVN)
		}},
	)
}

func TestSoakChassisChangeWithAMemberDown(t *testing.T) {
	nodes := site.Target.Nodes()
	dropped := nodes[2]
	signal := func(t *testing.T, name string) {
		inCluster(t, site.Target, "exec", demo.OVN+"-sb-0", "--", "bash", "-c", `kill -s "$0" "$(</run/ovn/ovsdb-server.pid)"`, name)
	}
	defer removeSpareBridge(t)
	scenario(t, step{"mappings change, and a dropped node loses its row and entry and comes back as itself", func(t *testing.T) {
		id := awaitRecord(t, demo.OVN, dropped, isHeld).SystemID
		signal(t, "STOP")
		defer signal(t, "CONT")
		awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "SouthboundReady", "StatefulSetProgressing")

		labelNode(t, dropped, chassisLabel, false)
		defer labelNode(t, dropped, chassisLabel, true)
		mapSpareBridge(t, "first")
		awaitSpareBridge(t, "first", nodes[:2]...)
		awaitDeregistered(t, demo.OVN, dropped, id)

		labelNode(t, dropped, chassisLabel, true)
		awaitChassisColumn(t, dropped, "name", id)
	}})
}
