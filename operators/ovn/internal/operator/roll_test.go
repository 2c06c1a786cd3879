package operator

import (
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft/rafttest"
)

func testRoll(t *testing.T, w *world) {
	s := w.remote(t, "roll")
	central := s.readyCentral(s.central())
	s.raft("nb", func(c *rafttest.Cluster) { c.Leader = c.Members[2].ServerID })

	testenv.Edit(t, w.management, central, func() { central.Spec.Northbound.NodeSelector = map[string]string{"role": "control"} })
	set := await(s, "ovn-nb", func(set *appsv1.StatefulSet) bool { return set.Spec.Template.Spec.NodeSelector != nil })
	setStatus(s, set, func() {
		set.Status.ObservedGeneration, set.Status.UpdateRevision, set.Status.UpdatedReplicas = set.Generation, "second", 0
	})

	for _, ordinal := range []int{1, 0, 2} {
		name := fmt.Sprint("ovn-nb-", ordinal)
		testenv.AwaitGone(t, w.target, &corev1.Pod{ObjectMeta: s.named(name)})
		s.raft("nb", func(c *rafttest.Cluster) { c.Members[ordinal].Lag = raft.MaxLag + 1 })
		s.runMember("nb", ordinal)
		if ordinal != 2 {
			expect(s, central, "NorthboundReady", no, "StatefulSetProgressing", "ready; "+name+" is Behind; Restart of "+name)
			requireQuiet(s, central)
		}
		s.raft("nb", func(c *rafttest.Cluster) { c.Members[ordinal].Lag = 0 })
		testenv.RequestPass(t, w.management, central)
	}
	setStatus(s, set, func() { set.Status.UpdatedReplicas = 3 })
	expect(s, central, "Ready", yes, "AllReady", "")
	w.management.AwaitEvent(t, central, "RestartFinished")
	requireQuiet(s, central)
}
