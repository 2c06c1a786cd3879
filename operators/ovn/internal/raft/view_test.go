package raft_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft/rafttest"
)

// model has a member for each letter, and the first that can lead does. Their server IDs count from 0001.
//
//   - healthy   - down   ? cut off   e emptied   d damaged   f file lost   b behind   r removed   j joining   n new
//     0 disk full   u unsaved   U unsaved on a full disk   x failed
func model(members string) *rafttest.Cluster {
	c := rafttest.New("cid", "ns", "db", len(members))
	c.Servers = nil
	for ordinal, letter := range members {
		m := &c.Members[ordinal]
		if !strings.ContainsRune("rjn", letter) {
			c.List(ordinal, m.ServerID)
		}
		m.Down, m.CutOff, m.Damaged, m.FileLost, m.Joining = letter == '-', letter == '?', letter == 'd', letter == 'f', letter == 'j'
		m.Full, m.Unsaved, m.Failed = letter == '0' || letter == 'U', letter == 'u' || letter == 'U', letter == 'x'
		switch letter {
		case 'e', 'n':
			m.ServerID = ""
		case 'b':
			m.Lag = raft.MaxLag + 1
		}
	}
	c.Settle()
	return c
}

func states(view raft.View) string {
	var names []string
	for _, member := range view.Members {
		names = append(names, string(member.State))
	}
	return strings.Join(names, " ")
}

func TestStates(t *testing.T) {
	for members, want := range map[string]string{
		"+":     "Leader",
		"-++":   "Down Leader Follower",
		"+?-":   "Disconnected Unreachable Down",
		"+ed+b": "Leader Empty Damaged Follower Behind",
		"frjn+": "FileLost Removed Joining Empty Follower",
		"+0uUx": "Leader DiskFull Unsaved DiskFull Failed",
		"r--":   "Disconnected Down Down",
	} {
		if got := states(model(members).View(len(members))); got != want {
			t.Errorf("%s: got %s", members, got)
		}
	}
}

func TestAnswersThatDisagree(t *testing.T) {
	for name, c := range map[string]struct {
		change func(leader, other *raft.Report)
		want   string
	}{
		"a later leader":       {func(_, o *raft.Report) { o.Leader, o.Term = o.ServerID, 9 }, "Disconnected Leader"},
		"an earlier leader":    {func(_, o *raft.Report) { o.Leader, o.Term = o.ServerID, 0 }, "Leader Disconnected"},
		"a foreign leader":     {func(_, o *raft.Report) { o.Leader, o.Term, o.ClusterID = o.ServerID, 9, "other" }, "Leader Unreachable"},
		"joined just now":      {func(l, _ *raft.Report) { l.Servers = l.Servers[:1] }, "Leader Joining"},
		"not heard":            {func(l, _ *raft.Report) { l.Servers[1].SilentMs = 2001 }, "Leader Behind"},
		"entries on their way": {func(l, _ *raft.Report) { l.LastIndex += raft.MaxLag }, "Leader Follower"},
		"entries not applied":  {func(_, o *raft.Report) { o.Unapplied = raft.MaxLag + 1 }, "Leader Behind"},
		"a leader that leaves": {func(l, _ *raft.Report) { l.Status = raft.StatusLeaving }, "Leaving Disconnected"},
	} {
		cluster := model("++")
		seen := []raft.Observation{cluster.Observe(0), cluster.Observe(1)}
		c.change(seen[0].Report(), seen[1].Report())
		if got := states(raft.Judge(cluster.ID, seen)); got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestSurplusNeedsProof(t *testing.T) {
	cluster := model("+++e?")
	cluster.List(0, "old0")
	cluster.Members[3].ServerID = "new3"
	cluster.List(3, "new3")
	cluster.Settle()
	var ids []string
	for _, server := range cluster.View(5).Surplus() {
		ids = append(ids, server.ID)
	}
	if got := fmt.Sprint(ids); got != "[0004 old0]" {
		t.Errorf("got %s", got)
	}
}
