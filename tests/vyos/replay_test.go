package vyos_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/switchyard-operators/switchyard/tests/vyos"
)

var (
	sessionPID   = regexp.MustCompile(`(changes_only|new_config|tmp)_[0-9]+`)
	passwordHash = regexp.MustCompile(`\$6\$rounds=[^']+`)
)

func TestRecordedCasesReplay(t *testing.T) {
	t.Parallel()
	baseline, cases := readTranscripts(t)
	if len(cases) == 0 {
		t.Fatal("no recorded cases")
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			r := newRouter(t, c.group)
			r.write("/config/config.boot", baseline)
			r.output("vyos-double boot")
			before := r.running()
			r.arrange(c)

			if strings.HasPrefix(c.name, "load/no-footer") && strings.HasSuffix(c.name, "/cli") {
				migrateByProgram(c.steps)
			}

			for i, got := range r.replay(c.steps) {
				got.Out = sessionPID.ReplaceAllString(got.Out, "${1}_PID")
				if diff := cmp.Diff(c.steps[i].want, got); diff != "" {
					t.Errorf("%s (-recorded +double):\n%s", c.steps[i].command, diff)
				}
			}

			after := r.running()
			anyOrder := cmpopts.SortSlices(strings.Compare)
			if diff := cmp.Diff(c.removed, pathsOnlyIn(before, after), anyOrder); diff != "" {
				t.Errorf("removed paths (-recorded +double):\n%s", diff)
			}
			if diff := cmp.Diff(c.added, pathsOnlyIn(after, before), anyOrder); diff != "" {
				t.Errorf("added paths (-recorded +double):\n%s", diff)
			}
			if got := r.savedState(baseline); got != c.saved {
				t.Errorf("the saved config is %s, recorded was %s", got, c.saved)
			}
			if got := r.stats(); got.OpenSessions != c.sessions || got.NotModelledCalls != 0 {
				t.Errorf("stats = %+v, want %d open sessions and every call modelled", got, c.sessions)
			}
		})
	}
}

// migrateByProgram puts the programs that the operator calls in the place of the word load, with which alone
// migrations were recorded.
func migrateByProgram(steps []step) {
	for i, s := range steps {
		if file, ok := strings.CutPrefix(s.command, "load "); ok {
			steps[i] = step{command: "/usr/libexec/vyos/run-config-migration.py " + file + " && cli-shell-api loadFile " + file}
		}
	}
}

func (r testRouter) arrange(c *recordedCase) {
	r.t.Helper()
	for place, content := range c.files {
		r.write(place, content)
	}
	r.output("vyos-double fault " + vyos.FaultConfigdDown + " on")
	for _, condition := range c.given {
		switch condition {
		case "boot-not-finished":
			r.output("rm /tmp/vyos-config-status")
		case "configd-running":
			r.output("vyos-double fault " + vyos.FaultConfigdDown + " off")
		default:
			r.output("vyos-double fault " + condition + " on")
		}
	}
}

// replay runs all steps in one shell. A step that ends the shell has the shell's status.
func (r testRouter) replay(steps []step) []result {
	r.t.Helper()
	var script strings.Builder
	for i, s := range steps {
		fmt.Fprintf(&script, "exec >/tmp/%[1]d.out 2>/tmp/%[1]d.err\n%[2]s\necho -n $? >/tmp/%[1]d.exit\n", i, s.command)
	}
	r.write("/tmp/steps", script.String())
	shell := r.run("/bin/vbash /tmp/steps")

	results := make([]result, len(steps))
	for i := range steps {
		stem := "/tmp/" + strconv.Itoa(i)
		results[i] = result{Out: r.read(stem + ".out"), Err: r.read(stem + ".err"), Exit: shell.Exit}
		if status, err := os.ReadFile(r.root + stem + ".exit"); err == nil {
			results[i].Exit, err = strconv.Atoi(string(status))
			r.must(err)
		}
	}
	return results
}

func (r testRouter) savedState(baseline string) string {
	r.t.Helper()
	if r.read("/config/config.boot") == baseline {
		return "untouched"
	}
	if r.run("cli-shell-api showConfig --show-cfg1 @ACTIVE --show-cfg2 /config/config.boot --show-commands") == (result{}) {
		return "equals-running"
	}
	return "other"
}

func pathsOnlyIn(commands, others string) []string {
	var paths []string
	for command := range strings.Lines(commands) {
		if !slices.Contains(slices.Collect(strings.Lines(others)), command) {
			paths = append(paths, passwordHash.ReplaceAllString(strings.TrimPrefix(strings.TrimSpace(command), "set "), "HASH"))
		}
	}
	return paths
}
