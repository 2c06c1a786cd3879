//go:build e2e

package e2e

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

func TestNodeMovesBetweenChassis(t *testing.T) {
	const name, label = "second", "example.test/second"
	nodes := site.Target.Nodes()
	moved := nodes[2]
	var row string
	// The row's own UUID shows that it was never deleted.
	arrivesAt := func(t *testing.T, from, to string) {
		awaitRecord(t, to, moved, isHeld)
		awaitRecord(t, from, moved, isUnlisted)
		awaitSettled(t, to)
		awaitChassisColumn(t, moved, "_uuid", row)
		ping(t, moved, nodes[0])
	}
	defer func() {
		second := &ovnv1alpha1.OVNChassis{ObjectMeta: inDemo(name)}
		must(t, client.IgnoreNotFound(fleet.Management.Delete(t.Context(), second)))
		awaitGone(t, fleet.Management, second)
		labelNode(t, moved, label, false)
		labelNode(t, moved, chassisLabel, true)
	}()
	scenario(t,
		step{"a node that two select stays with the first", func(t *testing.T) {
			second := copyOfChassis(t, name)
			second.Spec.NodeSelector = map[string]string{label: "true"}
			row = awaitChassisColumn(t, moved, "_uuid", "")
			labelNode(t, moved, label, true)
			must(t, fleet.Management.Create(t.Context(), second))
			awaitCondition[*ovnv1alpha1.OVNChassis](t, name, "NodesReady", "NodeConflict")
			ping(t, moved, nodes[0])
		}},
		step{"the second takes it over with its Chassis row", func(t *testing.T) {
			labelNode(t, moved, chassisLabel, false)
			arrivesAt(t, demo.OVN, name)
		}},
		step{"and hands it back", func(t *testing.T) {
			labelNode(t, moved, chassisLabel, true)
			labelNode(t, moved, label, false)
			arrivesAt(t, name, demo.OVN)
		}},
	)
}
