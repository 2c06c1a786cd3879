package rollout_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/sets"
	"pgregory.net/rapid"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/rollout"
)

var names = []string{"a", "b", "c", "d", "e", "f"}

// config is a stored config. Versions stand for specs.
type config struct {
	version   int
	state     rollout.State
	appliedAt time.Time
	// byItself marks a flight that no write began.
	byItself bool
}

// world is a binding with its configs. Like a status, it hands times on in whole seconds.
type world struct {
	now      time.Time
	spec     *v1.RolloutSpec
	targets  []string
	labels   map[string]map[string]string
	render   map[string]int
	configs  map[string]config
	cache    map[string]config
	frontier v1.RolloutStatus

	// The rest is what the checks remember, apart from the frontier.
	lastBatch     []string
	lastWrittenAt time.Time
	revision      string
	reached       sets.Set[string]
}

func newWorld(t *rapid.T) *world {
	w := &world{
		now: start, targets: names, labels: map[string]map[string]string{},
		render: map[string]int{}, configs: map[string]config{}, cache: map[string]config{},
	}
	w.spec = rapid.SampledFrom([]*v1.RolloutSpec{
		spec(v1.RolloutModeWaitForApplied, 0), spec(v1.RolloutModeWaitForApplied, 2*time.Second), spec(v1.RolloutModeFixedInterval, 2*time.Second),
	}).Draw(t, "spec")
	w.spec.BatchSize = rapid.SampledFrom([]*intstr.IntOrString{nil, new(intstr.Parse("2")), new(intstr.Parse("4")), new(intstr.Parse("50%"))}).Draw(t, "size")
	w.spec.AntiAffinityLabels = []string{"pair", "site"}[:rapid.IntRange(0, 2).Draw(t, "keys")]
	if w.checksHealth() {
		w.spec.Canary = rapid.Int32Range(0, 2).Draw(t, "canary")
	}
	for _, name := range names {
		w.labels[name] = rapid.MapOf(rapid.SampledFrom([]string{"pair", "site"}), rapid.SampledFrom([]string{"", "x", "y"})).Draw(t, "labels")
	}
	return w
}

func (w *world) checksHealth() bool { return w.spec.Mode == v1.RolloutModeWaitForApplied }

func (w *world) presentRevision() string {
	var text []string
	for _, name := range w.targets {
		text = append(text, fmt.Sprint(name, w.render[name]))
	}
	return fmt.Sprint(text)
}

// decide starts from the cache, and reads the true configs only of a decision's witnesses.
func (w *world) decide() rollout.Decision {
	seen := maps.Clone(w.cache)
	for {
		facts := rollout.Facts{Now: w.now, Spec: w.spec, Frontier: w.frontier, Revision: w.presentRevision()}
		for _, name := range w.targets {
			c := seen[name]
			facts.Routers = append(facts.Routers, rollout.Router{
				Target: name, Labels: w.labels[name], State: c.state, AppliedAt: c.appliedAt.Truncate(time.Second), Due: w.differs(name, c),
			})
		}
		decision, confirmed := rollout.Decide(facts), true
		for _, i := range decision.Witnesses {
			name := w.targets[i]
			confirmed, seen[name] = confirmed && seen[name] == w.configs[name], w.configs[name]
		}
		if confirmed {
			return decision
		}
	}
}

func (w *world) differs(name string, c config) bool {
	return c.state == rollout.Absent || c.version != w.render[name]
}

func (w *world) due(name string) bool { return w.differs(name, w.configs[name]) }

// pass is the controller, which stores its intent and then gets to make some writes before it crashes.
func (w *world) pass(t *rapid.T, writes int) rollout.Action {
	decision := w.decide()
	if decision.Action != rollout.Write {
		return decision.Action
	}
	if len(decision.Write) > w.spec.BatchOf(len(w.targets)) {
		t.Fatalf("%v is more than a batch", decision.Write)
	}
	w.frontier = decision.Intent
	if revision := w.presentRevision(); revision != w.revision {
		w.revision, w.reached = revision, sets.New[string]()
	}
	for _, i := range decision.Write[:min(writes, len(decision.Write))] {
		name := w.targets[i]
		w.checkWrite(t, name)
		if w.checksHealth() {
			w.checkHealth(t, name)
			w.checkCanaries(t, name)
		}
		w.configs[name] = config{version: w.render[name], state: rollout.InFlight, byItself: w.configs[name].byItself}
		w.lastBatch, w.lastWrittenAt = w.frontier.LastBatch(), w.now
		w.reached.Insert(name)
	}
	return decision.Action
}

func (w *world) checkWrite(t *rapid.T, name string) {
	if !w.due(name) || !slices.Contains(w.frontier.LastBatch(), name) {
		t.Fatalf("%s is written with no need or no intent", name)
	}
	if !slices.Contains(w.lastBatch, name) && w.now.Sub(w.lastWrittenAt) < w.spec.Pause() {
		t.Fatalf("%s is written %s after %s", name, w.now.Sub(w.lastWrittenAt), w.lastBatch)
	}
	for other, c := range w.configs {
		for _, key := range w.spec.AntiAffinityLabels {
			mine, labelled := w.labels[name][key]
			if theirs, too := w.labels[other][key]; labelled && too && mine == theirs && other != name && c.state == rollout.InFlight {
				t.Fatalf("%s is written while %s, which shares its %s, is in flight", name, other, key)
			}
		}
	}
}

