package apply

import (
	"fmt"
	"slices"
	"strings"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// maxNamedLines bounds how many lines of a diff a message names.
const maxNamedLines = 6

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

func verdict(record vyos.Result, digest string) Cause {
	var end Cause
	switch record.State {
	case vyos.Applied:
		if record.Diff == nil || record.Diff.Total == 0 {
			return Cause{v1.ReasonApplied, "The router runs this configuration"}
		}
		return Cause{v1.ReasonApplied, "The router runs this configuration, after this change: " + NameLines(record.Diff)}
	case vyos.Previewed:
		return Cause{v1.ReasonDryRun, previewMessage(record)}
	case vyos.Imported:
		return Cause{v1.ReasonDryRun, "The router's configuration is in status.preview.config"}
	case vyos.NotRecorded:
		end = Cause{v1.ReasonRecordFailed, "The router cannot keep its record of owned paths and secrets, and is unchanged"}
	case vyos.Held:
		return Cause{v1.ReasonDeletionsHeld, heldMessage(*record.Deletions, digest)}
	case vyos.Busy:
		end = Cause{v1.ReasonRouterBusy, "The router is busy and unchanged, and will be tried again"}
	case vyos.Rejected:
		end = Cause{v1.ReasonConfigRejected, "The router rejected a line and is unchanged"}
	case vyos.Expired:
		end = Cause{v1.ReasonApplyTimeout, "The apply ran out of time before its commit, and the router is unchanged"}
	case vyos.Restored:
		end = Cause{v1.ReasonCommitFailed, "The commit failed, and the router is back at its previous configuration"}
	case vyos.NotRestored:
		end = Cause{v1.ReasonRestoreFailed, "The change had to be undone, and the router cannot be proved to be as it was before; check it"}
	case vyos.Reverted:
		end = Cause{v1.ReasonReverted, "The change was undone, and the router is back at its previous configuration"}
	case vyos.NotSaved:
		end = Cause{v1.ReasonSaveFailed, "The configuration is live but could not be saved"}
	default:
		end = Cause{v1.ReasonApplyInterrupted, "The apply did not end cleanly, so the router's state is unknown; check it"}
	}
	if record.Output != "" {
		end.Message += ": " + record.Output
	}
	return end
}

func previewMessage(record vyos.Result) string {
	switch {
	case len(record.Rejected) > 0:
		return "Nothing was committed. The router would reject " + record.Rejected[0]
	case record.Diff.Total == 0:
		return "Nothing was committed. An apply would change nothing"
	default:
		return "Nothing was committed. An apply would change: " + NameLines(record.Diff)
	}
}

// NameLines names the first lines of a diff, for a message.
func NameLines(diff *vyos.Diff) string {
	named := diff.Lines[:min(len(diff.Lines), maxNamedLines)]
	text := strings.Join(named, "; ")
	if more := diff.Total - len(named); more > 0 {
		text += fmt.Sprintf("; and %d more", more)
	}
	return text
}
