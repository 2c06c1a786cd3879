package apply

import (
	"strconv"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

var epoch = time.Unix(1e9, 0)

type edit = func(*Facts)

func attempt(result string) edit {
	return func(f *Facts) { f.Attempt = &v1.Attempt{ID: "1", BootID: "boot", Digest: "spec", Result: result} }
}

func record(state vyos.State) edit {
	return func(f *Facts) { f.Record = &vyos.Result{State: state} }
}

func unreachable(reason string) edit {
	return func(f *Facts) { f.Router = Router{Cause: Cause{Reason: reason}, After: time.Second} }
}

func hold(reason string) edit { return func(f *Facts) { f.Hold.Reason = reason } }
func edited(f *Facts)         { f.Digest = "edited" }
func rebooted(f *Facts)       { f.Router.BootID = "next" }
func late(f *Facts)           { f.Now = epoch.Add(time.Hour) }
func shownApplied(f *Facts)   { f.Phase = v1.PhaseApplied }

func away(f *Facts) {
	f.Router = Router{Cause: Cause{Reason: v1.ReasonVMNotRunning}, Away: true, After: time.Second}
}
func original(f *Facts) { f.Router.BootID = "" }
func noBoot(f *Facts)   { f.Attempt.BootID = "" }
func refused(f *Facts)  { f.Router.Refusal.Reason = v1.ReasonUnsupported }
func checked(f *Facts)  { f.Checked = true }
func drifted(f *Facts)  { f.Corrects = true }
func withheld(f *Facts) { f.Withheld.Reason = v1.ReasonSecretChanged }

func dryRun(f *Facts) {
	if f.Purpose = v1.PurposeDryRun; f.Attempt != nil {
		f.Attempt.Purpose = v1.PurposeDryRun
	}
}

func TestDecide(t *testing.T) {
	open, applied, rejected := attempt(""), attempt(v1.ReasonApplied), attempt(v1.ReasonConfigRejected)
	silent, stopped := unreachable(v1.ReasonRouterNotReady), unreachable(v1.ReasonVMNotRunning)
	for name, c := range map[string]struct {
		given  []edit
		action Action
		status string
		polls  bool
	}{
		"new":                       {nil, Dispatch, "Applying/Applying", true},
		"new, VM stopped":           {[]edit{stopped}, Rest, "Pending/VMNotRunning", true},
		"invalid":                   {[]edit{hold(v1.ReasonInvalidConfig)}, Rest, "Failed/InvalidConfig", false},
		"conflict":                  {[]edit{applied, hold(v1.ReasonTargetConflict)}, Rest, "Pending/TargetConflict", false},
		"running":                   {[]edit{open, record(vyos.Running)}, Rest, "Applying/Applying", true},
		"running, edited":           {[]edit{open, record(vyos.Running), edited}, Rest, "Applying/Applying", true},
		"running, held":             {[]edit{open, record(vyos.Running), hold(v1.ReasonTargetConflict)}, Rest, "Applying/Applying", true},
		"running, too long":         {[]edit{open, record(vyos.Running), late}, Rest, "Failed/ApplyTimeout", true},
		"agent lost":                {[]edit{open, silent}, Rest, "Applying/Applying", true},
		"agent lost, too long":      {[]edit{open, silent, late}, Rest, "Failed/ApplyTimeout", true},
		"never began":               {[]edit{open, record(vyos.NeverStarted)}, Resume, "Applying/Applying", true},
		"never began, too long":     {[]edit{open, record(vyos.NeverStarted), late}, Rest, "Failed/ApplyTimeout", false},
		"never began, edited":       {[]edit{open, record(vyos.NeverStarted), edited}, Dispatch, "Applying/Applying", true},
		"never began, held":         {[]edit{open, record(vyos.NeverStarted), hold(v1.ReasonTargetConflict)}, Rest, "Pending/TargetConflict", false},
		"lost in a reboot":          {[]edit{open, record(vyos.NeverStarted), rebooted}, Dispatch, "Applying/Applying", true},
		"succeeded, read late":      {[]edit{open, record(vyos.Applied), late}, Rest, "Applied/Applied", false},
		"succeeded, edited":         {[]edit{open, record(vyos.Applied), edited}, Dispatch, "Applying/Applying", true},
		"succeeded after a timeout": {[]edit{attempt(v1.ReasonApplyTimeout), record(vyos.Applied)}, Rest, "Applied/Applied", false},
		"timed out unstarted":       {[]edit{attempt(v1.ReasonApplyTimeout), record(vyos.NeverStarted)}, Rest, "Failed/ApplyTimeout", false},
		"rejected":                  {[]edit{open, record(vyos.Rejected)}, Rest, "Failed/ConfigRejected", false},
		"restored":                  {[]edit{open, record(vyos.Restored)}, Rest, "Failed/CommitFailed", false},
		"not restored":              {[]edit{open, record(vyos.NotRestored)}, Rest, "Failed/RestoreFailed", false},
		"unconfirmed":               {[]edit{open, record(vyos.Unconfirmed), edited}, Rest, "Applying/Applying", true},
		"reverted":                  {[]edit{open, record(vyos.Reverted)}, Rest, "Failed/Reverted", false},
		"not saved":                 {[]edit{open, record(vyos.NotSaved)}, Rest, "Failed/SaveFailed", false},
		"expired":                   {[]edit{open, record(vyos.Expired)}, Rest, "Failed/ApplyTimeout", false},
		"killed":                    {[]edit{open, record(vyos.Interrupted)}, Rest, "Failed/ApplyInterrupted", false},
		"busy":                      {[]edit{open, record(vyos.Busy)}, Rest, "Pending/RouterBusy", true},
		"busy a while ago":          {[]edit{attempt(v1.ReasonRouterBusy), late}, Dispatch, "Applying/Applying", true},
		"applied":                   {[]edit{applied}, Rest, "Applied/Applied", false},
		"applied, agent lost":       {[]edit{applied, shownApplied, silent}, Rest, "Pending/RouterNotReady", true},
		"applied, VM stopped":       {[]edit{applied, shownApplied, stopped}, Rest, "Applied/Applied", false},
		"doubted, VM stopped":       {[]edit{applied, stopped}, Rest, "Pending/VMNotRunning", true},
		"applied, rebooted":         {[]edit{applied, rebooted}, Dispatch, "Applying/Applying", true},
		"failed":                    {[]edit{rejected, late}, Rest, "Failed/ConfigRejected", false},
		"failed, agent lost":        {[]edit{rejected, silent}, Rest, "Failed/ConfigRejected", false},
		"refused":                   {[]edit{original, refused}, Rest, "Failed/Unsupported", false},
		"refused, but applied":      {[]edit{applied, noBoot, original, refused}, Rest, "Applied/Applied", false},
		"original agent, applied":   {[]edit{open, noBoot, original, record(vyos.Applied)}, Rest, "Applied/Applied", false},
		"original agent, not sent":  {[]edit{open, noBoot, original, record(vyos.NeverStarted)}, Resume, "Applying/Applying", true},
		"agent replaced, applied":   {[]edit{applied, noBoot}, Rest, "Applied/Applied", false},
		"agent replaced mid-apply":  {[]edit{open, noBoot, record(vyos.NeverStarted)}, Rest, "Failed/ApplyInterrupted", false},
		"applied, agent away":       {[]edit{applied, shownApplied, away}, Rest, "Applied/Applied", false},
		"reverted after a timeout":  {[]edit{attempt(v1.ReasonApplyTimeout), record(vyos.Reverted)}, Rest, "Failed/Reverted", false},
		"failed, edited":            {[]edit{rejected, edited}, Dispatch, "Applying/Applying", true},
		"failed, rebooted":          {[]edit{rejected, rebooted}, Dispatch, "Applying/Applying", true},
		"verifying":                 {[]edit{open, checked, record(vyos.Verifying)}, Rest, "Applying/Verifying", true},
		"verified":                  {[]edit{open, checked, record(vyos.Verified)}, Approve, "Applying/Verifying", true},
		"checks failed, rebooted":   {[]edit{attempt(v1.ReasonReverted), checked, rebooted}, Rest, "Failed/Reverted", false},
		"rebooted in the checks":    {[]edit{open, checked, record(vyos.NeverStarted), rebooted}, Rest, "Failed/ApplyInterrupted", false},
		"checks passed, rebooted":   {[]edit{applied, checked, rebooted}, Dispatch, "Applying/Applying", true},
		"drifted":                   {[]edit{applied, drifted}, Dispatch, "Applying/Applying", true},
		"drifted after a failure":   {[]edit{rejected, drifted}, Rest, "Failed/ConfigRejected", false},
		"drifted, secret changed":   {[]edit{applied, drifted, withheld}, Rest, "Applied/Applied", false},
		"rebooted, secret changed":  {[]edit{applied, rebooted, withheld}, Rest, "Pending/SecretChanged", false},
		"dry run":                   {[]edit{dryRun}, Dispatch, "Pending/Previewing", true},
		"dry run, answered":         {[]edit{attempt(v1.ReasonDryRun), dryRun, late}, Rest, "Pending/DryRun", false},
		"dry run behind an apply":   {[]edit{dryRun, open, record(vyos.Running), edited}, Rest, "Applying/Applying", true},
	} {
		f := Facts{Now: epoch, Started: epoch, Digest: "spec", Timeout: time.Minute, Router: Router{Cause: Cause{Reason: v1.ReasonRouterReady}, BootID: "boot"}}
		for _, edit := range c.given {
			edit(&f)
		}
		if d := Decide(f); d.Action != c.action || string(d.Phase)+"/"+d.Reason != c.status || (d.After > 0) != c.polls {
			t.Errorf("%s: got %+v", name, d)
		}
	}
}

func TestNoBootIsMadeUp(t *testing.T) {
	for name, given := range map[string][]edit{
		"an agent that is away is no reboot":  {attempt(v1.ReasonApplied), noBoot, away},
		"an open attempt takes no later boot": {attempt(""), noBoot},
	} {
		f := Facts{Digest: "spec", Timeout: time.Minute, Router: Router{BootID: "boot"}}
		for _, edit := range given {
			edit(&f)
		}
		if got := Decide(f).Attempt.BootID; got != "" {
			t.Errorf("%s: the attempt got the boot %q", name, got)
		}
	}
}

func TestTimedOutAttemptThatNeverBeganSaysSo(t *testing.T) {
	f := Facts{Digest: "spec", Timeout: time.Minute, Router: Router{BootID: "boot"}}
	attempt(v1.ReasonApplyTimeout)(&f)
	record(vyos.NeverStarted)(&f)
	if got := Decide(f).Message; got != "The apply did not reach the router within 1m0s, and the router is unchanged" {
		t.Errorf("got %q", got)
	}
}

// world is a config, an operator that may crash at any point of a pass, and a router that runs whatever it is handed.
type world struct {
	facts       Facts
	spec, boot  int
	attempts    int
	records     map[string]vyos.State
	runningSpec map[string]string
	liveSpec    string
	// runs counts the applies since the last edit or reboot.
	runs int
}

func (w *world) pass(t *rapid.T, answers, stores, starts bool) {
	f := w.facts
	f.Digest, f.Router = strconv.Itoa(w.spec), Router{Cause: Cause{Reason: v1.ReasonRouterNotReady}}
	if answers {
		f.Router = Router{Cause: Cause{Reason: v1.ReasonRouterReady}, BootID: strconv.Itoa(w.boot)}
		if Unsettled(f.Attempt) {
			f.Record = &vyos.Result{State: w.records[f.Attempt.ID]}
		}
	}
	d := Decide(f)
	if d.Phase == v1.PhaseApplied && w.liveSpec != f.Digest {
		t.Fatalf("Applied is claimed for spec %s while the router runs %q", f.Digest, w.liveSpec)
	}
	if !stores {
		return
	}
	w.facts.Attempt, w.facts.Phase = d.Attempt, d.Phase
	if d.Action == Rest {
		return
	}
	if w.facts.Started = f.Now; d.Action == Dispatch {
		w.attempts++
		d.Attempt.ID = strconv.Itoa(w.attempts)
	}
	if starts && len(w.runningSpec) == 0 {
		w.records[d.Attempt.ID], w.runningSpec[d.Attempt.ID] = vyos.Running, d.Attempt.Digest
		if w.runs++; w.runs > 1 {
			t.Fatal("one spec was applied twice in one boot")
		}
	}
}

func (w *world) finish(*rapid.T) {
	for id, spec := range w.runningSpec {
		w.records[id], w.liveSpec = vyos.Applied, spec
	}
	clear(w.runningSpec)
}

func TestAppliesOnceAndTellsTheTruth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := &world{facts: Facts{Now: epoch, Timeout: time.Minute}, records: map[string]vyos.State{}, runningSpec: map[string]string{}}
		mostly := rapid.SampledFrom([]bool{true, true, true, false})
		t.Repeat(map[string]func(*rapid.T){
			"pass": func(t *rapid.T) {
				w.pass(t, mostly.Draw(t, "answers"), mostly.Draw(t, "stores"), mostly.Draw(t, "starts"))
			},
			"finish": w.finish,
			"wait":   func(*rapid.T) { w.facts.Now = w.facts.Now.Add(40 * time.Second) },
			"edit":   func(*rapid.T) { w.spec, w.runs = w.spec+1, 0 },
			"reboot": func(*rapid.T) {
				w.boot, w.runs, w.liveSpec = w.boot+1, 0, ""
				clear(w.records)
				clear(w.runningSpec)
			},
		})
		for range 3 {
			w.finish(t)
			w.pass(t, true, true, true)
		}
		timedOutUnstarted := w.facts.Attempt.Result == v1.ReasonApplyTimeout && w.records[w.facts.Attempt.ID] == vyos.NeverStarted
		if w.facts.Phase != v1.PhaseApplied && !timedOutUnstarted {
			t.Fatalf("left in peace, the config ends as %s with %+v", w.facts.Phase, w.facts.Attempt)
		}
	})
}

