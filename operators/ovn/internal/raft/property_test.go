package raft_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft/rafttest"
)

// durable reports whether most of the listed servers have a sound file.
func (o *operator) durable() bool {
	files := 0
	for _, m := range o.Members {
		if o.Lists(m.ServerID) && !m.Damaged && !m.FileLost && !m.Failed {
			files++
		}
	}
	return raft.HasQuorum(files, len(o.Servers))
}

// checkedPass fails if the operator does harm.
func (o *operator) checkedPass(t *rapid.T) {
	members, led, durable := o.Members, o.Leader != "", o.durable()
	next, taken, err := o.pass()
	silent := slices.ContainsFunc(members[:], func(m rafttest.Member) bool {
		return next.ServerID != "" && m.ServerID == next.ServerID && (m.Down || m.CutOff || m.Full && !m.Damaged)
	})
	addresses := map[string]bool{}
	for _, server := range o.Servers {
		addresses[server.Address] = true
	}
	switch {
	case err != nil:
		t.Fatalf("%s: %v", words(next), err)
	case taken && !led && (next.Type != v1alpha1.OperationRestart || !members[ordinalOf(next.Member)].Down):
		t.Fatalf("%s without a quorum", words(next))
	case led && o.Leader == "" && (next.Type != v1alpha1.OperationRestart || len(o.Servers) > 1):
		t.Fatalf("%s cost the quorum", words(next))
	// A shrink has to drop a silent member before one that runs without its file.
	case durable && !o.durable() && (next.Type != v1alpha1.OperationShrink || !silent):
		t.Fatalf("%s left too few files", words(next))
	case silent && next.Type == v1alpha1.OperationRepair:
		t.Fatalf("%s, which is merely silent", words(next))
	case len(addresses) < len(o.Servers):
		t.Fatalf("two servers share an address: %v", o.Servers)
	}
}

func TestNoRunOfFaultsMakesTheOperatorDoHarm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := operate(rapid.SampledFrom([]string{"+", "+++", "+++++", "+nn"}).Draw(t, "members"))
		to := func(change func(*rafttest.Member)) func(*rapid.T) {
			return func(t *rapid.T) {
				change(&o.Members[rapid.IntRange(0, o.size-1).Draw(t, "member")])
				o.Settle()
			}
		}
		passes := func(t *rapid.T) {
			for range rapid.IntRange(1, 8).Draw(t, "passes") {
				o.checkedPass(t)
				if rapid.Bool().Draw(t, "catch up") {
					o.catchUp()
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"passes":          passes,
			"more passes":     passes,
			"cut off":         to(func(m *rafttest.Member) { m.CutOff = true }),
			"stop":            to(func(m *rafttest.Member) { m.Down = true }),
			"bring back":      to(func(m *rafttest.Member) { m.Down, m.CutOff, m.Lag, m.Full = false, false, 0, false }),
			"fill the disk":   to(func(m *rafttest.Member) { m.Full = true }),
			"fail a write":    to(func(m *rafttest.Member) { m.Failed = m.ServerID != "" && !m.Damaged && !m.Left && !m.Joining }),
			"slow down":       to(func(m *rafttest.Member) { m.Lag = raft.MaxLag + 1 }),
			"wipe":            to(func(m *rafttest.Member) { *m = rafttest.Member{Claims: m.Claims} }),
			"damage":          to(func(m *rafttest.Member) { m.Damaged = m.ServerID != "" && !m.FileLost }),
			"lose a file":     to(func(m *rafttest.Member) { m.FileLost = m.ServerID != "" && !m.Damaged && !m.Left }),
			"scale":           func(t *rapid.T) { o.scale(rapid.SampledFrom([]int{1, 3, 5}).Draw(t, "replicas")) },
			"change the spec": func(*rapid.T) { o.changeSpec() },
			"retime":          func(t *rapid.T) { o.goal.ElectionTimerMs = rapid.Int64Range(1000, 180000).Draw(t, "timer") },
			"replace": func(t *rapid.T) {
				member := o.View(o.size).Members[rapid.IntRange(0, o.size-1).Draw(t, "member")]
				o.goal.Replace = member.Name + "/" + member.ServerID()
			},
		})

		o.goal.Replace = ""
		for i := range o.Members {
			m := &o.Members[i]
			m.Down, m.CutOff, m.Lag, m.FilesSetAside, m.Full = false, false, 0, 0, false
		}
		o.Settle()
		if !o.durable() {
			return
		}
		if steps := o.run(t); !o.View(o.size).Well() || o.goal.Recorded != nil ||
			len(o.Servers) != o.goal.Replicas || o.ElectionTimerMs != o.goal.ElectionTimerMs {
			t.Fatalf("after %s, the members are %s", steps, states(o.View(o.size)))
		}
	})
}
