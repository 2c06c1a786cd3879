// Package rollout decides the next step of a staged rollout: which configs to write, or why to wait or halt.
// It is given what was observed and the time, and does no I/O.
package rollout

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// State is how a router stands to the spec that its config holds now, which need not be the present render.
type State int

// The states of a router.
const (
	// Absent means that there is no config.
	Absent State = iota
	// InFlight means that the router has neither taken nor refused the spec.
	InFlight
	// Held means that the spec is kept from the router until a person acts.
	Held
	Applied
	Failed
)

// Router is one target of the binding.
type Router struct {
	Target, Config string
	Labels         map[string]string
	State          State
	// AppliedAt is when the state became Applied.
	AppliedAt time.Time
	// Due is true if the config must be written.
	Due bool
}

// Facts is all that a decision rests on.
type Facts struct {
	Now time.Time
	// Spec has a staged mode.
	Spec     *v1.RolloutSpec
	Frontier v1.RolloutStatus
	// Revision identifies what all the targets render to. Only canaries need it.
	Revision string
	// Routers are in the binding's order.
	Routers []Router
}

// Action is the kind of a step.
type Action int

// The actions.
const (
	// Wait writes nothing yet.
	Wait Action = iota
	// Write stores the intent, and only then writes the configs.
	Write
	// Halt writes nothing until a failure is cured.
	Halt
	// Complete means that nothing is left to write or wait for.
	Complete
)

// Decision is the next step.
type Decision struct {
	Action Action
	// Write has the places in Routers of those to write.
	Write []int
	// Intent is the frontier to store before that, without its retries.
	Intent v1.RolloutStatus
	// Witnesses are the places of the routers that the decision rests on. It holds only if they were not read from a cache.
	Witnesses []int
	Message   string
	// After asks for another pass.
	After time.Duration
}

// plan is the facts, with what follows from them.
type plan struct {
	Facts
	// places finds a target in Routers.
	places map[string]int
	batch  sets.Set[string]
	trial  trial
}

// Decide returns the next step. It writes no config but those of the last batch until that batch's wait is over.
func Decide(f Facts) Decision {
	p := &plan{Facts: f, places: make(map[string]int, len(f.Routers)), batch: sets.New(f.Frontier.LastBatch()...)}
	for i, r := range f.Routers {
		p.places[r.Target] = i
	}
	if i := p.first(func(r Router) bool { return r.State == Failed && !r.Due }); i >= 0 && p.checksHealth() {
		return Decision{Action: Halt, Witnesses: []int{i}, Message: fmt.Sprintf("VRouterConfig %q is Failed", f.Routers[i].Config), After: f.Spec.Poll()}
	}
	p.trial = p.resumeTrial()
	last := p.gate(f.Frontier.LastBatch())
	picked, rival := p.pick(p.candidates(), !last.open())
	switch {
	case len(picked) > 0:
		return p.write(picked, !last.open())
	case !last.open() && (rival == "" || !p.lastBatchIsDue()):
		return p.wait(last)
	case rival != "":
		return p.wait(gate{rival, f.Spec.Poll()})
	case p.first(func(r Router) bool { return r.Due }) >= 0:
		return p.wait(p.gate(p.trial.Targets))
	default:
		return p.finish()
	}
}

func (p *plan) wait(closed gate) Decision {
	return Decision{Action: Wait, Message: p.progress(0) + "; waiting for " + closed.awaited, After: closed.after}
}

// write keeps the last batch while its gate is closed, so that none of its members is lost sight of.
func (p *plan) write(picked []int, gateClosed bool) Decision {
	witnesses := p.witnesses(picked)
	var batch []string
	for _, i := range picked {
		batch = append(batch, p.Routers[i].Target)
		p.trial.enlist(p.Routers[i].Target)
	}
	if gateClosed {
		batch = p.Frontier.LastBatch()
	}
	intent := v1.RolloutStatus{LastUpdatedTarget: batch[len(batch)-1], LastUpdateTime: metav1.NewTime(p.Now).Rfc3339Copy(), Canary: p.trial.status()}
	if len(batch) > 1 {
		intent.Batch = batch
	}
	// The writes' own events bring the pass that works out the wait.
	return Decision{Action: Write, Write: picked, Intent: intent, Witnesses: witnesses, Message: p.progress(len(picked)), After: p.Spec.Poll()}
}

func (p *plan) finish() Decision {
	if !p.checksHealth() {
		return Decision{Action: Complete, Witnesses: p.witnesses(nil), Message: "Every config is written"}
	}
	if i := p.first(func(r Router) bool { return r.State != Applied }); i >= 0 {
		return Decision{Action: Wait, Message: fmt.Sprintf("waiting for all configs Applied; VRouterConfig %q is not", p.Routers[i].Config), After: p.Spec.Poll()}
	}
	return Decision{Action: Complete, Witnesses: p.witnesses(nil), Message: "Every config is applied"}
}

// witnesses are the last batch, the canaries, and the picked routers with all that share a label with them.
func (p *plan) witnesses(picked []int) []int {
	named, groups := p.batch.Clone().Insert(p.trial.Targets...), sets.New[string]()
	for _, i := range picked {
		named.Insert(p.Routers[i].Target)
		groups.Insert(p.groupsOf(p.Routers[i])...)
	}
	var witnesses []int
	for i, r := range p.Routers {
		if named.Has(r.Target) || groups.HasAny(p.groupsOf(r)...) {
			witnesses = append(witnesses, i)
		}
	}
	return witnesses
}

func (p *plan) lastBatchIsDue() bool {
	return p.first(func(r Router) bool { return r.Due && p.batch.Has(r.Target) }) >= 0
}

func (p *plan) checksHealth() bool { return p.Spec.Mode == v1.RolloutModeWaitForApplied }

func (p *plan) first(matches func(Router) bool) int { return slices.IndexFunc(p.Routers, matches) }

func (p *plan) count(matches func(Router) bool) int {
	count := 0
	for _, r := range p.Routers {
		if matches(r) {
			count++
		}
	}
	return count
}

func (p *plan) progress(beingWritten int) string {
	return fmt.Sprintf("%d/%d targets updated", beingWritten+p.count(func(r Router) bool { return !r.Due }), len(p.Routers))
}
