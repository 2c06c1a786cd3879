package reconcile

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

type record struct {
	ran      []string
	reported map[string][]Outcome
}

func (r *record) Report(condition string, outcome Outcome) {
	r.reported[condition] = append(r.reported[condition], outcome)
}

func (r *record) observeStep(name, _ string, _ time.Duration, _ error) { r.ran = append(r.ran, name) }

func step(name, condition string, outcome Outcome) Step[*record] {
	return Step[*record]{Name: name, Condition: condition, Run: func(context.Context, *record) Outcome { return outcome }}
}

func TestAggregateNamesEveryProblemAndKeepsTheWorst(t *testing.T) {
	broken := errors.New("broken")
	state := &record{reported: map[string][]Outcome{}}
	got := RunStages(t.Context(), state,
		[]Step[*record]{step("a", "A", Done("Fine", "fine")), step("a2", "A", Wait("Slow", "slow", time.Minute).Proceed())},
		[]Step[*record]{step("b", "B", Failed("Error", broken)), step("c", "C", Blocked("Stuck", "stuck").RequeueAfter(time.Second))},
		[]Step[*record]{step("d", "D", Done("Fine", "fine"))})

	if got.OK || !got.Stalled || got.Reason != api.ReasonNotAllReady || got.rootReason() != "Stuck" ||
		got.Message != "A: slow; B: broken; C: stuck" || got.After != time.Second || !errors.Is(got.Err, broken) {
		t.Errorf("got %+v", got)
	}
	if !slices.Equal(state.ran, []string{"a", "a2", "b", "c"}) || state.reported["A"][0].Reason != "Slow" {
		t.Errorf("ran %v and reported %+v", state.ran, state.reported)
	}
}

func TestStagesProperties(t *testing.T) {
	outcomes := []Outcome{
		Done("Fine", "m"), Done("Running", "m").RequeueAfter(time.Second), Wait("Slow", "m", time.Minute), Wait("Slow", "m", 0).Proceed(),
		Blocked("Stuck", "m"), Failed("Error", errors.New("m")), Postpone(time.Hour),
	}
	rapid.Check(t, func(t *rapid.T) {
		var stages [][]Step[*record]
		var due []string
		stopped, allOK := false, true
		for i, drawn := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(outcomes), 1, 3), 1, 4).Draw(t, "stages") {
			var stage []Step[*record]
			for j, outcome := range drawn {
				name := fmt.Sprint(i, ".", j)
				stage = append(stage, step(name, rapid.SampledFrom([]string{"A", "B", "C"}).Draw(t, name), outcome))
				allOK = allOK && outcome.OK
				if !stopped {
					due = append(due, name)
				}
			}
			stages = append(stages, stage)
			stopped = stopped || slices.ContainsFunc(drawn, func(o Outcome) bool { return o.Stop })
		}

		state := &record{reported: map[string][]Outcome{}}
		got := RunStages(context.Background(), state, stages...)
		if !slices.Equal(state.ran, due) || got.OK != allOK {
			t.Fatalf("ran %v of %v, with %+v", state.ran, due, got)
		}
		for condition, reports := range state.reported {
			if len(reports) != 1 {
				t.Fatalf("%s was set %d times", condition, len(reports))
			}
		}
	})
}

func TestEventKind(t *testing.T) {
	ready := []metav1.Condition{{Type: "Ready", Status: metav1.ConditionTrue, ObservedGeneration: 1}}
	stuck := []metav1.Condition{{Type: "Ready", Status: metav1.ConditionFalse, ObservedGeneration: 1}, {Type: "Stalled", Status: metav1.ConditionTrue, Reason: "Stuck"}}
	slow := []metav1.Condition{stuck[0], {Type: "Reconciling", Status: metav1.ConditionTrue, Reason: "Slow"}}
	for name, c := range map[string]struct {
		before     []metav1.Condition
		generation int64
		outcome    Outcome
		want       string
	}{
		"first progress":          {nil, 1, Wait("Slow", "", 0), ""},
		"becomes ready":           {stuck, 1, Done("Fine", ""), corev1.EventTypeNormal},
		"stays ready":             {ready, 2, Done("Fine", ""), ""},
		"rolls out a new spec":    {ready, 2, Wait("Slow", "", 0), ""},
		"falls ill":               {ready, 1, Wait("Slow", "", 0), corev1.EventTypeWarning},
		"progress turns stuck":    {slow, 1, Blocked("Slow", ""), corev1.EventTypeWarning},
		"stays stuck":             {stuck, 1, Blocked("Stuck", ""), ""},
		"stuck on something else": {stuck, 1, Blocked("Other", ""), corev1.EventTypeWarning},
		"stuck on a new spec too": {stuck, 2, Blocked("Stuck", ""), corev1.EventTypeWarning},
	} {
		if got := eventKind(c.before, "Ready", c.generation, c.outcome); got != c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestTruncateKeepsTextValidAndWithinTheLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, limit := rapid.String().Draw(t, "text"), rapid.IntRange(3, 20).Draw(t, "limit")
		got := truncate(text, limit)
		if len(got) > limit || !utf8.ValidString(got) || !strings.HasPrefix(text, strings.TrimSuffix(got, "…")) || len(text) <= limit && got != text {
			t.Fatalf("got %q", got)
		}
	})
}
