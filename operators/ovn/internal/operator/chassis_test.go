package operator

import (
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	vpav1 "k8s.io/autoscaler/vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
)

// chassis selects the nodes of its own case.
func (s *site) chassis() *v1alpha1.OVNChassis {
	return &v1alpha1.OVNChassis{ObjectMeta: s.named("edge"), Spec: v1alpha1.OVNChassisSpec{
		TargetClusterRef: s.ref, CentralRef: v1alpha1.OVNCentralRef{Name: "ovn"}, NodeSelector: map[string]string{"case": s.namespace},
	}}
}

func (s *site) addNode(name string) *corev1.Node {
	s.t.Helper()
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"case": s.namespace}}}
	testenv.Must(s.t, s.cluster.Client.Create(s.t.Context(), node))
	s.setNodeReady(node, corev1.ConditionTrue)
	return node
}

// awaitRendered waits for a line in one file of the nodes ConfigMap.
func (s *site) awaitRendered(file, line string) {
	s.t.Helper()
	await(s, "edge-nodes", func(c *corev1.ConfigMap) bool { return slices.Contains(strings.Split(c.Data[file], "\n"), line) })
}

func testRemoteChassis(t *testing.T, w *world) {
	s := w.remote(t, "chassis")
	chassis := submit(s, s.chassis())
	expect(s, chassis, "CentralReady", no, "CentralNotFound", "OVNCentral ovn does not exist in namespace chassis")
	central := s.readyCentral(s.central())
	expect(s, chassis, "CentralReady", yes, "CentralResolved", central.Status.Southbound.InternalDBAddress)
	expect(s, chassis, "NodesReady", no, "NoMatchingNodes", "case=chassis")

	s.addNode("node-a")
	second := s.addNode("node-b")
	expect(s, chassis, "NodesReady", yes, "NodesRendered", "Rendered 2 node entries (0 leaving)")
	identities := slices.Clone(chassis.Status.Nodes)

	ovs := await[*appsv1.DaemonSet](s, "edge-ovs")
	s.putPod("edge-ovs-b", ovs.Spec.Template.Labels,
		corev1.PodStatus{Phase: corev1.PodPending, InitContainerStatuses: ended("host-prepare", 1, "spec.uplinks: no interface eth9")})
	s.runDaemonSet("edge-ovs", 1, 2)
	s.runDaemonSet("edge-ovn-controller", 2, 2)
	expect(s, chassis, "OVSReady", no, "DaemonSetProgressing", "1 of 2 nodes run a ready pod; container host-prepare of pod edge-ovs-b failed: spec.uplinks")
	expect(s, chassis, "ControllerReady", yes, "DaemonSetReady", "2 nodes")
	expect(s, chassis, "Ready", no, "NotAllReady", "OVSReady: ")
	s.runDaemonSet("edge-ovs", 2, 2)
	expect(s, chassis, "OVSReady", yes, "DaemonSetReady", "2 nodes")
	expect(s, chassis, "Ready", yes, "AllReady", "")
	equal(t, "counters", []int32{chassis.Status.DesiredNumberScheduled, chassis.Status.NumberReady}, []int32{2, 2})
	equal(t, "image", chassis.Status.InstalledImage, "example.test/ovn:1")
	equal(t, "client Secret", chassis.Status.ClientSecretName, "ovn-client")
	expect(s, chassis, "VPAReady", yes, "VPANotRequired", "")
	requireQuiet(s, chassis)

	testenv.Edit(t, w.management, chassis, func() {
		chassis.Spec.BridgeMappings = []v1alpha1.OVNBridgeMapping{{PhysicalNetwork: "public", Bridge: "br-ex"}}
		chassis.Spec.VerticalAutoscaling = &api.VerticalAutoscaling{UpdateMode: "Off"}
		chassis.Spec.UpdateStrategy.MaxUnavailable = new(intstr.FromString("50%"))
	})
	s.awaitRendered("node-a", "BRIDGE_MAPPINGS=public:br-ex")
	autoscaler := await[*vpav1.VerticalPodAutoscaler](s, "edge-ovn-controller")
	testenv.Edit(t, w.management, chassis, func() {
		chassis.Spec.BridgeMappings = nil
		chassis.Spec.UpdateStrategy = v1alpha1.OVNChassisUpdateStrategy{Type: appsv1.OnDeleteDaemonSetStrategyType}
	})
	s.awaitRendered("node-a", "BRIDGE_MAPPINGS=")
	expect(s, chassis, "VPAReady", yes, "VPAReady", "edge-ovs, edge-ovn-controller")

	testenv.Edit(t, w.target, second, func() { second.Labels = nil })
	expect(s, chassis, "NodesReady", yes, "NodesRendered", "Rendered 2 node entries (1 leaving)")
	equal(t, "leaving entry", await[*corev1.ConfigMap](s, "edge-nodes").Data["node-b"],
		"SYSTEM_ID="+identities[1].SystemID+"\nGATEWAY=false\nBRIDGE_MAPPINGS=\nENCAP_TYPE=geneve\nLEAVING=true\n")

	remove(s, w.management, chassis)
	testenv.AwaitGone(t, w.target, autoscaler)
	equal(t, "a child is left", slices.ContainsFunc(s.names(), func(name string) bool { return strings.Contains(name, " edge-") }), false)
	await[*corev1.Secret](s, "ovn-client")

	testenv.Edit(t, w.target, second, func() { second.Labels = chassis.Spec.NodeSelector })
	successor := s.chassis()
	successor.Name = "successor"
	expect(s, submit(s, successor), "NodesReady", yes, "NodesRendered", "")
	equal(t, "identities", successor.Status.Nodes, identities)
}

