package vyos_test

import (
	"strings"
	"testing"
)

func TestApplyScriptAwaitsConfirmation(t *testing.T) {
	t.Parallel()
	const (
		reverted = 18
		confirm  = "/bin/sh " + attemptDir + "/confirm.sh /tmp/state one\n"
		start    = runApply + " &\nscript=$!\n"
		live     = "until /bin/sh " + attemptDir + "/result.sh /tmp/state one | grep -q ^unconfirmed; do sleep 0.1; done\n"
		// The change is live and not saved while the script waits.
		unsaved = "cli-shell-api showConfig --show-active-only | grep -q renamed && ! grep -q renamed /config/config.boot || echo WRONG\n"
		end     = "wait $script\n"
		expire  = "ln -s revert " + attemptDir + "/decision\n"
		lock    = "vyos-double fault commit-lock-held on\n"
		unlock  = "until [ -s " + attemptDir + "/restore-log ]; do sleep 0.1; done; vyos-double fault commit-lock-held off\n"
	)
	for name, c := range map[string]struct {
		grace, script string
		exit          int
	}{
		"confirmed":             {"600", start + live + unsaved + confirm + confirm + end, 0},
		"not confirmed":         {"1", runApply, reverted},
		"confirmed too early":   {"1", confirm + runApply, reverted},
		"confirmed too late":    {"600", start + live + expire + confirm + end, reverted},
		"restored after a lock": {"600", start + live + lock + expire + unlock + end, reverted},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := bootedRouter(t)
			running, saved := r.running(), r.read("/config/config.boot")
			r.stage(map[string]string{"config": "system {\n    host-name renamed\n}\n", "save": "", "confirm-within": c.grace + "\n"})
			got := r.run(c.script)
			if got.Exit != c.exit || strings.Contains(got.Out, "WRONG") {
				t.Fatalf("got %+v, want status %d", got, c.exit)
			}
			undone := r.running() == running && r.read("/config/config.boot") == saved
			kept := strings.Contains(r.running(), "renamed") && strings.Contains(r.read("/config/config.boot"), "renamed")
			if undone != (c.exit == reverted) || kept == undone {
				t.Errorf("undone is %t and kept is %t, with\n%s", undone, kept, r.running())
			}
			r.wantClean()
		})
	}
}

func TestApplyScriptSaysThatTheAgentLostItsServer(t *testing.T) {
	t.Parallel()
	got := bootedRouter(t).apply(map[string]string{"config": "system {\n    host-name renamed\n}\n", "confirm-within": "1\n", "agent-confirms": ""})
	requireEqual(t, got, result{Exit: 18, Out: "the agent did not reach its server within 1 seconds of the commit\n"})
}
