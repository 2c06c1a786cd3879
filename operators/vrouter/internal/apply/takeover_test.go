package apply

import (
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

func TestInherit(t *testing.T) {
	early, late := new(metav1.NewTime(epoch)), new(metav1.NewTime(epoch.Add(time.Hour)))
	for name, c := range map[string]struct {
		status     v1.VRouterConfigStatus
		generation int64
		reboot     *metav1.Time
		want       string
	}{
		"applied":              {v1.VRouterConfigStatus{Phase: v1.PhaseApplied}, 1, nil, v1.ReasonApplied},
		"failed":               {v1.VRouterConfigStatus{Phase: v1.PhaseFailed}, 1, nil, v1.ReasonApplyInterrupted},
		"applying":             {v1.VRouterConfigStatus{Phase: v1.PhaseApplying}, 1, nil, ""},
		"edited since":         {v1.VRouterConfigStatus{Phase: v1.PhaseApplied}, 2, nil, ""},
		"rebooted since":       {v1.VRouterConfigStatus{Phase: v1.PhaseApplied, LastRebootHandledTime: early}, 1, late, ""},
		"reboot handled":       {v1.VRouterConfigStatus{Phase: v1.PhaseApplied, LastRebootHandledTime: late}, 1, late, v1.ReasonApplied},
		"applied since reboot": {v1.VRouterConfigStatus{Phase: v1.PhaseApplied, LastAppliedTime: late}, 1, early, v1.ReasonApplied},
	} {
		config := &v1.VRouterConfig{ObjectMeta: metav1.ObjectMeta{Generation: c.generation}, Status: c.status}
		config.Status.ObservedGeneration = 1
		got := Inherit(config, &v1.VRouterTarget{Status: v1.VRouterTargetStatus{LastRebootTime: c.reboot}})
		if (got == nil) != (c.want == "") || got != nil && got.Result != c.want {
			t.Errorf("%s: got %+v, want %q", name, got, c.want)
		}
	}
}

func TestInheritedAttemptBelongsToTheFirstBootSeen(t *testing.T) {
	ready := Router{Cause: Cause{Reason: v1.ReasonRouterReady}, BootID: "boot"}
	for reason, want := range map[string]Action{v1.ReasonRouterNotReady: Rest, v1.ReasonVMNotRunning: Dispatch} {
		f := Facts{Digest: "spec", Attempt: &v1.Attempt{Digest: "spec", Result: v1.ReasonApplied}, Router: Router{Cause: Cause{Reason: reason}}}
		f.Attempt, f.Router = Decide(f).Attempt, ready
		if got := Decide(f); got.Action != want || got.Attempt.BootID != "boot" {
			t.Errorf("after %s: got %+v", reason, got)
		}
	}
}

func TestHeldMessageCountsWhatItLeavesOut(t *testing.T) {
	got := heldMessage(vyos.Deletions{Paths: []string{"a", "b", "c", "d"}, Total: 900}, "123")
	if !strings.HasSuffix(got, "=123 to delete: a; b; c; and 897 more (see status.takeOver.deletions)") {
		t.Error(got)
	}
}
