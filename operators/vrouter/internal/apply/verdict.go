package apply

import (
	"fmt"
	"strings"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// How many lines of a diff, and how many held deletions, a message names.
const maxNamedLines, maxNamedPaths = 6, 3

// verdict words the end of an attempt for a status.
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

// heldMessage names the first paths that a spec would delete, and says how to approve.
func heldMessage(deletions vyos.Deletions, digest string) string {
	named := deletions.Paths[:min(len(deletions.Paths), maxNamedPaths)]
	paths := strings.Join(named, "; ")
	if more := deletions.Total - len(named); more > 0 {
		paths += fmt.Sprintf("; and %d more (see status.takeOver.deletions)", more)
	}
	return fmt.Sprintf("The router is unchanged, because this spec would delete paths that the original operator left on it. "+
		"Add them to the spec, or annotate this VRouterConfig with %s=%s to delete: %s", v1.AnnotationApproveDeletions, digest, paths)
}
