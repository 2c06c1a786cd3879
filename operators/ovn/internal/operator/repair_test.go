package operator

import (
	"net/http"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft/rafttest"
	"github.com/switchyard-operators/switchyard/operators/ovn/metrics"
)

func testRepair(t *testing.T, w *world) {
	s := w.remote(t, "repair")
	central := s.readyCentral(s.central())

	s.raft("nb", func(c *rafttest.Cluster) { c.Members[0].Damaged = true })
	testenv.RequestPass(t, w.management, central)
	expect(s, central, "NorthboundReady", no, "StatefulSetProgressing", "ovn-nb-0 is Joining; Repair of ovn-nb-0 is at step Join")
	started := w.management.AwaitEvent(t, central, "RepairStarted")
	equal(t, "event", started.Type+": "+started.Note, "Warning: Repair of ovn-nb-0 has started: ovn-nb-0 is Damaged, and does not run server 0001")

	w.restart(func() { s.admit(0) })
	expect(s, central, "Ready", yes, "AllReady", "")
	w.management.AwaitEvent(t, central, "RepairFinished")
	equal(t, "member", central.Status.Northbound.Members[0], v1alpha1.MemberStatus{Name: "ovn-nb-0", ServerID: "0004", State: "Follower"})
	equal(t, "operation", central.Status.Northbound.Operation, nil)
	s.raft("nb", func(c *rafttest.Cluster) { equal(t, "files set aside", c.Members[0].FilesSetAside, 1) })
	testenv.AwaitGauges(t, metrics.MemberOperations, labels.Set{"namespace": s.namespace, "database": "nb", "operation": "Repair"}, 1)

	s.raft("sb", func(c *rafttest.Cluster) { c.List(4, "dead") })
	testenv.RequestPass(t, w.management, central)
	expect(s, central, "Ready", yes, "AllReady", "")
	s.raft("sb", func(c *rafttest.Cluster) { equal(t, "the stale server is listed", c.Lists("dead"), false) })
	requireQuiet(s, central)
}

func testRefusedRepairs(t *testing.T, w *world) {
	s := w.remote(t, "refused-repairs")
	central := s.readyCentral(s.central())

	s.raft("nb", func(c *rafttest.Cluster) { c.Members[0].FileLost, c.Members[1].FileLost = true, true })
	testenv.RequestPass(t, w.management, central)
	expect(s, central, "NorthboundReady", no, "OperationRefused", "ovn-nb-0 runs without its file")

	s.raft("nb", func(c *rafttest.Cluster) { c.Members[0], c.Members[1] = rafttest.Member{}, rafttest.Member{} })
	testenv.RequestPass(t, w.management, central)
	expect(s, central, "NorthboundReady", no, "QuorumLost", "ovn-nb-0 is Empty, ovn-nb-1 is Empty, ovn-nb-2 is Disconnected")
	expect(s, central, "Stalled", yes, "QuorumLost", "delete no claim")
	equal(t, "operation", central.Status.Northbound.Operation, nil)
	requireQuiet(s, central)
}

func testReplacement(t *testing.T, w *world) {
	p := &proxy{}
	s := w.behind(t, p, "replacement")
	central := s.readyCentral(s.central())
	pod := await[*corev1.Pod](s, "ovn-nb-2")

	s.setReadyMembers("nb", 2)
	expect(s, central, "NorthboundReady", no, "StatefulSetProgressing", "ovn-nb-2 is Unreachable")
	requireQuiet(s, central)

	mend := p.refuse("DELETE .*/persistentvolumeclaims/", http.StatusForbidden)
	testenv.Edit(t, w.management, central, func() {
		metav1.SetMetaDataAnnotation(&central.ObjectMeta, v1alpha1.AnnotationReplaceMember, "ovn-nb-2/0003")
	})
	expect(s, central, "NorthboundReady", no, "StatefulSetError", "Replace of ovn-nb-2, step Discard: deleting db-ovn-nb-2")
	w.restart(mend)
	testenv.AwaitGone(t, w.target, pod)
	claim := await(s, "db-ovn-nb-2", func(claim *corev1.PersistentVolumeClaim) bool { return claim.DeletionTimestamp != nil })
	testenv.Edit(t, w.target, claim, func() { claim.Finalizers = nil })

	s.raft("nb", func(c *rafttest.Cluster) { c.Discard(2) })
	s.runMembers("nb")
	s.admit(2)
	expect(s, central, "Ready", yes, "AllReady", "")
	w.management.AwaitEvent(t, central, "ReplaceFinished")
	requireQuiet(s, central)
	equal(t, "the new claim's deletion", await[*corev1.PersistentVolumeClaim](s, claim.Name).DeletionTimestamp, nil)
}