func testChassisApart(t *testing.T, w *world) {
	home, s := w.local(t, "apart"), w.remote(t, "apart")
	central := home.readyCentral(home.central())
	foreign := &corev1.Secret{ObjectMeta: s.named("edge-ovn-client")}
	testenv.Must(t, w.target.Client.Create(t.Context(), foreign))
	chassis := submit(s, s.chassis())
	expect(s, chassis, "CentralReady", no, "CentralNotExternallyReachable", `the management cluster while this OVNChassis projects onto target cluster "target"`)
	expect(s, chassis, "Stalled", yes, "CentralNotExternallyReachable", "spec.northbound.externallyReachable and spec.southbound.externallyReachable")

	testenv.Edit(t, w.management, central, func() {
		central.Spec.Northbound.ExternallyReachable, central.Spec.Southbound.ExternallyReachable = true, true
	})
	expect(s, chassis, "CentralReady", no, "ClientSecretCopyFailed", "refusing to overwrite Secret apart/edge-ovn-client: it exists and is not owned by this OVNChassis")
	equal(t, "the foreign Secret's data", await[*corev1.Secret](s, foreign.Name).Data, nil)
	remove(s, w.target, foreign)
	expect(s, chassis, "CentralReady", yes, "CentralResolved", "ssl:192.0.2.1:30651")
	equal(t, "client Secret", chassis.Status.ClientSecretName, "edge-ovn-client")

	source := await[*corev1.Secret](home, "ovn-client")
	testenv.Edit(t, w.management, source, func() { source.Data["tls.key"], source.Data["other"] = []byte("renewed"), []byte("private") })
	copied := await(s, "edge-ovn-client", func(c *corev1.Secret) bool { return string(c.Data["tls.key"]) == "renewed" && len(c.Data) == 3 })
	testenv.Edit(t, w.target, copied, func() { copied.Data["added"] = []byte("drift") })
	await(s, "edge-ovn-client", func(c *corev1.Secret) bool { return len(c.Data) == 3 })

	testenv.Edit(t, w.management, central, func() { central.Spec.Southbound.NodePortBase = 31000 })
	s.awaitRendered("_shared", "OVN_REMOTE=ssl:192.0.2.1:31000,ssl:192.0.2.2:31001,ssl:192.0.2.3:31002")

	testenv.Edit(t, w.management, source, func() { delete(source.Data, "tls.crt") })
	expect(s, chassis, "CentralReady", no, "ClientSecretIncomplete", "carries no tls.crt yet")
	testenv.Edit(t, w.management, central, func() { central.Spec.Suspend = true })
	expect(home, central, "Suspended", yes, "ReconciliationSuspended", "")
	remove(home, w.management, source)
	expect(s, chassis, "CentralReady", no, "ClientSecretPending", "apart/ovn-client")
	equal(t, "the copy's keys", len(await[*corev1.Secret](s, "edge-ovn-client").Data), 3)

	remove(s, w.management, chassis)
	equal(t, "what is left", s.names(), nil)
}

