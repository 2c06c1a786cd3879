package operator

import (
	"errors"
	"testing"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft/rafttest"
	"github.com/switchyard-operators/switchyard/operators/ovn/metrics"
)

func testRaftIsShown(t *testing.T, w *world) {
	s := w.remote(t, "raft")
	central := s.readyCentral(s.central())
	northbound := labels.Set{"namespace": s.namespace, "ovncentral": "ovn", "database": "nb"}
	gauges := func(name string, values ...float64) {
		t.Helper()
		testenv.AwaitGauges(t, name, northbound, values...)
	}
	w.management.AwaitEvent(t, central, "LeaderChanged")
	gauges(metrics.RaftLeader, 0, 0, 1)
	gauges(metrics.DatabaseSize, 1<<20, 1<<20, 1<<20)

	s.raft("nb", func(c *rafttest.Cluster) { c.Term, c.Members[1].Lag = 7, 5 })
	requireQuiet(s, central)
	gauges(metrics.RaftTerm, 7, 7, 7)
	gauges(metrics.RaftLag, 0, 0, 5)

	s.raft("nb", func(c *rafttest.Cluster) { c.Members[0].CutOff, c.Members[2].Lag = true, 500 })
	testenv.RequestPass(t, w.management, central)
	expect(s, central, "NorthboundReady", no, "StatefulSetProgressing", "ovn-nb-0 is Unreachable (no route to the kubelet), ovn-nb-2 is Behind")
	equal(t, "leader", central.Status.Northbound.Leader, "ovn-nb-1")
	equal(t, "the silent member's ID", central.Status.Northbound.Members[0].ServerID, "0001")
	gauges(metrics.VolumeFree, 1<<29, 1<<29)

	w.restart(func() {
		s.raft("nb", func(c *rafttest.Cluster) { c.Leader = c.Members[2].ServerID })
		s.raft("sb", func(c *rafttest.Cluster) { c.Leader = c.Members[2].ServerID })
	})
	testenv.Eventually(t, "two new leaders in one pass are both told", func() error {
		for _, event := range w.management.Events(t, central) {
			if event.Note == "ovn-nb-2 leads OVN_Northbound; ovn-sb-2 leads OVN_Southbound" {
				return nil
			}
		}
		return errors.New("no event names both")
	})

	s.setReadyMembers("nb", 1)
	gauges(metrics.RaftHasLeader, 0)
	gauges(metrics.RaftLag)
	expect(s, central, "NorthboundReady", no, "StatefulSetProgressing", "1 of 3")
	equal(t, "leader", central.Status.Northbound.Leader, "")
	equal(t, "the ID of a member that is down, while none leads", central.Status.Northbound.Members[2].ServerID, "0003")

	testenv.Edit(t, w.management, central, func() { central.Spec.Suspend = true })
	gauges(metrics.RaftHasLeader)
}
