package apply

import (
	"fmt"
	"slices"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// Unsettled is true for an attempt whose record on the router is worth reading. Nothing can stop a script that has
// timed out, so its true result may still come.
func Unsettled(attempt *v1.Attempt) bool {
	return attempt != nil && (attempt.Result == "" || attempt.Result == v1.ReasonApplyTimeout)
}

// Failed is true for an attempt that ended badly and is not tried again unasked.
func Failed(attempt *v1.Attempt) bool {
	return attempt != nil && !slices.Contains([]string{"", v1.ReasonApplied, v1.ReasonDryRun, v1.ReasonRouterBusy}, attempt.Result)
}

// AtRest is true if only a reboot could make the router's next attempt due.
func (f Facts) AtRest() bool {
	return f.Attempt != nil && f.Attempt.Digest == f.Digest && !Unsettled(f.Attempt) &&
		f.Attempt.Result != v1.ReasonRouterBusy && f.Attempt.Result != v1.ReasonDeletionsHeld
}

// NothingFollows is true if this record of the attempt leads to no other: it still runs, or has applied the present spec.
func (f Facts) NothingFollows(record vyos.Result) bool {
	return record.State == vyos.Running || record.State == vyos.Applied && f.Attempt.Digest == f.Digest
}

// Settle returns the attempt with what is now known of its end. It leaves the given one as it is.
func Settle(f Facts) *v1.Attempt {
	var end Cause
	switch {
	case !Unsettled(f.Attempt):
		return f.Attempt
	case f.Record != nil && f.Record.Finished():
		end = verdict(*f.Record, f.Attempt.Digest)
	case f.Record != nil && f.Record.State == vyos.NeverStarted && f.Attempt.BootID == "" && f.Router.BootID != "":
		end = verdict(vyos.Result{State: vyos.Interrupted, Output: "it was for the original agent, which has been replaced since"}, f.Attempt.Digest)
	case f.Record != nil && f.Record.State == vyos.NeverStarted && f.Router.BootID == f.Attempt.BootID &&
		(f.Attempt.Result == v1.ReasonApplyTimeout || f.overdue()):
		// It stays failed: a change that has timed out must not come later by surprise.
		end = Cause{v1.ReasonApplyTimeout, fmt.Sprintf("The apply did not reach the router within %s, and the router is unchanged", f.Timeout)}
	case f.Record != nil && f.Record.State == vyos.NeverStarted && f.rebooted() && f.verifies():
		end = Cause{v1.ReasonApplyInterrupted, "The router rebooted before the change was known to have passed its checks; check it"}
	case f.inFlight() && f.overdue():
		end = Cause{v1.ReasonApplyTimeout, fmt.Sprintf("The apply gave no result within %s, and may still change the router", f.Timeout)}
	default:
		return f.Attempt
	}
	settled := *f.Attempt
	settled.Result, settled.Message = end.Reason, end.Message
	return &settled
}

func (f Facts) overdue() bool { return f.Now.Sub(f.Started) > f.Timeout }
