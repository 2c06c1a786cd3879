package operator

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
)

const foreignID = "33333333-3333-4333-8333-333333333333"

func isApplied(record nodes.Record) bool { return isListed(record) && !record.ConfigPending }

func testChangedValues(t *testing.T, w *world) {
	s := w.remote(t, "values")
	_, chassis := s.readyChassis("values-dead", "values-failing", "values-well")
	expect(s, chassis, "MaintenanceReady", yes, "MaintenanceIdle", "No node has maintenance outstanding")
	before := s.awaitNode(chassis, "values-well", isApplied)
	s.requireNoJob(nodes.Apply, "values-well")

	s.setNodeReady(nodeNamed("values-dead"), corev1.ConditionUnknown)
	testenv.Edit(t, w.management, chassis, func() {
		chassis.Spec.BridgeMappings = []v1alpha1.OVNBridgeMapping{{PhysicalNetwork: "public", Bridge: "br-ex"}}
	})
	expect(s, chassis, "MaintenanceReady", yes, "MaintenanceDeferred", "ovn-controller to run on values-dead")
	s.endJob(s.job(nodes.Apply, "values-failing"), "no such bridge")
	expect(s, chassis, "MaintenanceReady", no, "MaintenanceJobFailed",
		"The apply Job "+jobName(nodes.Apply, "values-failing")+" for node values-failing failed; inspect its pod logs")
	expect(s, chassis, "Stalled", yes, "MaintenanceJobFailed", "no such bridge")
	s.endJob(s.job(nodes.Apply, "values-well", "BRIDGE_MAPPINGS", "public:br-ex"), "")
	s.awaitNode(chassis, "values-well", func(r nodes.Record) bool { return isApplied(r) && r.ConfigHash != before.ConfigHash })
	s.requireNoJob(nodes.Apply, "values-dead")
	w.management.AwaitEvent(t, chassis, "ChassisMaintenanceJobFailed")
	warnings := slices.DeleteFunc(w.management.Events(t, chassis), func(e eventsv1.Event) bool { return e.Reason != "ChassisMaintenanceJobFailed" })
	equal(t, "one warning, sent once", len(warnings) == 1 && warnings[0].Series == nil, true)

	s.setNodeReady(nodeNamed("values-dead"), corev1.ConditionTrue)
	testenv.RequestPass(t, w.management, chassis)
	expect(s, chassis, "MaintenanceReady", yes, "MaintenanceRunning", "for 2 nodes: values-dead, values-failing")
	expect(s, chassis, "Ready", yes, "AllReady", "")
	s.endJob(s.job(nodes.Apply, "values-failing"), "")
	s.endJob(s.job(nodes.Apply, "values-dead"), "")
	expect(s, chassis, "MaintenanceReady", yes, "MaintenanceIdle", "")
	equal(t, "generation of the DaemonSet", await[*appsv1.DaemonSet](s, "edge-ovn-controller").Generation, 1)
	requireQuiet(s, chassis)

	s.addNode("values-new")
	s.startController("values-new", corev1.PodPending)
	s.runDaemonSet("edge-ovn-controller", 3, 4)
	hash := s.awaitNode(chassis, "values-new", isApplied).ConfigHash
	await(s, "values-new", func(pod *corev1.Pod) bool { return pod.Annotations["switchyard.io/entry-hash"] == hash })
}

func testGateways(t *testing.T, w *world) {
	const node = "gateways-a"
	s := w.remote(t, "gateways")
	central, chassis := s.readyChassis(node)
	home := w.local(t, s.namespace)
	promote := func() {
		s.label(node, "gateway", "true")
		s.endJob(s.job(nodes.Apply, node, "GATEWAY", "true"), "")
		s.awaitNode(chassis, node, func(r nodes.Record) bool { return r.Gateway && !r.GatewayEvacuated })
	}
	demote := func() {
		s.label(node, "gateway", "false")
		apply := s.job(nodes.Apply, node, "GATEWAY", "false")
		s.requireNoJob(nodes.Evacuate, node)
		s.endJob(apply, "")
	}
	evacuated := func(r nodes.Record) bool { return !r.Gateway && r.GatewayEvacuated }

	promote()
	northbound := central.Status.Northbound.InternalDBAddress
	setStatus(home, s.freeze(central), func() { central.Status.Northbound.InternalDBAddress = "" })
	demote()
	expect(s, chassis, "MaintenanceReady", yes, "MaintenanceDeferred", "Waiting for OVNCentral ovn to publish the address the maintenance of gateways-a needs")
	setStatus(home, central, func() { central.Status.Northbound.InternalDBAddress = northbound })

	s.endJob(s.job(nodes.Evacuate, node, "OVN_NB_DB", northbound), "the last live gateway of router r1")
	expect(s, chassis, "MaintenanceReady", no, "MaintenanceJobFailed", "router r1")
	equal(t, "still a gateway", chassis.Status.Nodes[0].Gateway, true)
	testenv.RequestPass(t, w.management, chassis)
	s.endJob(s.job(nodes.Evacuate, node), "")
	s.awaitNode(chassis, node, evacuated)

	// The first evacuation's success does not count for the second.
	promote()
	demote()
	s.endJob(s.job(nodes.Evacuate, node), "")
	s.awaitNode(chassis, node, evacuated)
}