func TestDigestIgnoresOnlySuspensionAndPolicies(t *testing.T) {
	base := v1.VRouterConfigSpec{Config: "a", Commands: "b"}
	seen := map[string]bool{Digest(base, "other router"): true}
	for _, spec := range []v1.VRouterConfigSpec{
		base, {Config: "ab"}, {Commands: "ab"},
		{Config: "a", Commands: "b", ApplyOptions: v1.ApplyOptions{Save: new(false)}},
		{Config: "a", Commands: "b", ApplyOptions: v1.ApplyOptions{Migrate: true}},
		{Config: "a", Commands: "b", ApplyOptions: v1.ApplyOptions{ApplyTimeout: &metav1.Duration{Duration: time.Hour}}},
		{Config: "a", Commands: "b", ApplyOptions: v1.ApplyOptions{Mode: v1.ModeMerge}},
		{Config: "a", Commands: "b", Checks: "ping ::1"},
		{Config: "a", Commands: "b", Checks: "ping ::1", ApplyOptions: v1.ApplyOptions{Verify: v1.VerifyOptions{StableFor: &metav1.Duration{}}}},
		{Config: "a", Commands: "b", SecretRevisions: map[string]string{"s/k": "1"}},
		{Config: "a", Commands: "b", SecretRevisions: map[string]string{"s/k": "2"}},
		{Config: "a", Commands: "b", DryRun: true},
	} {
		digest := Digest(spec, "router")
		spec.Drift.Policy, spec.DeletionPolicy = v1.DriftCorrect, v1.DeletionPolicyDelete
		if spec.Suspend = true; seen[digest] || Digest(spec, "router") != digest {
			t.Errorf("%+v has the digest of another spec, or loses its own when suspended", spec)
		}
		seen[digest] = true
	}
}

