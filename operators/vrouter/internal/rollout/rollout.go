// Package rollout decides the next step of a staged rollout: which config to write, or why to wait or halt.
// It is given what was observed and the time, and does no I/O.
package rollout

import (
	"fmt"
	"slices"
	"time"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// storedPrecision is what a time loses in a status. A pause is longer by it, so that it is never cut short.
const storedPrecision = time.Second

// State is how a router stands to the spec that its config holds now, which need not be the present render.
type State int

// The states of a router.
const (
	// Absent means that there is no config.
	Absent State = iota
	// InFlight means that the router has neither taken nor refused the spec.
	InFlight
	// Held means that the spec is kept from the router until a person acts.
	Held
	Applied
	Failed
)

// Router is one target of the binding.
type Router struct {
	Target, Config string
	State          State
	// AppliedAt is when the state became Applied.
	AppliedAt time.Time
	// Due is true if the config must be written.
	Due bool
}

// Facts is all that a decision rests on.
type Facts struct {
	Now time.Time
	// Spec has a staged mode.
	Spec     *v1.RolloutSpec
	Frontier v1.RolloutStatus
	// Routers are in the order of targetRefs.
	Routers []Router
}

// Action is the kind of a step.
type Action int

// The actions.
const (
	// Wait writes nothing yet.
	Wait Action = iota
	// Write stores the target as the frontier, and only then writes its config.
	Write
	// Halt writes nothing until a failure is cured.
	Halt
	// Complete means that nothing is left to write or wait for.
	Complete
)

// Decision is the next step.
type Decision struct {
	Action Action
	// Index is the place in Routers of the one to write.
	Index   int
	Message string
	// After asks for another pass.
	After time.Duration
}

// Decide returns the next step. It writes no config but the frontier's until the frontier's wait is over.
func Decide(f Facts) Decision {
	if f.checksHealth() {
		if i := f.first(func(r Router) bool { return r.State == Failed && !r.Due }); i >= 0 {
			return Decision{Action: Halt, Message: fmt.Sprintf("VRouterConfig %q is Failed", f.Routers[i].Config), After: f.Spec.Poll()}
		}
	}
	frontier := f.first(func(r Router) bool { return r.Target == f.Frontier.LastUpdatedTarget })
	next := f.next(frontier)
	if next < 0 || next != frontier {
		if awaited, after := f.gate(frontier); after > 0 {
			return Decision{Action: Wait, Message: f.progress(0) + "; waiting for " + awaited, After: after}
		}
	}
	switch {
	case next >= 0:
		// The write's own event brings the pass that works out the wait.
		return Decision{Action: Write, Index: next, Message: f.progress(1), After: f.Spec.Poll()}
	case !f.checksHealth():
		return Decision{Action: Complete, Message: "Every config is written"}
	}
	if i := f.first(func(r Router) bool { return r.State != Applied }); i >= 0 {
		return Decision{Action: Wait, Message: fmt.Sprintf("waiting for all configs Applied; VRouterConfig %q is not", f.Routers[i].Config), After: f.Spec.Poll()}
	}
	return Decision{Action: Complete, Message: "Every config is applied"}
}

func (f Facts) checksHealth() bool { return f.Spec.Mode == v1.RolloutModeWaitForApplied }

func (f Facts) first(matches func(Router) bool) int { return slices.IndexFunc(f.Routers, matches) }

// next is the first router that is due, but for two that go ahead: a frontier that only a write can get to Applied,
// since the gate would wait for it for ever, and a failed router, since no healthy one is risked while it is broken.
func (f Facts) next(frontier int) int {
	if f.checksHealth() {
		if frontier >= 0 && f.Routers[frontier].Due && slices.Contains([]State{Absent, Held, Failed}, f.Routers[frontier].State) {
			return frontier
		}
		if i := f.first(func(r Router) bool { return r.State == Failed }); i >= 0 {
			return i
		}
	}
	return f.first(func(r Router) bool { return r.Due })
}

// gate says what the frontier is waited for, and when to look again. It is open if that is not in the future.
func (f Facts) gate(frontier int) (awaited string, after time.Duration) {
	target, since := f.Frontier.LastUpdatedTarget, f.Frontier.LastUpdateTime.Time
	// A frontier that left targetRefs may be dead, so only time is asked of it.
	if frontier >= 0 && f.checksHealth() {
		switch r := f.Routers[frontier]; r.State {
		case Applied:
			since = r.AppliedAt
		case Held:
			return fmt.Sprintf("VRouterConfig %q, which is held until a person acts", r.Config), f.Spec.Poll()
		default:
			return fmt.Sprintf("VRouterConfig %q to be Applied", r.Config), f.Spec.Poll()
		}
	}
	pause := f.Spec.Pause()
	if target == "" || pause == 0 {
		return "", 0
	}
	return fmt.Sprintf("%s to pass after target %q", pause, target), since.Add(pause).Add(storedPrecision).Sub(f.Now)
}

func (f Facts) progress(beingWritten int) string {
	updated := beingWritten
	for _, r := range f.Routers {
		if !r.Due {
			updated++
		}
	}
	return fmt.Sprintf("%d/%d targets updated", updated, len(f.Routers))
}
