package rollout_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/rollout"
)

// frontier is what a write of these targets has stored.
func frontier(batch string, canary *v1.CanaryStatus) v1.RolloutStatus {
	status := v1.RolloutStatus{LastUpdateTime: metav1.NewTime(start), Canary: canary}
	if targets := strings.Fields(batch); len(targets) > 0 {
		status.Batch, status.LastUpdatedTarget = targets, targets[len(targets)-1]
	}
	return status
}

func describe(facts rollout.Facts, decision rollout.Decision) string {
	if decision.Action != rollout.Write {
		return decision.Message
	}
	var written []string
	for _, i := range decision.Write {
		written = append(written, facts.Routers[i].Target)
	}
	text := fmt.Sprint("write ", written, " of ", decision.Intent.LastBatch())
	if canary := decision.Intent.Canary; canary != nil {
		text += fmt.Sprint(", canaries ", canary.Targets, " ", canary.Passed)
	}
	return text + "."
}

func TestFleets(t *testing.T) {
	tried := func(revision string, passed bool, targets ...string) *v1.CanaryStatus {
		return &v1.CanaryStatus{Revision: revision, Targets: targets, Passed: passed}
	}
	// With pairs, a and b are one, c and d the next, and so on. The pause is a minute, and what is applied became so at second 30.
	for _, c := range []struct {
		name, size     string
		canary         int32
		pairs, byTime  bool
		routers, batch string
		tried          *v1.CanaryStatus
		second         time.Duration
		want           string
	}{
		{name: "a count", size: "2", routers: "applied applied* absent* absent*", want: "write [b c] of [b c]."},
		{name: "a percentage is rounded down", size: "70%", routers: "absent* absent* absent* absent*", want: "write [a b] of [a b]."},
		{name: "but not to nothing", size: "1%", routers: "absent* absent*", want: "write [a] of [a]."},
		{name: "all of a batch is awaited", size: "2", routers: "flying applied applied*", batch: "a b", want: `"edge.a" to be Applied`},
		{name: "a crash leaves the rest of a batch", size: "2", routers: "flying applied* applied*", batch: "a b", want: "write [b] of [a b]."},
		{name: "a batch that shrank is not refilled", size: "1", routers: "flying applied* applied*", batch: "a b", want: `"edge.a" to be Applied`},
		{name: "a partly failed batch halts", size: "2", routers: "applied failed applied*", batch: "a b", want: `"edge.b" is Failed`},
		{name: "its way back starts at the failure", size: "2", routers: "applied* failed* applied", batch: "a b", want: "write [b] of [a b]."},
		{name: "a stale secret does not hold the gate", size: "2", routers: "applied* held* held*", batch: "b c", want: "write [b c] of [b c]."},
		{name: "batches go by time", size: "2", byTime: true, routers: "failed flying absent* absent* absent*", batch: "a b", want: "write [c d] of [c d]."},

		{name: "the canary goes alone", size: "3", canary: 1, routers: "applied applied* applied*", want: "write [b] of [b], canaries [b] false."},
		{name: "canaries keep to the batch size", size: "1", canary: 2, routers: "absent* absent*", want: "write [a] of [a], canaries [a] false."},
		{name: "the last canary goes alone", size: "2", canary: 3, routers: "applied applied absent* absent*", batch: "a b", tried: tried("now", false, "a", "b"),
			want: "write [c] of [c], canaries [a b c] false."},
		{name: "a canary soaks", size: "3", canary: 1, routers: "applied absent*", batch: "a", tried: tried("now", false, "a"), second: 60, want: `to pass after target "a"`},
		{name: "then come batches", size: "3", canary: 1, routers: "applied absent* absent*", batch: "a", tried: tried("now", false, "a"),
			want: "write [b c] of [b c], canaries [a] true."},
		{name: "a canary that was never written has not passed", size: "3", canary: 1, routers: "applied* applied*", batch: "a", tried: tried("now", false, "a"),
			want: "write [a] of [a], canaries [a] false."},
		{name: "each canary must be well", size: "1", canary: 2, routers: "flying applied absent*", batch: "b", tried: tried("now", false, "a", "b"), want: `"edge.a" to be Applied`},
		{name: "each change has a canary", size: "3", canary: 1, routers: "applied* applied* applied*", batch: "b c", tried: tried("before", true, "a"),
			want: "write [a] of [a], canaries [a] false."},
		{name: "also within a batch in flight", size: "3", canary: 1, routers: "applied flying* flying*", batch: "b c", tried: tried("before", true, "a"),
			want: "write [b] of [b c], canaries [b] false."},
		{name: "whose other members wait for it", size: "3", canary: 1, routers: "applied flying failed*", batch: "b c", tried: tried("now", false, "b"), want: `"edge.b" to be Applied`},

		{name: "a batch has one of each pair", size: "3", pairs: true, routers: "absent* absent* absent* absent*", want: "write [a c] of [a c]."},
		{name: "a reboot keeps the partner out", size: "3", pairs: true, routers: "applied* flying applied*", want: "write [c] of [c]."},
		{name: "and is named", size: "3", pairs: true, routers: "applied* flying", want: `"edge.b", which is in flight and shares pair=0 with target "a"`},
		{name: "also if the partner has failed", size: "3", pairs: true, routers: "failed* flying applied*", batch: "a", want: "shares pair=0"},
		{name: "a router is not its own partner", size: "3", pairs: true, routers: "flying* applied*", batch: "a", want: "write [a] of [a]."},
		{name: "a held partner is not in flight", size: "3", pairs: true, routers: "held* held*", want: "write [a] of [a]."},
		{name: "time does not let a partner in", size: "3", pairs: true, byTime: true, routers: "flying applied*", batch: "a", want: "shares pair=0"},
	} {
		facts := rollout.Facts{
			Now: start.Add(cmp.Or(c.second, 999) * time.Second), Spec: spec(v1.RolloutModeWaitForApplied, time.Minute),
			Revision: "now", Routers: routers(c.routers), Frontier: frontier(c.batch, c.tried),
		}
		if c.byTime {
			facts.Spec = spec(v1.RolloutModeFixedInterval, time.Minute)
		}
		facts.Spec.BatchSize, facts.Spec.Canary, facts.Spec.AntiAffinityLabels = new(intstr.Parse(c.size)), c.canary, []string{"pair"}
		for i := range facts.Routers {
			if c.pairs {
				facts.Routers[i].Labels = map[string]string{"pair": fmt.Sprint(i / 2)}
			}
		}
		if got := describe(facts, rollout.Decide(facts)); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestABatchIsBounded(t *testing.T) {
	facts := rollout.Facts{Now: start, Spec: &v1.RolloutSpec{Mode: v1.RolloutModeWaitForApplied, BatchSize: new(intstr.Parse("100%"))}}
	for i := range 10000 {
		facts.Routers = append(facts.Routers, rollout.Router{Target: fmt.Sprint("r", i), Due: true})
	}
	if got := rollout.Decide(facts); len(got.Write) != v1.MaxBatchSize || len(got.Intent.Batch) != v1.MaxBatchSize {
		t.Errorf("%d are written and %d stored", len(got.Write), len(got.Intent.Batch))
	}
}