func testLeavingNodes(t *testing.T, w *world) {
	s := w.remote(t, "leaving")
	central, chassis := s.readyChassis("leaving-deleted", "leaving-dropped")
	s.label("leaving-dropped", "case", "none")
	remove(s, w.target, nodeNamed("leaving-deleted"))
	expect(s, chassis, "MaintenanceReady", yes, "MaintenanceDeferred", "the pods on leaving-deleted, leaving-dropped to go")

	for _, record := range chassis.Status.Nodes {
		s.requireNoJob(nodes.Deregister, record.Name)
		s.stopController(record.Name)
		s.endJob(s.job(nodes.Deregister, record.Name, "SYSTEM_ID", record.SystemID, "OVN_SB_DB", central.Status.Southbound.InternalDBAddress), "")
		s.awaitNode(chassis, record.Name, isDropped)
		equal(t, "entry", await[*corev1.ConfigMap](s, "edge-nodes").Data[record.Name], "")
	}
	w.management.AwaitEvent(t, chassis, "ChassisDeleted")
}

func testAdoption(t *testing.T, w *world) {
	s := w.remote(t, "adoption")
	_, chassis := s.readyChassis("adoption-a")
	w.daemons.chassisRows.Store("adoption-b", errors.New("connection refused"))
	s.addNode("adoption-b")
	expect(s, chassis, "NodesReady", no, "NodesError", "connection refused")

	w.daemons.chassisRows.Store("adoption-b", []string{"hv2"})
	testenv.Edit(t, w.management, chassis, func() { chassis.Spec.EncapType = "vxlan" })
	expect(s, chassis, "Stalled", yes, "NodeConflict", `node adoption-b has the Chassis row "hv2", whose name is not a UUID`)
	s.job(nodes.Apply, "adoption-a", "ENCAP_TYPE", "vxlan")

	w.daemons.chassisRows.Store("adoption-b", []string{foreignID})
	testenv.RequestPass(t, w.management, chassis)
	s.awaitRendered("adoption-b", "SYSTEM_ID="+foreignID)
	w.management.AwaitEvent(t, chassis, "ChassisAdopted")
}

func testNodeBetweenChassis(t *testing.T, w *world) {
	const node = "between-a"
	s := w.remote(t, "between")
	w.daemons.chassisRows.Store(node, []string{foreignID})
	_, first := s.readyChassis(node)
	// From here on only the first chassis knows the identity.
	w.daemons.chassisRows.Delete(node)
	s.label(node, "gateway", "true")
	s.endJob(s.job(nodes.Apply, node), "")
	s.awaitNode(first, node, func(r nodes.Record) bool { return r.Gateway })

	second := s.chassis()
	second.Name, second.Spec.Gateway, second.Spec.NodeSelector = "second", first.Spec.Gateway, map[string]string{"second": "true"}
	s.label(node, "second", "true")
	expect(s, submit(s, second), "NodesReady", no, "NodeConflict", "node between-a belongs to OVNChassis between/edge")
	equal(t, "the second's entry", await[*corev1.ConfigMap](s, "second-nodes").Data[node], "")
	expect(s, first, "Ready", yes, "AllReady", "")

	s.label(node, "case", "none")
	expect(s, second, "NodesReady", no, "NodeConflict", "node between-a is still leaving OVNChassis between/edge")
	s.stopController(node)
	record := s.awaitNode(second, node, isListed)
	equal(t, "identity", record.SystemID, foreignID)
	equal(t, "gateway", record.Gateway, true)
	s.awaitNode(first, node, isDropped)
	s.requireNoJob(nodes.Evacuate, node)
	s.requireNoJob(nodes.Deregister, node)
}

// testTooManyNodes reaches the limit with nodes that have left, since those need no Node object.
func testTooManyNodes(t *testing.T, w *world) {
	s := w.remote(t, "excess")
	s.readyCentral(s.central())
	chassis := s.chassis()
	chassis.Spec.Suspend = true
	expect(s, submit(s, chassis), "Suspended", yes, "ReconciliationSuspended", "")
	for i := range 1590 {
		chassis.Status.Nodes = append(chassis.Status.Nodes, nodes.Record{Name: fmt.Sprintf("%0253d", i), SystemID: foreignID})
	}
	testenv.Must(t, w.management.Client.Status().Update(t.Context(), chassis))
	s.addNode("excess-a")
	testenv.Edit(t, w.management, chassis, func() { chassis.Spec.Suspend = false })
	expect(s, chassis, "NodesReady", no, "TooManyNodes", "the names of 1591 nodes")
	equal(t, "the new node's entry", await[*corev1.ConfigMap](s, "edge-nodes").Data["excess-a"], "")
	testenv.Edit(t, w.management, chassis, func() { chassis.Spec.Suspend = true })
}
