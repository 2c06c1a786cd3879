package render

import (
	"k8s.io/apimachinery/pkg/api/equality"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// Holds reports whether a stored spec needs no write to be the rendered one. A person's spec.suspend does not count,
// nor does secretRevisions, which a render cannot know.
func Holds(stored, rendered v1.VRouterConfigSpec) bool {
	return stored.TargetRef == rendered.TargetRef && stored.Checks == rendered.Checks && stored.DryRun == rendered.DryRun &&
		equality.Semantic.DeepEqual(stored.ApplyOptions, rendered.ApplyOptions) && SaysTheSame(stored, rendered)
}

// SaysTheSame looks past layout and quoting, for which no router is touched. The original operator stored a
// template's output as it came.
func SaysTheSame(stored, rendered v1.VRouterConfigSpec) bool {
	if stored.Config == rendered.Config && stored.Commands == rendered.Commands {
		return true
	}
	change, err := vyos.ParseChange(stored.Config, stored.Commands)
	return err == nil && change.Block.Folded().String() == rendered.Config && change.Commands.String() == rendered.Commands
}