func (w *world) checkHealth(t *rapid.T, name string) {
	flying := 0
	for other, c := range w.configs {
		if c.state == rollout.InFlight && !c.byItself {
			flying++
		}
		// No read can be sure of a failure that comes long after the write, unless it is a canary's.
		known := w.cache[other] == c || slices.Contains(w.frontier.LastBatch(), other) || w.frontier.Canary != nil && slices.Contains(w.frontier.Canary.Targets, other)
		if c.state == rollout.Failed && !w.due(other) && (known || !c.byItself) {
			t.Fatalf("%s is written although %s has failed", name, other)
		}
	}
	if w.configs[name].state != rollout.InFlight && flying >= w.spec.BatchOf(len(w.targets)) {
		t.Fatalf("%s is written while %d are in flight", name, flying)
	}
}

// checkCanaries holds the first write beyond the canaries against the routers that the change has reached.
func (w *world) checkCanaries(t *rapid.T, name string) {
	if w.spec.Canary == 0 || w.reached.Has(name) || w.reached.Len() != int(w.spec.Canary) {
		return
	}
	for canary := range w.reached {
		c := w.configs[canary]
		// A crash may have come between the verdict on the canaries and this write.
		if hadPassed := c.byItself || c.state == rollout.Absent; !hadPassed && (c.state != rollout.Applied || w.now.Sub(c.appliedAt) < w.spec.Pause()) {
			t.Fatalf("%s is written while the canary %s is %+v", name, canary, c)
		}
	}
}

func (w *world) finish(name string, state rollout.State) {
	if c := w.configs[name]; c.state == rollout.InFlight {
		w.configs[name] = config{version: c.version, state: state, appliedAt: w.now, byItself: c.byItself}
	}
}

func (w *world) finishAll() {
	for _, name := range names {
		w.finish(name, rollout.Applied)
	}
}

func (w *world) actions() map[string]func(*rapid.T) {
	someName := func(t *rapid.T) string { return rapid.SampledFrom(names).Draw(t, "target") }
	return map[string]func(*rapid.T){
		"pass":       func(t *rapid.T) { w.cache = maps.Clone(w.configs); w.pass(t, len(names)) },
		"stale pass": func(t *rapid.T) { w.pass(t, len(names)) },
		"crash":      func(t *rapid.T) { w.pass(t, rapid.IntRange(0, 2).Draw(t, "writes")) },
		"time": func(t *rapid.T) {
			w.now = w.now.Add(time.Duration(rapid.IntRange(1, 40).Draw(t, "tenths")) * time.Second / 10)
		},
		"edit one": func(t *rapid.T) { w.render[someName(t)] = rapid.IntRange(0, 2).Draw(t, "version") },
		"edit all": func(t *rapid.T) { w.renderAll(rapid.IntRange(0, 2).Draw(t, "version")) },
		"retarget": func(t *rapid.T) {
			w.targets = rapid.Permutation(names).Draw(t, "order")[:rapid.IntRange(1, len(names)).Draw(t, "count")]
			maps.DeleteFunc(w.configs, func(name string, _ config) bool { return !slices.Contains(w.targets, name) })
		},
		"all succeed": func(*rapid.T) { w.finishAll() },
		"succeed":     func(t *rapid.T) { w.finish(someName(t), rollout.Applied) },
		"fail":        func(t *rapid.T) { w.finish(someName(t), rollout.Failed) },
		"hold":        func(t *rapid.T) { w.finish(someName(t), rollout.Held) },
		"reboot": func(t *rapid.T) {
			if name := someName(t); w.configs[name].state == rollout.Applied {
				w.configs[name] = config{version: w.configs[name].version, state: rollout.InFlight, byItself: true}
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

// complete lets every apply succeed until the rollout ends.
func (w *world) complete(t *rapid.T) {
	for passes := 0; ; passes++ {
		if w.cache = maps.Clone(w.configs); w.pass(t, len(names)) == rollout.Complete {
			break
		}
		if passes > 3*len(names) {
			t.Fatalf("the rollout does not end: %+v", w.decide())
		}
		w.finishAll()
		w.now = w.now.Add(time.Minute)
	}
	if slices.ContainsFunc(w.targets, w.due) {
		t.Fatalf("the rollout is complete with the configs %+v", w.configs)
	}
}

func TestThePaceIsKeptAndThereIsNoDeadEnd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		for range 8 {
			t.Repeat(w.actions())
		}
		// Whatever has happened, a good change then reaches every router.
		w.renderAll(3)
		w.complete(t)
	})
}

func TestTheOldTemplateRollsBackOnlyWhatItMust(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		w.complete(t)
		before := maps.Clone(w.configs)
		w.renderAll(1)
		actions := w.actions()
		for _, edit := range []string{"edit one", "edit all", "retarget", "reboot", "delete a config"} {
			delete(actions, edit)
		}
		t.Repeat(actions)

		halted := maps.Clone(w.configs)
		w.renderAll(0)
		w.complete(t)
		for name, c := range halted {
			if c.version == 0 && w.configs[name] != before[name] {
				t.Fatalf("%s never had the change, and was touched", name)
			}
		}
	})
}
