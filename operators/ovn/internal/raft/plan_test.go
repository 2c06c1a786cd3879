package raft_test

import (
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft/rafttest"
)

// operator drives a model as the controller drives a database.
type operator struct {
	*rafttest.Cluster
	goal raft.Goal
	size int
	// restarting members are down until the next catchUp.
	restarting []*rafttest.Member
}

func operate(members string) *operator {
	return &operator{Cluster: model(members), size: len(members), goal: raft.Goal{Replicas: len(members), ElectionTimerMs: 1000}}
}

func (o *operator) scale(replicas int) { o.goal.Replicas, o.size = replicas, max(o.size, replicas) }

func (o *operator) decide() raft.Plan { return raft.Decide(o.View(o.size), o.goal) }

// pass returns the plan, and whether it was carried out.
func (o *operator) pass() (next raft.Plan, taken bool, err error) {
	view := o.View(o.size)
	next = raft.Decide(view, o.goal)
	switch recorded := o.goal.Recorded; {
	case next.IsRecorded(recorded):
		return next, true, o.take(view, next)
	case next.Step != "":
		o.goal.Recorded = &next.Operation
	case recorded != nil && (raft.Finished(view, o.goal) || view.Well()):
		o.goal.Recorded = nil
	}
	return next, false, nil
}

func ordinalOf(member string) int { return int(member[len(member)-1] - '0') }

func (o *operator) take(view raft.View, next raft.Plan) error {
	switch next.Step {
	case v1alpha1.StepKick:
		return o.Kick(ordinalOf(view.Leader.Name), next.ServerID)
	case v1alpha1.StepSetAside:
		return o.SetAside(ordinalOf(next.Member))
	case v1alpha1.StepJoin:
		return o.Join(ordinalOf(next.Member), []string{o.Servers[0].Address})
	case v1alpha1.StepDiscard:
		o.Discard(ordinalOf(next.Member))
	case v1alpha1.StepDeletePod:
		m := &o.Members[ordinalOf(next.Member)]
		m.Down, m.Outdated = true, false
		o.restarting = append(o.restarting, m)
		o.Settle()
	case v1alpha1.StepRetire:
		for ; o.size > o.goal.Replicas; o.size-- {
			o.Discard(o.size - 1)
		}
	case v1alpha1.StepSetTimer:
		return o.SetElectionTimer(ordinalOf(view.Leader.Name), next.ElectionTimerMs)
	}
	return nil
}

// catchUp ends what takes time.
func (o *operator) catchUp() {
	for _, m := range o.restarting {
		m.Down = false
	}
	o.restarting = nil
	o.Settle()
	o.Admit()
}

type failer interface{ Fatalf(string, ...any) }

// run lists the steps that are taken until there is nothing to do, and then the reason of any refusal.
func (o *operator) run(t failer) string {
	var steps []string
	for range 200 {
		o.catchUp()
		next, taken, err := o.pass()
		switch {
		case err != nil:
			t.Fatalf("after %q, %+v: %v", steps, next, err)
		case taken:
			steps = append(steps, words(next))
		case next.Step == "":
			return strings.Trim(strings.Join(append(steps, next.Refusal.Reason), ", "), ", ")
		}
	}
	t.Fatalf("there is no end to %q", steps)
	return ""
}

func words(next raft.Plan) string {
	return strings.Join(strings.Fields(strings.Join([]string{string(next.Type), next.Member, string(next.Step), next.ServerID}, " ")), " ")
}

func (o *operator) expect(t *testing.T, name, want string) {
	t.Helper()
	if got := o.run(t); got != want {
		t.Errorf("%s:\n got %s\nwant %s", name, got, want)
	}
}

