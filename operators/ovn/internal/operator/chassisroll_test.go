package operator

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/metrics"
)

const ovsSet, controllerSet = "edge-ovs", "edge-ovn-controller"

// madeBy is the metadata of what a DaemonSet's controller makes for the present template.
func madeBy(set *appsv1.DaemonSet, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Namespace: set.Namespace, Name: set.Name + "-" + name,
		Labels:          labels.Merge(set.Spec.Template.Labels, labels.Set{appsv1.DefaultDaemonSetUniqueLabelKey: fmt.Sprint(set.Generation)}),
		OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(set, appsv1.SchemeGroupVersion.WithKind("DaemonSet"))},
	}
}

// revise has a DaemonSet's controller see a template, for which no node has a pod yet.
func (s *site) revise(name string, generation int64) {
	s.t.Helper()
	set := await(s, name, func(set *appsv1.DaemonSet) bool { return set.Generation == generation })
	testenv.Must(s.t, s.cluster.Client.Create(s.t.Context(), &appsv1.ControllerRevision{
		ObjectMeta: madeBy(set, fmt.Sprint(generation)), Revision: generation, Data: runtime.RawExtension{Raw: []byte("{}")},
	}))
	setStatus(s, set, func() {
		set.Status.ObservedGeneration, set.Status.UpdatedNumberScheduled = generation, 0
		set.Status.DesiredNumberScheduled = max(set.Status.DesiredNumberScheduled, 1)
	})
}

// runPod makes a DaemonSet's pod on a node, once the one before has gone.
func (s *site) runPod(set, node string, ready corev1.ConditionStatus) {
	s.t.Helper()
	testenv.AwaitGone(s.t, s.cluster, &corev1.Pod{ObjectMeta: s.named(set + "-" + node)})
	testenv.Must(s.t, s.cluster.Client.Create(s.t.Context(), &corev1.Pod{ObjectMeta: madeBy(await[*appsv1.DaemonSet](s, set), node), Spec: corev1.PodSpec{
		NodeName: node, Containers: []corev1.Container{{Name: "main", Image: "any"}}, TerminationGracePeriodSeconds: new(int64(0)),
	}}))
	s.setPodReady(set, node, ready)
}

func (s *site) setPodReady(set, node string, ready corev1.ConditionStatus) {
	s.t.Helper()
	pod := await[*corev1.Pod](s, set+"-"+node)
	setStatus(s, pod, func() {
		pod.Status = corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: ready}}}
	})
}

// runningChassis is Ready, with both pods on each node, and its central is suspended.
func (s *site) runningChassis(names ...string) (*v1alpha1.OVNCentral, *v1alpha1.OVNChassis) {
	s.t.Helper()
	central := s.freeze(s.readyCentral(s.central()))
	for _, name := range names {
		// The API server taints a new node, until a controller sees that it is ready.
		node := s.addNode(name)
		testenv.Edit(s.t, s.cluster, node, func() { node.Spec.Taints = nil })
	}
	chassis := submit(s, s.chassis())
	for _, set := range []string{ovsSet, controllerSet} {
		for _, name := range names {
			s.runPod(set, name, corev1.ConditionTrue)
		}
		s.runDaemonSet(set, int32(len(names)), int32(len(names)))
	}
	expect(s, chassis, "RolloutReady", yes, "RolloutIdle", "")
	return central, chassis
}

// requireAllPods checks that one more pass leaves each node its two pods.
func (s *site) requireAllPods(chassis *v1alpha1.OVNChassis) {
	s.t.Helper()
	testenv.RequestPass(s.t, s.management, chassis)
	var pods corev1.PodList
	testenv.Must(s.t, s.cluster.Client.List(s.t.Context(), &pods, client.InNamespace(s.namespace)))
	equal(s.t, "pods", len(slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool { return !strings.HasPrefix(pod.Name, "edge-") })), 2*len(chassis.Status.Nodes))
}

