package raft

import (
	"slices"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// roll restarts followers first and the leader last, which costs one election. Each waits until all have caught up.
func (v View) roll() Plan {
	if !v.Well() || slices.ContainsFunc(v.Members, func(m Member) bool { return !m.Ready }) {
		return Plan{}
	}
	for _, m := range slices.Backward(v.Members) {
		if m.Outdated && m.is(v1alpha1.MemberFollower) {
			return restart(m)
		}
	}
	if v.Leader.Outdated {
		return restart(*v.Leader)
	}
	return Plan{}
}

// revive needs no quorum: a member that is down has nothing to lose, and the new spec may be its cure.
func (v View) revive() Plan {
	for _, m := range v.Members {
		if m.Outdated && m.is(v1alpha1.MemberDown) {
			return restart(m)
		}
	}
	return Plan{}
}

func restart(m Member) Plan {
	return plan(v1alpha1.OperationRestart, m.Name, v1alpha1.StepDeletePod, "its pod is from an earlier spec")
}
