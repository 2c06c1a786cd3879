package kinds

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/switchyard-operators/switchyard/internal/cli/output"
	"github.com/switchyard-operators/switchyard/internal/common/api"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// Bounds on what a report shows of a preview.
const shownGroups, shownLines = 3, 5

// Tally words a binding's counts and its Stage.
func Tally(routers *v1.RouterCounts, stage string) string {
	if routers == nil {
		return ""
	}
	text := fmt.Sprintf("%d/%d routers applied", routers.Applied, routers.Total)
	if routers.Failed > 0 {
		text += fmt.Sprintf(", %d failed", routers.Failed)
	}
	if routers.Drifted > 0 {
		text += fmt.Sprintf(", %d drifted", routers.Drifted)
	}
	if stage != "" {
		text += "; " + stage
	}
	return text
}

// Stage names the canaries or the batch at which a rollout stands. It is empty for a router that has its turn alone.
func Stage(binding *v1.VRouterBinding) string {
	rollout, ready := binding.Status.Rollout, meta.FindStatusCondition(binding.Status.Conditions, api.ConditionReady)
	switch {
	case rollout == nil || ready == nil || ready.Reason != v1.ReasonRolloutInProgress && ready.Reason != v1.ReasonRolloutHalted:
		return ""
	case rollout.Canary != nil && !rollout.Canary.Passed:
		return "canary: " + output.Some(rollout.Canary.Targets)
	case len(rollout.Batch) > 0:
		return "batch: " + output.Some(rollout.Batch)
	default:
		return ""
	}
}

// previewOf is the start of a dry run's answers, each line after a line break.
func previewOf(obj Object) string {
	lines := []string{""}
	switch obj := obj.(type) {
	case *v1.VRouterConfig:
		if preview := obj.Status.Preview; preview != nil && preview.Diff != nil {
			lines = append(lines, answerLines(*preview.Diff, preview.Rejected)...)
		}
	case *v1.VRouterBinding:
		if obj.Status.Preview != nil {
			lines = append(lines, groupLines(obj.Status.Preview)...)
		}
	}
	return strings.Join(lines, "\n")
}

func groupLines(preview *v1.BindingPreview) []string {
	var lines []string
	groups := preview.Groups[:min(len(preview.Groups), shownGroups)]
	for _, group := range groups {
		if answer := answerLines(group.Diff, group.Rejected); len(answer) > 0 {
			heading := output.Count(int(group.TotalTargets), "router") + ": " + output.SomeOf(group.Targets, int(group.TotalTargets))
			lines = append(append(lines, heading), answer...)
		}
	}
	if more := int(preview.TotalGroups) - len(groups); more > 0 {
		lines = append(lines, "and "+output.Count(more, "other answer"))
	}
	return lines
}

func answerLines(diff v1.Diff, rejected []string) []string {
	var lines []string
	for _, line := range rejected[:min(len(rejected), shownLines)] {
		lines = append(lines, "! "+line)
	}
	return append(lines, output.DiffLines(diff, shownLines)...)
}