func TestRepairs(t *testing.T) {
	for members, want := range map[string]string{
		"+++":   "",
		"+?+":   "",
		"-++":   "",
		"++b":   "",
		"+nn":   "Join db-1 Join, Join db-2 Join",
		"e++":   "Repair db-0 Kick 0001, Repair db-0 Join",
		"+d+":   "Repair db-1 Kick 0002, Repair db-1 SetAside, Repair db-1 Join",
		"++r":   "Repair db-2 SetAside, Repair db-2 Join",
		"f++":   "Repair db-0 SetAside, Repair db-0 Kick 0001, Repair db-0 Join",
		"fe+":   "Repair db-1 Kick 0002, Repair db-1 Join, Repair db-0 SetAside, Repair db-0 Kick 0001, Repair db-0 Join",
		"e+?++": "Repair db-0 Kick 0001, Repair db-0 Join",
		"e+e++": "Repair db-0 Kick 0001, Repair db-0 Join, Repair db-2 Kick 0003, Repair db-2 Join",
		"x++":   "Repair db-0 SetAside, Repair db-0 Kick 0001, Repair db-0 Join",
		"0+e++": "Repair db-2 Kick 0003, Repair db-2 Join, VolumeFull",
		"u++":   "",
		"0++":   "VolumeFull",
		"U++":   "VolumeFull",
		"000":   "VolumeFull",
		"xu+":   "OperationRefused",
		"xx+":   "OperationRefused",
		"fu+":   "OperationRefused",
		"f":     "OperationRefused",
		"ff+":   "OperationRefused",
		"f+b":   "OperationRefused",
		"e+?":   "",
		"ee-":   "",
		"-nn":   "",
		"ed+":   "QuorumLost",
		"eee":   "QuorumLost",
		"d":     "QuorumLost",
	} {
		operate(members).expect(t, members, want)
	}
}

func TestSurplusServers(t *testing.T) {
	o := operate("+++")
	o.List(1, "old1")
	o.List(4, "old4")
	o.expect(t, "that are dead", "Repair Kick old4, Repair db-1 Kick old1")

	o = operate("++++")
	o.size, o.goal.Replicas = 3, 3
	o.expect(t, "that someone runs", "OperationRefused")
}

func TestRepairsOfABadVolumeEnd(t *testing.T) {
	o := operate("d+e++")
	o.Members[0].FilesSetAside = raft.MaxFilesSetAside
	o.expect(t, "steps", "Repair db-0 Kick 0001, Repair db-2 Kick 0003, Repair db-2 Join, OperationRefused")
}

func TestOneChangeAtATime(t *testing.T) {
	if next := operate("+jn").decide(); next.Step != "" {
		t.Errorf("beside a member that joins: %s", words(next))
	}
	o := operate("++e")
	view := o.View(3)
	view.Leader.Report().Changing = true
	if next := raft.Decide(view, o.goal); next.Step != "" {
		t.Errorf("while the leader is busy: %s", words(next))
	}
}

func TestALeaderAloneIsNotBelieved(t *testing.T) {
	o := operate("++e")
	seen := []raft.Observation{o.Observe(0), o.Observe(1), o.Observe(2)}
	seen[1].Inspection = nil
	if next := raft.Decide(raft.Judge(o.ID, seen), o.goal); next != (raft.Plan{}) {
		t.Errorf("got %+v", next)
	}
}

func TestAMemberThatStopsIsNotCountedOn(t *testing.T) {
	o := operate("f++")
	seen := []raft.Observation{o.Observe(0), o.Observe(1), o.Observe(2)}
	seen[2].Stopping = true
	if next := raft.Decide(raft.Judge(o.ID, seen), o.goal); next.Step != "" {
		t.Errorf("got %s", words(next))
	}
}

func TestReplacement(t *testing.T) {
	const replaced = "Replace db-0 Kick 0001, Replace db-0 Discard, Replace db-0 Join"
	for _, c := range []struct{ members, annotation, want string }{
		{"?++", "db-0/0001", replaced},
		{"-+-++", "db-0/0001", replaced},
		{"+++", "db-0/0001", replaced},
		{"?++", "db-0/0002", ""},
		{"?++", "other-0/0001", ""},
		{"?++", "db-0", "OperationRefused"},
		{"?++", "db-0/", "OperationRefused"},
		{"+", "db-0/0001", "OperationRefused"},
		{"++?", "db-0/0001", "OperationRefused"},
		{"??+", "db-0/0001", ""},
	} {
		o := operate(c.members)
		o.goal.Replace = c.annotation
		o.expect(t, c.members+" "+c.annotation, c.want)
	}
}

func TestReplacementCanBeWithdrawnUntilTheKick(t *testing.T) {
	for passes, want := range []string{"", "", "Replace db-0 Discard, Replace db-0 Join"} {
		o := operate("?++")
		o.goal.Replace = "db-0/0001"
		for range passes {
			if _, _, err := o.pass(); err != nil {
				t.Fatal(err)
			}
		}
		o.goal.Replace = ""
		o.expect(t, "steps", want)
	}
}

func TestAWithdrawnReplacementDoesNotRideOnARepair(t *testing.T) {
	o := operate("e++")
	o.goal.Recorded = &v1alpha1.Operation{Type: v1alpha1.OperationReplace, Member: "db-0", Step: v1alpha1.StepKick, ClaimUID: o.Observe(0).ClaimUID}
	o.expect(t, "steps", "Repair db-0 Kick 0001, Repair db-0 Join")
}
