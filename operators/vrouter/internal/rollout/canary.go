package rollout

import (
	"slices"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// trial is how far the present change has been tried on canaries. Where none are asked for, it has passed.
type trial struct {
	v1.CanaryStatus
	wanted int
}

// resumeTrial starts anew whenever the render is not the one that the stored canaries got.
func (p *plan) resumeTrial() trial {
	t := trial{CanaryStatus: v1.CanaryStatus{Revision: p.Revision}, wanted: int(p.Spec.Canary)}
	if stored := p.Frontier.Canary; stored != nil && stored.Revision == p.Revision {
		t.CanaryStatus = *stored.DeepCopy()
	}
	switch {
	case t.wanted == 0:
		t.Passed = true
	case !t.Passed && len(t.Targets) >= t.wanted:
		unwritten := p.count(func(r Router) bool { return r.Due && slices.Contains(t.Targets, r.Target) })
		t.Passed = unwritten == 0 && p.gate(t.Targets).open()
	}
	return t
}

func (t *trial) admits(target string) bool {
	return t.Passed || len(t.Targets) < t.wanted || slices.Contains(t.Targets, target)
}

func (t *trial) enlist(target string) {
	if !t.Passed && !slices.Contains(t.Targets, target) {
		t.Targets = append(t.Targets, target)
	}
}

func (t *trial) clone() trial { return trial{*t.DeepCopy(), t.wanted} }

func (t *trial) status() *v1.CanaryStatus {
	if t.wanted == 0 {
		return nil
	}
	return t.DeepCopy()
}