// A light probe may give the boot ID from before a reboot, and no attempt must be stored with that.
func TestAtRestOnlyARebootStartsAnAttempt(t *testing.T) {
	for _, result := range []string{"", v1.ReasonApplied, v1.ReasonCommitFailed, v1.ReasonApplyTimeout, v1.ReasonRouterBusy, v1.ReasonDeletionsHeld} {
		for _, digest := range []string{"spec", "edited"} {
			f := Facts{Now: epoch, Digest: digest, MayDelete: true, Router: Router{Cause: Cause{Reason: v1.ReasonRouterReady}, BootID: "boot"}}
			attempt(result)(&f)
			wantRest := digest == "spec" && (result == v1.ReasonApplied || result == v1.ReasonCommitFailed)
			if f.AtRest() != wantRest || wantRest && Decide(f).Action != Rest {
				t.Errorf("after %q with the digest %q: at rest %t, and then %+v", result, digest, f.AtRest(), Decide(f))
			}
		}
	}
}

func TestNoAttemptStartsWhereNothingFollows(t *testing.T) {
	spared := 0
	for state := vyos.NeverStarted; state <= vyos.Restored; state++ {
		for _, digest := range []string{"spec", "newer"} {
			f := Facts{
				Now: epoch, Started: epoch, Timeout: time.Minute, Digest: digest, Record: &vyos.Result{State: state},
				Router: Router{Cause: Cause{Reason: v1.ReasonRouterReady}, BootID: "boot"},
			}
			if attempt("")(&f); !f.NothingFollows(*f.Record) {
				continue
			}
			if spared++; Decide(f).Action != Rest {
				t.Errorf("state %d with the %s digest leads to %+v", state, digest, Decide(f))
			}
		}
	}
	if spared != 3 {
		t.Errorf("%d cases need no probe, want 3", spared)
	}
}
