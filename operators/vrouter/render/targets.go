package render

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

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
	return append(names, selected...), nil
}
