package rollout_test

import (
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/rollout"
)

var names = []string{"a", "b", "c", "d"}

// config is a stored config. Versions stand for specs.
type config struct {
	version   int
	state     rollout.State
	appliedAt time.Time
}

// world is a binding with its configs. Like a status, it hands times on in whole seconds.
type world struct {
	now      time.Time
	spec     *v1.RolloutSpec
	targets  []string
	render   map[string]int
	configs  map[string]config
	frontier v1.RolloutStatus

	lastWritten   string
	lastWrittenAt time.Time
}

func (w *world) decide() rollout.Decision {
	facts := rollout.Facts{Now: w.now, Spec: w.spec, Frontier: w.frontier}
	for _, name := range w.targets {
		c := w.configs[name]
		facts.Routers = append(facts.Routers, rollout.Router{
			Target: name, State: c.state, AppliedAt: c.appliedAt.Truncate(time.Second), Due: w.due(name),
		})
	}
	return rollout.Decide(facts)
}

func (w *world) due(name string) bool {
	return w.configs[name].state == rollout.Absent || w.configs[name].version != w.render[name]
}

// pass is the controller. One that crashes has stored the frontier and not the config.
func (w *world) pass(t *rapid.T, crashes bool) rollout.Action {
	decision := w.decide()
	if decision.Action != rollout.Write {
		return decision.Action
	}
	name := w.targets[decision.Index]
	w.frontier = v1.RolloutStatus{LastUpdatedTarget: name, LastUpdateTime: metav1.NewTime(w.now.Truncate(time.Second))}
	if !crashes {
		w.checkWrite(t, name)
		w.configs[name] = config{version: w.render[name], state: rollout.InFlight}
		w.lastWritten, w.lastWrittenAt = name, w.now
	}
	return decision.Action
}

func (w *world) checkWrite(t *rapid.T, name string) {
	if !w.due(name) {
		t.Fatalf("%s is written with no need", name)
	}
	if name != w.lastWritten && w.now.Sub(w.lastWrittenAt) < w.spec.Pause() {
		t.Fatalf("%s is written %s after %s", name, w.now.Sub(w.lastWrittenAt), w.lastWritten)
	}
	if w.spec.Mode != v1.RolloutModeWaitForApplied {
		return
	}
	for other, c := range w.configs {
		if other != name && c.state == rollout.InFlight {
			t.Fatalf("%s is written while %s is in flight", name, other)
		}
		if c.state == rollout.Failed && !w.due(other) {
			t.Fatalf("%s is written although %s has failed", name, other)
		}
	}
}

func (w *world) finish(name string, state rollout.State) {
	if c := w.configs[name]; c.state == rollout.InFlight {
		w.configs[name] = config{version: c.version, state: state, appliedAt: w.now}
	}
}

func (w *world) actions() map[string]func(*rapid.T) {
	someName := func(t *rapid.T) string { return rapid.SampledFrom(names).Draw(t, "target") }
	return map[string]func(*rapid.T){
		"pass":  func(t *rapid.T) { w.pass(t, false) },
		"crash": func(t *rapid.T) { w.pass(t, true) },
		"time": func(t *rapid.T) {
			w.now = w.now.Add(time.Duration(rapid.IntRange(1, 40).Draw(t, "tenths")) * time.Second / 10)
		},
		"edit one": func(t *rapid.T) { w.render[someName(t)] = rapid.IntRange(0, 2).Draw(t, "version") },
		"edit all": func(t *rapid.T) { w.renderAll(rapid.IntRange(0, 2).Draw(t, "version")) },
		"retarget": func(t *rapid.T) {
			w.targets = rapid.Permutation(names).Draw(t, "order")[:rapid.IntRange(1, len(names)).Draw(t, "count")]
			for name := range w.configs {
				if !slices.Contains(w.targets, name) {
					delete(w.configs, name)
				}
			}
		},
		"succeed": func(*rapid.T) { w.finish(w.lastWritten, rollout.Applied) },
		"fail":    func(*rapid.T) { w.finish(w.lastWritten, rollout.Failed) },
		"hold":    func(*rapid.T) { w.finish(w.lastWritten, rollout.Held) },
		"fail later": func(t *rapid.T) {
			if name := someName(t); w.configs[name].state == rollout.Applied {
				w.configs[name] = config{version: w.configs[name].version, state: rollout.Failed}
			}
		},
		"delete a config": func(t *rapid.T) { delete(w.configs, someName(t)) },
	}
}

func (w *world) renderAll(version int) {
	for _, name := range names {
		w.render[name] = version
	}
}

func TestOneRouterAtATimeAndNoDeadEnd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := &world{now: start, targets: names, render: map[string]int{}, configs: map[string]config{}}
		w.spec = rapid.SampledFrom([]*v1.RolloutSpec{
			spec(v1.RolloutModeWaitForApplied, 0), spec(v1.RolloutModeWaitForApplied, 2*time.Second), spec(v1.RolloutModeFixedInterval, 2*time.Second),
		}).Draw(t, "spec")
		for range 4 {
			t.Repeat(w.actions())
		}

		// Whatever has happened, a good change then reaches every router.
		w.renderAll(3)
		for passes := 0; w.pass(t, false) != rollout.Complete; passes++ {
			if passes > 3*len(names) {
				t.Fatalf("the rollout does not end: %+v", w.decide())
			}
			w.finish(w.lastWritten, rollout.Applied)
			w.now = w.now.Add(time.Minute)
		}
		if slices.ContainsFunc(w.targets, w.due) {
			t.Fatalf("the rollout is complete with the configs %+v", w.configs)
		}
	})
}
