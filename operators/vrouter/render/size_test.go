package render_test

import (
	"errors"
	"fmt"
	"testing"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

func TestTargetsAreBounded(t *testing.T) {
	for _, c := range []struct {
		targets, nameLength int
		refused             bool
	}{{10000, 60, false}, {10001, 8, true}, {2371, 253, false}, {2372, 253, true}} {
		binding := &v1.VRouterBinding{}
		for i := range c.targets {
			binding.Spec.TargetRefs = append(binding.Spec.TargetRefs, v1.NameRef{Name: fmt.Sprintf("%0*d", c.nameLength, i)})
		}
		names, err := render.Targets(binding, render.NewSources())
		if errors.Is(err, render.ErrTooManyTargets) != c.refused || !c.refused && len(names) != c.targets {
			t.Errorf("%+v: got %d targets and %v", c, len(names), err)
		}
	}
}
