// Package apply decides what to do next for a VRouterConfig: start an attempt, wait for one, or rest.
// It is given what was observed and the time, and does no I/O.
package apply

import (
	"cmp"
	"time"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

const (
	// firstPoll is less than a router needs to load and commit anything.
	firstPoll = time.Second
	// An attempt is polled quickly at first, since most end within seconds.
	quickPoll, quickPollSpan = 500 * time.Millisecond, 5 * time.Second
	slowPoll                 = 3 * time.Second
	// latePoll paces the look-out for the result of an attempt that has timed out.
	latePoll = 30 * time.Second
	// busyRetry is the time from an attempt that met another commit to the next.
	busyRetry = 10 * time.Second
)

// Cause is a reason with its message.
type Cause struct{ Reason, Message string }

// Router is what a probe found.
type Router struct {
	// Cause has the reason RouterReady if the router can be configured.
	Cause
	// BootID is empty if the guest did not answer.
	BootID string
	// Away is true if the router counts as stopped only because its agent is not connected.
	Away bool
	// Refusal, if it has a reason, is why this router cannot be given the spec.
	Refusal Cause
	// After is when to probe again, if the router is not ready.
	After time.Duration
}

func (r Router) ready() bool { return r.Reason == v1.ReasonRouterReady }

// Facts is all that a decision rests on.
type Facts struct {
	Now time.Time
	// Digest and Timeout describe the spec as it is now.
	Digest  string
	Timeout time.Duration
	// Hold, if it has a reason, keeps the spec from the router.
	Hold Cause
	// Withheld, if it has a reason, keeps a new attempt from the router but leaves an earlier result standing.
	Withheld Cause
	// Purpose, unless empty, is that of every attempt: a dry run or a clean-up.
	Purpose v1.Purpose
	// Checked is true if the spec has checks.
	Checked bool
	// Corrects is true if the router has just been found drifted, and the spec asks to correct that.
	Corrects bool
	// MayDelete is false if the spec needs a person's approval to delete paths from the router, and has none.
	MayDelete bool

	// Phase, Attempt and Started come from the stored status.
	Phase   v1.Phase
	Attempt *v1.Attempt
	Started time.Time

	Router Router
	// Record is what the router says of Attempt. It is nil if the router was not asked, or did not answer.
	Record *vyos.Result
}

// Action is what must be done to the router.
type Action int

// The actions. Both that start an attempt must be stored in status first.
const (
	// Rest leaves the router alone.
	Rest Action = iota
	// Dispatch starts a new attempt, which needs an ID.
	Dispatch
	// Resume starts the stored attempt, of which the router has no record.
	Resume
	// Approve tells the router to keep a change whose checks have passed.
	Approve
)

// Decision is the next step, and the status that goes with it.
type Decision struct {
	Action  Action
	Attempt *v1.Attempt
	Phase   v1.Phase
	Cause
	// After asks for another pass. Zero leaves that to a watch.
	After time.Duration
}

// Decide returns the next step. It starts an attempt again only if the router says that it never began.
func Decide(f Facts) Decision {
	d := f.decide()
	if d.Phase == v1.PhaseApplying && d.Attempt.Purpose == v1.PurposeDryRun {
		d.Phase, d.Cause = v1.PhasePending, Cause{v1.ReasonPreviewing, "Waiting for the router's answer to the dry run"}
	}
	return d
}

func (f Facts) decide() Decision {
	f.Attempt = Settle(f)
	if f.Attempt = f.withBoot(); f.inFlight() {
		return f.follow()
	}
	// Once the spec has moved on, another config may change that router, so the result is not kept for a way back.
	if f.Attempt != nil && f.Attempt.Digest != f.Digest {
		f.Attempt = nil
	}
	switch {
	case f.Hold.Reason != "":
		return f.held()
	case f.Attempt == nil:
		return f.dispatch("", "Applying the configuration")
	case f.rebooted() && f.Attempt.Result == v1.ReasonApplied:
		return f.dispatch(v1.PurposeReboot, "Applying the configuration again, because the router has rebooted")
	case f.rebooted() && (!f.verifies() || !Failed(f.Attempt)):
		return f.dispatch(f.Attempt.Purpose, "Applying the configuration again, because the router has rebooted")
	case f.Attempt.Result == "":
		return f.start(Resume, f.Attempt, "Applying the configuration")
	case f.Attempt.Result == v1.ReasonRouterBusy:
		if wait := f.Started.Add(busyRetry).Sub(f.Now); wait > 0 {
			return f.keep(v1.PhasePending, f.result(), wait)
		}
		return f.dispatch(f.Attempt.Purpose, "Applying the configuration again, because the router was busy")
	case f.Attempt.Result == v1.ReasonDeletionsHeld:
		if !f.MayDelete {
			return f.keep(v1.PhasePending, f.result(), 0)
		}
		return f.dispatch("", "Applying the configuration, because its deletions are approved")
	case f.Attempt.Result == v1.ReasonDryRun:
		return f.keep(v1.PhasePending, f.result(), 0)
	case f.Attempt.Result == v1.ReasonApplied && f.Corrects && f.Withheld.Reason == "":
		return f.dispatch(v1.PurposeDrift, "Applying the configuration again, because the router has drifted")
	case f.Attempt.Result == v1.ReasonApplied:
		return f.applied()
	default:
		return f.failed()
	}
}

// inFlight is true for an attempt that runs, or may run for all that is known.
func (f Facts) inFlight() bool {
	return f.Attempt != nil && f.Attempt.Result == "" && (f.Record == nil || f.Record.InProgress())
}

func (f Facts) rebooted() bool { return f.Router.BootID != "" && f.Router.BootID != f.Attempt.BootID }

// verifies is true if the attempt runs checks. Should it fail, it may have cut the router off, so not even a reboot
// brings it again.
func (f Facts) verifies() bool {
	return f.Checked && f.Attempt.Digest == f.Digest && RunsChecks(f.Attempt.Purpose)
}

// RunsChecks is false after a reboot: the spec has passed before, its neighbours may still be booting, and undoing it
// could leave the router without a configuration.
func RunsChecks(purpose v1.Purpose) bool { return purpose == "" || purpose == v1.PurposeDrift }

func (f Facts) follow() Decision {
	d := f.keep(v1.PhaseApplying, f.progress(), f.pollInterval())
	if f.Record != nil && f.Record.State == vyos.Verified {
		d.Action, d.After = Approve, quickPoll
	}
	return d
}

func (f Facts) progress() Cause {
	if f.Record == nil {
		return Cause{v1.ReasonApplying, "The result of the apply cannot be read yet: " + f.Router.Message}
	}
	switch f.Record.State {
	case vyos.Unconfirmed:
		return Cause{v1.ReasonApplying, "The change is live, and will be undone unless it is confirmed"}
	case vyos.Verifying, vyos.Verified:
		return Cause{v1.ReasonVerifying, "The change is live, and will be undone unless its checks pass and it is confirmed"}
	default:
		return Cause{v1.ReasonApplying, "Applying the configuration"}
	}
}

func (f Facts) pollInterval() time.Duration {
	if f.Now.Sub(f.Started) < quickPollSpan {
		return quickPoll
	}
	return slowPoll
}

// held drops the attempt, so that the config is applied afresh once the hold ends.
func (f Facts) held() Decision {
	if f.Hold.Reason == v1.ReasonInvalidConfig {
		return Decision{Phase: v1.PhaseFailed, Cause: f.Hold}
	}
	return Decision{Phase: v1.PhasePending, Cause: f.Hold}
}

func (f Facts) dispatch(purpose v1.Purpose, message string) Decision {
	return f.start(Dispatch, &v1.Attempt{BootID: f.Router.BootID, Digest: f.Digest, Purpose: cmp.Or(f.Purpose, purpose)}, message)
}

func (f Facts) start(action Action, attempt *v1.Attempt, message string) Decision {
	if !f.Router.ready() {
		return f.awaitRouter()
	}
	if f.Withheld.Reason != "" {
		// An attempt that never began must not time out while it is withheld.
		if Unsettled(f.Attempt) {
			f.Attempt = nil
		}
		return f.keep(v1.PhasePending, f.Withheld, 0)
	}
	if f.Router.Refusal.Reason != "" {
		return f.keep(v1.PhaseFailed, f.Router.Refusal, 0)
	}
	return Decision{Action: action, Attempt: attempt, Phase: v1.PhaseApplying, Cause: Cause{v1.ReasonApplying, message}, After: firstPoll}
}

// applied trusts a result while the router answers. Stopping a VM changes nothing, but does not restore that trust.
func (f Facts) applied() Decision {
	if f.Router.ready() || f.Router.Reason == v1.ReasonVMNotRunning && f.Phase == v1.PhaseApplied {
		return f.keep(v1.PhaseApplied, f.result(), 0)
	}
	return f.awaitRouter()
}

func (f Facts) failed() Decision {
	if f.Attempt.Result == v1.ReasonApplyTimeout && (f.Record == nil || f.Record.InProgress()) {
		return f.keep(v1.PhaseFailed, f.result(), latePoll)
	}
	return f.keep(v1.PhaseFailed, f.result(), 0)
}

func (f Facts) awaitRouter() Decision {
	return f.keep(v1.PhasePending, f.Router.Cause, f.Router.After)
}

func (f Facts) result() Cause { return Cause{f.Attempt.Result, f.Attempt.Message} }

func (f Facts) keep(phase v1.Phase, cause Cause, after time.Duration) Decision {
	return Decision{Attempt: f.Attempt, Phase: phase, Cause: cause, After: after}
}
