package raft

import (
	"fmt"
	"slices"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// shrink kicks the members beyond the goal one by one, and only then lets their pods and claims go.
func (v View) shrink(goal Goal) Plan {
	stay, leave := v.Members[:goal.Replicas], slices.Clone(v.Members[goal.Replicas:])
	if len(leave) == 0 {
		return Plan{}
	}
	why := fmt.Sprintf("replicas is %d", goal.Replicas)
	for _, m := range leave {
		if stale := m.stale(m.Servers); len(stale) > 0 {
			return kick(v1alpha1.OperationShrink, "", stale[0], why)
		}
	}
	if slices.ContainsFunc(stay, func(m Member) bool { return !m.Healthy() }) {
		return Plan{}
	}
	slices.SortStableFunc(leave, func(a, b Member) int { return a.worth() - b.worth() })
	for _, m := range leave {
		if len(m.Servers) > 0 {
			return kick(v1alpha1.OperationShrink, "", m.Servers[0], why)
		}
	}
	// Added just as its pod went, it would cost a lone member the quorum.
	if len(stay) == 1 && slices.ContainsFunc(leave, func(m Member) bool { return m.arriving() }) {
		return Plan{}
	}
	return plan(v1alpha1.OperationShrink, "", v1alpha1.StepRetire, why)
}

// worth ranks what a member gives the cluster. A leader that goes last can only hand over to one that stays.
func (m *Member) worth() int {
	switch {
	case !m.Votes:
		return 0
	case !m.Healthy():
		return 1
	case m.is(v1alpha1.MemberFollower):
		return 2
	default:
		return 3
	}
}

// retime keeps to Raft's rule that the timer may at most double in one change.
func (v View) retime(goal Goal) Plan {
	present := v.Leader.Report().ElectionTimerMs
	if present == goal.ElectionTimerMs || !v.Well() {
		return Plan{}
	}
	next := plan(v1alpha1.OperationRetime, "", v1alpha1.StepSetTimer, fmt.Sprintf("electionTimerMs is %d", goal.ElectionTimerMs))
	next.ElectionTimerMs = min(goal.ElectionTimerMs, 2*present)
	return next
}