func testChassisRelays(t *testing.T, w *world) {
	home, s := w.local(t, "relayed"), w.remote(t, "relayed")
	central := home.central()
	central.Spec.Northbound.ExternallyReachable, central.Spec.Southbound.ExternallyReachable = true, true
	central.Spec.Northbound.NodePortBase, central.Spec.Southbound.NodePortBase = 31100, 31110
	home.freeze(home.readyCentral(central))
	near := home.chassis()
	near.Name = "near"
	far := submit(s, s.chassis())
	submit(home, near)

	testenv.Edit(t, w.management, central, func() { central.Spec.Relay = &v1alpha1.RelaySpec{Replicas: 1} })
	setStatus(home, central, func() { central.Status.RelayAddress = "ssl:198.51.100.1:6642" })
	expect(home, near, "CentralReady", yes, "CentralResolved", "at ssl:198.51.100.1:6642")
	testenv.RequestPass(t, w.management, far)
	expect(s, far, "CentralReady", yes, "CentralResolved", "at "+central.Status.Southbound.DBAddress)

	testenv.Edit(t, w.management, central, func() { central.Spec.Relay.ExternallyReachable = true })
	expect(s, far, "CentralReady", no, "CentralNotReady", "to publish its relay's node address")
	setStatus(home, central, func() { central.Status.RelayDBAddress = "ssl:192.0.2.7:30661" })
	s.awaitRendered("_shared", "OVN_REMOTE=ssl:192.0.2.7:30661")
}

func testChassisFollowsUpgrade(t *testing.T, w *world) {
	s := w.remote(t, "upgrading")
	central, chassis := s.readyChassis("upgrading-a")
	image := &api.Image{Repository: "example.test/ovn", Tag: "2"}
	testenv.Edit(t, w.management, central, func() { central.Spec.Image = image })
	expect(s, chassis, "CentralReady", no, "CentralUpgrading", "to finish rolling out example.test/ovn:2")

	testenv.Edit(t, w.management, chassis, func() { chassis.Spec.Image, chassis.Spec.EncapType = image, "vxlan" })
	s.endJob(s.job(nodes.Apply, "upgrading-a"), "")
	expect(s, chassis, "MaintenanceReady", yes, "MaintenanceIdle", "")
	equal(t, "generation of the held DaemonSet", await[*appsv1.DaemonSet](s, "edge-ovs").Generation, 1)
	equal(t, "image", chassis.Status.InstalledImage, "example.test/ovn:1")
	testenv.Edit(t, w.management, chassis, func() { chassis.Spec.NodeSelector["narrower"] = "true" })
	narrowed := await(s, "edge-ovs", func(set *appsv1.DaemonSet) bool { return set.Spec.Template.Spec.NodeSelector["narrower"] != "" })
	equal(t, "image of the narrowed DaemonSet", narrowed.Spec.Template.Spec.Containers[0].Image, "example.test/ovn:1")
	testenv.Edit(t, w.management, chassis, func() { delete(chassis.Spec.NodeSelector, "narrower") })

	setStatus(w.local(t, s.namespace), s.freeze(central), func() { central.Status.InstalledImage = "example.test/ovn:2" })
	await(s, "edge-ovs", func(set *appsv1.DaemonSet) bool {
		return set.Spec.Template.Spec.Containers[0].Image == "example.test/ovn:2"
	})
}
