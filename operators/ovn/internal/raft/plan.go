package raft

import (
	"cmp"
	"fmt"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// Goal is what is asked of a database.
type Goal struct {
	// Replicas is how many of the members stay.
	Replicas        int
	ElectionTimerMs int64
	// Replace is the value of the annotation that replaces a member.
	Replace string
	// Recorded is the operation in status, or nil.
	Recorded *v1alpha1.Operation
}

// Plan is what to do next. With no Step, that is to wait.
type Plan struct {
	// Operation has no time.
	v1alpha1.Operation
	// ElectionTimerMs is what StepSetTimer sets.
	ElectionTimerMs int64
	// Why says what the operation is for.
	Why string
	// Refusal says what a person must do.
	Refusal Refusal
}

// Refusal is a condition's reason and message.
type Refusal struct{ Reason, Message string }

func refuse(format string, args ...any) Plan {
	return Plan{Refusal: Refusal{v1alpha1.ReasonOperationRefused, fmt.Sprintf(format, args...)}}
}

func plan(kind v1alpha1.OperationType, member string, step v1alpha1.OperationStep, why string) Plan {
	return Plan{Operation: v1alpha1.Operation{Type: kind, Member: member, Step: step}, Why: why}
}

func kick(kind v1alpha1.OperationType, member string, server Server, why string) Plan {
	next := plan(kind, member, v1alpha1.StepKick, why)
	next.ServerID = server.ID
	return next
}

// Decide returns the one next step. It needs no memory but the recorded operation, so it goes on after a crash.
func Decide(view View, goal Goal) Plan {
	// A leader's word counts only with a majority behind it: one that was cut off may not know yet.
	if !view.majority(func(m *Member) bool { return m.Votes }) {
		return first(view.revive(), Plan{Refusal: view.lostQuorum()}, view.diskTrouble())
	}
	if view.Leader.Report().Changing {
		return Plan{}
	}
	plans := []Plan{view.diskTrouble(), view.replace(goal), view.removeStrangers()}
	for _, member := range view.inTurn(goal) {
		plans = append(plans, view.repair(member, goal))
	}
	return first(append(plans, view.shrink(goal), view.revive(), view.roll(), view.retime(goal))...)
}

// first prefers any step to a refusal, so that a member which needs a person holds up no other.
func first(plans ...Plan) Plan {
	var refusal Refusal
	for _, next := range plans {
		if next.Step != "" {
			return next
		}
		refusal = cmp.Or(refusal, next.Refusal)
	}
	return Plan{Refusal: refusal}
}

// Continues reports whether the plan is a step of the recorded operation.
func (p Plan) Continues(recorded *v1alpha1.Operation) bool {
	return recorded != nil && p.Type == recorded.Type && p.Member == recorded.Member
}

// IsRecorded reports whether the plan's step may be taken.
func (p Plan) IsRecorded(recorded *v1alpha1.Operation) bool {
	return p.Continues(recorded) && p.Step == recorded.Step && p.ServerID == recorded.ServerID && p.ClaimUID == recorded.ClaimUID
}

// Finished reports whether the recorded operation has reached its end.
func Finished(view View, goal Goal) bool {
	switch recorded, member := goal.Recorded, view.member(goal.Recorded.Member); {
	case recorded.Type == v1alpha1.OperationShrink:
		return len(view.Members) == goal.Replicas
	case recorded.Type == v1alpha1.OperationRetime:
		return view.Leader != nil && view.Leader.Report().ElectionTimerMs == goal.ElectionTimerMs
	case recorded.Member == "":
		return view.Leader != nil && len(view.Surplus()) == 0
	case member == nil, recorded.Type == v1alpha1.OperationReplace && member.ClaimUID == recorded.ClaimUID:
		return false
	case recorded.Type == v1alpha1.OperationRestart:
		return member.Healthy() && !member.Outdated
	default:
		return member.Healthy() && len(member.Servers) == 1
	}
}
