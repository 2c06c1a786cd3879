package apply

import (
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func config(name string, age time.Duration) v1.VRouterConfig {
	return v1.VRouterConfig{ObjectMeta: metav1.ObjectMeta{
		Namespace: "net", Name: name, UID: types.UID(name), CreationTimestamp: metav1.NewTime(epoch.Add(-age)),
	}}
}

func merging(name string, age time.Duration, commands string) v1.VRouterConfig {
	merges := config(name, age)
	merges.Spec.Mode, merges.Spec.Commands = v1.ModeMerge, commands
	return merges
}

func TestConflict(t *testing.T) {
	dispatched, leaving, foreign := config("z", 0), config("z", time.Hour), config("z", time.Hour)
	dispatched.Status.ExecStartedTime, leaving.DeletionTimestamp, foreign.Spec.TargetRef.Namespace = &metav1.Time{}, &metav1.Time{Time: epoch}, "other"
	for name, c := range map[string]struct {
		rival v1.VRouterConfig
		wins  bool
	}{
		"older":                    {config("z", time.Second), true},
		"newer":                    {config("a", -time.Second), false},
		"as old, first by name":    {config("a", 0), true},
		"as old, last by name":     {config("z", 0), false},
		"as old, already at work":  {dispatched, true},
		"being deleted":            {leaving, false},
		"with a refused reference": {foreign, false},
	} {
		own := config("m", 0)
		got := Stand(&own, []v1.VRouterConfig{own, c.rival}).Conflict(nil)
		if (got.Reason == v1.ReasonTargetConflict) != c.wins || c.wins && !strings.Contains(got.Message, "net/"+c.rival.Name) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestMergeConflict(t *testing.T) {
	own := merging("own", 0, "set single 1\nset list 1")
	for name, c := range map[string]struct {
		others []v1.VRouterConfig
		want   string
	}{
		"the same value":              {[]v1.VRouterConfig{merging("a", time.Hour, "set single 1")}, ""},
		"another value in a list":     {[]v1.VRouterConfig{merging("a", time.Hour, "set list 2")}, ""},
		"another single value":        {[]v1.VRouterConfig{merging("a", time.Hour, "set single 2")}, "net/a sets another value for single"},
		"a newer config's value":      {[]v1.VRouterConfig{merging("a", -time.Hour, "set single 2")}, ""},
		"an older Replace config":     {[]v1.VRouterConfig{config("a", time.Hour)}, "net/a replaces"},
		"a rival that is held itself": {[]v1.VRouterConfig{merging("a", time.Hour, "set other 1"), config("b", time.Minute)}, ""},
	} {
		standing := Stand(&own, append(c.others, own))
		var single []string
		if strings.Contains(strings.Join(standing.Contested(), " "), "single") {
			single = []string{"single"}
		}
		if got := standing.Conflict(single).Message; (got == "") != (c.want == "") || !strings.Contains(got, c.want) || len(standing.Peers) != len(c.others) {
			t.Errorf("%s: got %q, with the peers %q", name, got, standing.Peers)
		}
	}
}

func TestTwoConfigsCannotShareAPassword(t *testing.T) {
	own := merging("own", 0, "set user a plaintext-password same")
	for _, commands := range []string{own.Spec.Commands, "set user a encrypted-password $6$x"} {
		standing := Stand(&own, []v1.VRouterConfig{merging("a", time.Hour, commands)})
		if got := standing.Conflict(standing.Contested()).Message; !strings.Contains(got, "another value for user a encrypted-password") {
			t.Errorf("beside %q: got %q", commands, got)
		}
	}
}

func TestPreviewStandsInForItsConfig(t *testing.T) {
	stored, preview := config("stored", time.Hour), config("preview", 0)
	preview.Spec.DryRun, preview.Spec.PreviewOf = true, stored.Name
	all := []v1.VRouterConfig{stored, preview}
	for _, each := range all {
		if standing := Stand(&each, all); standing.Owner != "stored" || len(standing.Peers) > 0 || standing.Conflict(nil) != (Cause{}) {
			t.Errorf("%s stands as %+v", each.Name, standing)
		}
	}
}