func testChassisRoll(t *testing.T, w *world) {
	const a, b, c = "rolling-a", "rolling-b", "rolling-c"
	s, home := w.remote(t, "rolling"), w.local(t, "rolling")
	central, chassis := s.runningChassis(a, b, c)
	setSouthbound := func(status metav1.ConditionStatus) {
		setStatus(home, central, func() { meta.FindStatusCondition(central.Status.Conditions, "SouthboundReady").Status = status })
	}

	setSouthbound(no)
	testenv.RequestPass(t, w.management, chassis)
	testenv.Edit(t, w.management, chassis, func() { chassis.Spec.Image = &api.Image{Repository: "example.test/ovn", Tag: "2"} })
	s.revise(ovsSet, 2)
	s.revise(controllerSet, 2)
	expect(s, chassis, "RolloutReady", no, "RolloutWaiting", "3 nodes have a pod of an earlier spec; waiting while the Southbound database of OVNCentral ovn is not ready")
	expect(s, chassis, "OVSReady", no, "DaemonSetProgressing", "")
	s.requireAllPods(chassis)

	setSouthbound(yes)
	s.runPod(controllerSet, a, corev1.ConditionFalse)
	expect(s, chassis, "RolloutReady", no, "RolloutRunning", "restarting "+a)
	testenv.AwaitGauges(t, metrics.RolloutNodes, labels.Set{"namespace": s.namespace}, 0, 1, 3)
	s.requireAllPods(chassis)
	requireQuiet(s, chassis)
	s.setPodReady(controllerSet, a, corev1.ConditionTrue)
	s.runPod(ovsSet, a, corev1.ConditionFalse)

	// A node that goes down in its restart keeps its place, also under the next operator.
	s.setNodeReady(nodeNamed(a), corev1.ConditionUnknown)
	w.restart(func() {
		testenv.Must(t, testenv.Refresh(t, w.management, chassis))
		setStatus(home, chassis, func() { chassis.Status.Rollout.Restarting[0].Since.Time = time.Now().Add(-time.Hour) })
	})
	expect(s, chassis, "RolloutReady", no, "RolloutStalled", "Not ready 10 minutes after a restart: "+a)
	expect(s, chassis, "Stalled", yes, "RolloutStalled", "")
	s.requireAllPods(chassis)

	testenv.Edit(t, w.management, chassis, func() { chassis.Spec.UpdateStrategy.MaxUnavailable = new(intstr.FromString("50%")) })
	s.runPod(controllerSet, b, corev1.ConditionFalse)
	s.requireAllPods(chassis)
	s.setNodeReady(nodeNamed(a), corev1.ConditionTrue)
	s.setPodReady(ovsSet, a, corev1.ConditionTrue)
	s.runPod(controllerSet, c, corev1.ConditionTrue)
	s.setPodReady(controllerSet, b, corev1.ConditionTrue)
	s.runDaemonSet(controllerSet, 3, 3)
	expect(s, chassis, "ControllerReady", yes, "DaemonSetReady", "")
	equal(t, "image", chassis.Status.InstalledImage, "example.test/ovn:1")

	s.runPod(ovsSet, b, corev1.ConditionTrue)
	s.runPod(ovsSet, c, corev1.ConditionTrue)
	s.runDaemonSet(ovsSet, 3, 3)
	expect(s, chassis, "Ready", yes, "AllReady", "")
	equal(t, "image", chassis.Status.InstalledImage, "example.test/ovn:2")
	equal(t, "rollout", chassis.Status.Rollout, nil)
	for _, reason := range []string{"RolloutStarted", "NodeRestarting", "RolloutFinished"} {
		w.management.AwaitEvent(t, chassis, reason)
	}
	requireQuiet(s, chassis)
	remove(s, w.management, chassis)
	testenv.AwaitGauges(t, metrics.RolloutNodes, labels.Set{"namespace": s.namespace})
}

func testChassisRollSkips(t *testing.T, w *world) {
	const dead, tainted, well = "skips-dead", "skips-tainted", "skips-well"
	s, home := w.remote(t, "skips"), w.local(t, "skips")
	central, chassis := s.runningChassis(dead, tainted, well)
	testenv.Edit(t, w.management, chassis, func() {
		chassis.Spec.UpdateStrategy.Type, chassis.Spec.OVS.RevalidatorThreads = appsv1.OnDeleteDaemonSetStrategyType, new(int32(3))
	})
	s.revise(ovsSet, 2)
	expect(s, chassis, "RolloutReady", yes, "RolloutManual", "3 nodes have a pod of an earlier spec")
	expect(s, chassis, "Ready", yes, "AllReady", "")
	s.requireAllPods(chassis)

	s.setNodeReady(nodeNamed(dead), corev1.ConditionUnknown)
	s.setPodReady(ovsSet, dead, corev1.ConditionFalse)
	node := nodeNamed(tainted)
	testenv.Edit(t, w.target, node, func() { node.Spec.Taints = []corev1.Taint{{Key: "reserved", Effect: corev1.TaintEffectNoSchedule}} })
	setStatus(home, central, func() { central.Status.InstalledImage = "example.test/ovn:0" })
	expect(s, chassis, "CentralReady", no, "CentralUpgrading", "")
	testenv.Edit(t, w.management, chassis, func() { chassis.Spec.UpdateStrategy.Type = appsv1.RollingUpdateDaemonSetStrategyType })
	expect(s, chassis, "RolloutReady", no, "RolloutWaiting", "OVNCentral ovn is being upgraded")
	s.requireAllPods(chassis)

	setStatus(home, central, func() { central.Status.InstalledImage = "example.test/ovn:1" })
	s.runPod(ovsSet, well, corev1.ConditionTrue)
	expect(s, chassis, "RolloutReady", no, "RolloutWaiting", "2 nodes have a pod of an earlier spec; skipped while down: "+dead+
		" (delete a Node that will not come back); skipped while a taint would keep new pods away: "+tainted)
	equal(t, "rollout", chassis.Status.Rollout, &v1alpha1.OVNChassisRollout{OutdatedNodes: 2, SkippedNodes: 2})
	s.requireAllPods(chassis)

	s.setNodeReady(nodeNamed(dead), corev1.ConditionTrue)
	s.setPodReady(ovsSet, dead, corev1.ConditionTrue)
	s.runPod(ovsSet, dead, corev1.ConditionTrue)
}
