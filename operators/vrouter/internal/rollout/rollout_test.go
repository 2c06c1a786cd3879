package rollout_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/rollout"
)

var start = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func spec(mode v1.RolloutMode, pause time.Duration) *v1.RolloutSpec {
	if mode == v1.RolloutModeFixedInterval {
		return &v1.RolloutSpec{Mode: mode, WaitInterval: &metav1.Duration{Duration: pause}}
	}
	return &v1.RolloutSpec{Mode: mode, WaitAfterApplied: &metav1.Duration{Duration: pause}}
}

// routers reads states such as "applied failed*" as the routers a and b. A star marks one that is due.
func routers(text string) []rollout.Router {
	states := map[string]rollout.State{
		"absent": rollout.Absent, "flying": rollout.InFlight, "held": rollout.Held, "applied": rollout.Applied, "failed": rollout.Failed,
	}
	var list []rollout.Router
	for i, word := range strings.Fields(text) {
		state, due := strings.CutSuffix(word, "*")
		name := string(rune('a' + i))
		list = append(list, rollout.Router{Target: name, Config: "edge." + name, State: states[state], Due: due, AppliedAt: start.Add(30 * time.Second)})
	}
	return list
}

func TestDecide(t *testing.T) {
	const healthy, fixed, poll = v1.RolloutModeWaitForApplied, v1.RolloutModeFixedInterval, v1.DefaultPollInterval
	write := func(index int, message string) rollout.Decision {
		return rollout.Decision{Action: rollout.Write, Write: []int{index}, Message: message + " targets updated", After: poll}
	}
	wait := func(message string, after time.Duration) rollout.Decision {
		return rollout.Decision{Action: rollout.Wait, Message: message, After: after}
	}
	halt := rollout.Decision{Action: rollout.Halt, Message: `VRouterConfig "edge.b" is Failed`, After: poll}
	// The pause is a minute, the frontier was written at second 0, and what is applied became so at second 30.
	for _, c := range []struct {
		name              string
		mode              v1.RolloutMode
		routers, frontier string
		second            time.Duration
		want              rollout.Decision
	}{
		{"the first write has no gate", healthy, "absent* absent*", "", 0, write(0, "1/2")},
		{"the frontier is awaited", healthy, "flying absent*", "a", 999, wait(`1/2 targets updated; waiting for VRouterConfig "edge.a" to be Applied`, poll)},
		{"a held frontier is named", healthy, "held absent*", "a", 999, wait(`1/2 targets updated; waiting for VRouterConfig "edge.a", which is held until a person acts`, poll)},
		{"the soak counts from Applied", healthy, "applied absent*", "a", 70, wait(`1/2 targets updated; waiting for 1m0s to pass after target "a"`, 21*time.Second)},
		{"after the soak comes the next", healthy, "applied applied applied*", "a", 91, write(2, "3/3")},
		{"a new render waits for the old frontier", healthy, "applied* flying*", "b", 999, wait(`0/2 targets updated; waiting for VRouterConfig "edge.b" to be Applied`, poll)},
		{"the frontier is rewritten at once", healthy, "applied flying*", "b", 0, write(1, "2/2")},
		{"an evicted frontier costs its time", healthy, "applied*", "gone", 1, wait(`0/1 targets updated; waiting for 1m0s to pass after target "gone"`, time.Minute)},
		{"and no more", healthy, "applied*", "gone", 61, write(0, "1/1")},
		{"a failure anywhere halts", healthy, "applied failed applied*", "a", 999, halt},
		{"a change to others does not resume", healthy, "applied* failed", "b", 999, halt},
		{"a change to all starts at the failure", healthy, "applied* failed*", "b", 0, write(1, "1/2")},
		{"also if that is not the frontier", healthy, "applied* failed* applied*", "c", 999, write(1, "1/3")},
		{"a frontier with no config goes first", healthy, "applied* absent*", "b", 0, write(1, "1/2")},
		{"and so does a held one", healthy, "applied* held*", "b", 0, write(1, "1/2")},
		{"completion needs every router", healthy, "flying applied", "b", 999, wait(`waiting for all configs Applied; VRouterConfig "edge.a" is not`, poll)},
		{"complete", healthy, "applied applied", "b", 91, rollout.Decision{Action: rollout.Complete, Message: "Every config is applied"}},
		{"the interval counts from the write", fixed, "applied absent*", "a", 31, wait(`1/2 targets updated; waiting for 1m0s to pass after target "a"`, 30*time.Second)},
		{"the interval ignores a failure", fixed, "failed absent*", "a", 61, write(1, "2/2")},
		{"the last interval is waited out", fixed, "applied applied", "b", 60, wait(`2/2 targets updated; waiting for 1m0s to pass after target "b"`, time.Second)},
		{"written is complete", fixed, "failed flying", "b", 61, rollout.Decision{Action: rollout.Complete, Message: "Every config is written"}},
	} {
		got := rollout.Decide(rollout.Facts{
			Now: start.Add(c.second * time.Second), Spec: spec(c.mode, time.Minute), Routers: routers(c.routers),
			Frontier: v1.RolloutStatus{LastUpdatedTarget: c.frontier, LastUpdateTime: metav1.NewTime(start)},
		})
		if got.Action != c.want.Action || !slices.Equal(got.Write, c.want.Write) || got.Message != c.want.Message || got.After != c.want.After {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}
