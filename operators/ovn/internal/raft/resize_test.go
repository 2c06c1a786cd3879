package raft_test

import "testing"

func TestScaling(t *testing.T) {
	for _, c := range []struct {
		members, leader string
		replicas        int
		want            string
	}{
		{"+", "0001", 3, "Join db-1 Join, Join db-2 Join"},
		{"+++++", "0001", 3, "Shrink Kick 0004, Shrink Kick 0005, Shrink Retire"},
		{"+++", "0002", 1, "Shrink Kick 0003, Shrink Kick 0002, Shrink Retire"},
		{"++?", "0001", 1, "Shrink Kick 0003, Shrink Kick 0002, Shrink Retire"},
		{"+++nn", "0001", 3, "Shrink Retire"},
		{"?++++", "0002", 3, ""},
		{"+b+++", "0001", 3, ""},
		{"e++++", "0002", 3, "Repair db-0 Kick 0001, Repair db-0 Join, Shrink Kick 0004, Shrink Kick 0005, Shrink Retire"},
		{"+??", "", 1, ""},
	} {
		o := operate(c.members)
		o.Leader = c.leader
		o.scale(c.replicas)
		o.expect(t, c.members, c.want)
	}
}

func TestALoneMemberWaitsForOneThatJoins(t *testing.T) {
	o := operate("+jn")
	o.scale(1)
	if next := o.decide(); next.Step != "" {
		t.Errorf("got %s", words(next))
	}
}

func TestElectionTimer(t *testing.T) {
	o := operate("++?")
	o.goal.ElectionTimerMs = 5000
	o.expect(t, "with a member cut off", "")
	o.Members[2].CutOff = false
	o.expect(t, "up", "Retime SetTimer, Retime SetTimer, Retime SetTimer")
	o.goal.ElectionTimerMs = 1000
	o.expect(t, "down", "Retime SetTimer")
}
