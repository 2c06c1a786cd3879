package binding

import (
	"cmp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// These keep status.preview to a fraction of what an object may hold. Each router's stand-in has more.
const (
	maxGroups        = 10
	maxNames         = 20
	maxDiffLines     = 50
	maxRejectedLines = 10
	maxLineSize      = 300
)

// sumUpPreviews groups the routers by what their stand-ins say.
func sumUpPreviews(previews []router, spared []*v1.VRouterConfig) *v1.BindingPreview {
	summary := &v1.BindingPreview{}
	places := map[string]int{}
	for _, r := range previews {
		answer := answerOf(r, summary)
		if answer == nil {
			continue
		}
		key := answer.Diff.Digest + "\n" + strings.Join(answer.Rejected, "\n")
		if _, known := places[key]; !known {
			places[key], summary.Groups = len(summary.Groups), append(summary.Groups, groupFor(answer))
		}
		group := &summary.Groups[places[key]]
		if group.TotalTargets++; len(group.Targets) < maxNames {
			group.Targets = append(group.Targets, r.target)
		}
	}
	slices.SortStableFunc(summary.Groups, func(a, b v1.PreviewGroup) int {
		return cmp.Or(cmp.Compare(min(b.TotalRejected, 1), min(a.TotalRejected, 1)), cmp.Compare(b.TotalTargets, a.TotalTargets))
	})
	summary.TotalGroups, summary.Groups = int32(len(summary.Groups)), summary.Groups[:min(len(summary.Groups), maxGroups)]
	for _, config := range spared {
		note(&summary.Removed, config.Spec.TargetRef.Name, afterDeletion(config))
	}
	return summary
}

// answerOf returns a router's answer to the present render and request, or notes in the summary why there is none.
func answerOf(r router, summary *v1.BindingPreview) *v1.Preview {
	if r.fault != nil {
		note(&summary.Failed, r.target, r.fault.Error())
		return nil
	}
	if r.due {
		note(&summary.Pending, r.target, "")
		return nil
	}
	previewed, stalled, answer := present(r.config, v1.ConditionPreviewed), present(r.config, api.ConditionStalled), r.config.Status.Preview
	switch {
	case previewed == nil || hasOpenRequest(r.config) || !r.config.DeletionTimestamp.IsZero():
		note(&summary.Pending, r.target, "")
	case previewed.Status == metav1.ConditionTrue && answer != nil && answer.Diff != nil:
		return answer
	case stalled != nil:
		note(&summary.Failed, r.target, previewed.Reason+": "+previewed.Message)
	default:
		note(&summary.Pending, r.target, previewed.Reason+": "+previewed.Message)
	}
	return nil
}

func groupFor(answer *v1.Preview) v1.PreviewGroup {
	group := v1.PreviewGroup{Diff: *answer.Diff, Rejected: cutLines(answer.Rejected, maxRejectedLines), TotalRejected: int32(len(answer.Rejected))}
	group.Diff.Lines = cutLines(answer.Diff.Lines, maxDiffLines)
	return group
}

func note(notes *v1.TargetNotes, target, message string) {
	if notes.Total++; len(notes.Targets) < maxNames {
		notes.Targets = append(notes.Targets, v1.TargetNote{Name: target, Message: cutLine(message)})
	}
}

func cutLines(lines []string, limit int) []string {
	var kept []string
	for _, line := range lines[:min(len(lines), limit)] {
		kept = append(kept, cutLine(line))
	}
	return kept
}

func cutLine(line string) string {
	if len(line) <= maxLineSize {
		return line
	}
	return strings.ToValidUTF8(line[:maxLineSize], "") + "…"
}
