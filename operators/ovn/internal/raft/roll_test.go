package raft_test

import (
	"testing"

	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
)

func (o *operator) changeSpec() {
	for i := range o.size {
		o.Members[i].Outdated = true
	}
}

func TestRoll(t *testing.T) {
	for _, c := range []struct{ members, leader, want string }{
		{"+", "0001", "Restart db-0 DeletePod"},
		{"+++", "0003", "Restart db-1 DeletePod, Restart db-0 DeletePod, Restart db-2 DeletePod"},
		{"-++", "0002", "Restart db-0 DeletePod, Restart db-2 DeletePod, Restart db-1 DeletePod"},
		{"+?+", "0001", ""},
		{"++b", "0001", ""},
		{"f", "0001", "OperationRefused"},
		{"?-?", "", "Restart db-1 DeletePod"},
		{"+??", "", ""},
		{"++e", "0001", "Repair db-2 Kick 0003, Repair db-2 Join, Restart db-2 DeletePod, Restart db-1 DeletePod, Restart db-0 DeletePod"},
	} {
		o := operate(c.members)
		o.Leader = c.leader
		o.changeSpec()
		o.expect(t, c.members, c.want)
	}
}

func TestASpecThatDoesNotStartCostsOneMember(t *testing.T) {
	o := operate("++-")
	o.changeSpec()
	o.Members[2].Outdated = false
	o.expect(t, "with the bad spec", "")

	o.Members[0].Outdated, o.Members[1].Outdated, o.Members[2].Outdated = false, false, true
	o.expect(t, "once it is taken back", "Restart db-2 DeletePod")
}

func TestRollWaitsForThePodToBeReady(t *testing.T) {
	o := operate("+++")
	o.Members[0].Outdated = true
	view := o.View(3)
	view.Members[2].Ready = false
	if next := raft.Decide(view, o.goal); next.Step != "" {
		t.Errorf("got %s", words(next))
	}
}
