package render

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// A batch in a binding's status may name all targets, and must fit into etcd's 1.5 MiB with the spec.
const maxTargets, maxNameBytes = 10000, 600_000

// ErrTooManyTargets is the error of a binding that must be divided.
var ErrTooManyTargets = errors.New("too many targets for one binding")

// Targets names a binding's targets, each once: those of targetRefs in their order, whether or not the sources hold
// them, and then by name those that targetSelector selects. It selects none that is being deleted.
func Targets(binding *v1.VRouterBinding, sources Sources) ([]string, error) {
	selector, err := binding.Selector()
	if err != nil {
		return nil, err
	}
	var names, selected []string
	named := sets.New[string]()
	for _, ref := range binding.Spec.TargetRefs {
		if !named.Has(ref.Name) {
			named.Insert(ref.Name)
			names = append(names, ref.Name)
		}
	}
	for name, target := range sources.Targets {
		if target != nil && !named.Has(name) && target.DeletionTimestamp.IsZero() && selector.Matches(labels.Set(target.Labels)) {
			selected = append(selected, name)
		}
	}
	slices.Sort(selected)
	names = append(names, selected...)
	if err := checkTargetLimits(names); err != nil {
		return nil, err
	}
	return names, nil
}

func checkTargetLimits(names []string) error {
	bytes := 0
	for _, name := range names {
		bytes += len(name)
	}
	switch {
	case len(names) > maxTargets:
		return fmt.Errorf("%w: there are %d, and the limit is %d", ErrTooManyTargets, len(names), maxTargets)
	case bytes > maxNameBytes:
		return fmt.Errorf("%w: their names take %d bytes, and the limit is %d", ErrTooManyTargets, bytes, maxNameBytes)
	default:
		return nil
	}
}
