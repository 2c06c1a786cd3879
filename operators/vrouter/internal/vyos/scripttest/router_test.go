// Package scripttest runs the calls of package vyos, and so its scripts, against the VyOS double in a folder.
package scripttest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

var double string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "vyos-double")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	double = filepath.Join(dir, "vyos-double")
	build := exec.CommandContext(context.Background(), "go", "build", "-o", double, "../../../../../tests/cmd/vyos-double")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("building the double: %v\n%s", err, output))
	}
	m.Run()
}

// places matches the absolute paths that belong to the router rather than to the machine running the test.
var places = regexp.MustCompile(
	`(^|[[:space:]"'=>!(])(/opt/vyatta|/config|/tmp/vyos|/run/s[a-z]+|/usr/libexec|/bin/vbash|/bin/cli-shell-api)\b`)

const (
	bootConfig = "/config/config.boot"
	// ports keeps a block from deleting the router's NICs.
	ports = "interfaces {\n ethernet eth0 {\n }\n}\n"
)

type router struct {
	*testing.T
	root     string
	env      []string
	attempts int
}

func bootedRouter(t *testing.T) *router {
	t.Helper()
	t.Parallel()
	r := &router{T: t, root: t.TempDir()}
	standIns, err := filepath.Abs("testdata")
	r.must(err)
	r.env = []string{
		"VYOS_DOUBLE_ROOT=" + r.root, "ROUTER_PLACES=" + places.String(),
		fmt.Sprintf("PATH=%s:%[2]s/usr/local/bin:%[2]s/bin:%[2]s/opt/vyatta/sbin:/usr/bin:/bin", standIns, r.root),
	}
	r.write("/etc/group", fmt.Sprintf("vyattacfg:x:%d:\n", os.Getegid()))
	r.write("/sys/class/net/eth0/address", "02:00:00:00:00:10\n")
	r.must(os.MkdirAll(r.root+"/usr/local/bin", 0o755))
	r.must(os.Symlink(double, r.root+"/usr/local/bin/vyos-double"))
	r.shell("vyos-double boot")
	t.Cleanup(func() {
		if stats := r.shell("vyos-double stats"); !strings.Contains(stats, `"openSessions":0`) || !strings.Contains(stats, `"notModelledCalls":0`) {
			t.Error("the router is left with", stats)
		}
	})
	return r
}

func (r *router) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *router) write(place, content string) {
	r.Helper()
	r.must(os.MkdirAll(filepath.Dir(r.root+place), 0o755))
	r.must(os.WriteFile(r.root+place, []byte(content), 0o755))
}

// standIn takes the place of one of the machine's programs.
func (r *router) standIn(name, script string) {
	r.Helper()
	r.write("/usr/local/bin/"+name, "#!/bin/sh\n"+script+"\n")
}

func (r *router) try(call vyos.Call) (string, error) {
	rooted := func(text string) string { return places.ReplaceAllString(text, "${1}"+r.root+"${2}") }
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, call.Args[0])
	for _, arg := range call.Args[1:] {
		cmd.Args = append(cmd.Args, rooted(arg))
	}
	var stderr strings.Builder
	cmd.Env, cmd.Stdin, cmd.Stderr = r.env, strings.NewReader(rooted(call.Stdin)), &stderr
	output, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		err = errors.Join(err, errors.New(string(output)+stderr.String()))
	}
	return string(output), err
}

func (r *router) call(call vyos.Call, err error) string {
	r.Helper()
	r.must(err)
	output, err := r.try(call)
	r.must(err)
	return output
}

func (r *router) shell(script string) string {
	r.Helper()
	return r.call(vyos.Call{Args: []string{"/bin/bash", "-c", script}}, nil)
}

func (r *router) tryByHand(lines ...string) error {
	_, err := r.try(vyos.Call{Args: append([]string{"/bin/bash", r.root + "/usr/bin/by-hand"}, lines...)})
	return err
}

func (r *router) byHand(lines ...string) {
	r.Helper()
	r.must(r.tryByHand(lines...))
}

// running has a line such as "set system host-name r1" for each path.
func (r *router) running() string {
	r.Helper()
	return strings.ReplaceAll(r.shell("cli-shell-api showConfig --show-active-only --show-commands"), "'", "")
}

// state is what the router runs and would boot with.
func (r *router) state() string {
	r.Helper()
	return r.running() + r.shell("cat "+bootConfig)
}

func (r *router) change(config string, commands ...string) vyos.Change {
	r.Helper()
	change, err := vyos.ParseChange(config, strings.Join(commands, "\n"))
	r.must(err)
	return change
}

func (r *router) start(attempt vyos.Attempt) vyos.AttemptID {
	r.Helper()
	r.attempts++
	attempt.ID, attempt.Timeout = vyos.AttemptID(fmt.Sprint("attempt-", r.attempts)), time.Hour
	calls, err := attempt.StartCalls()
	r.must(err)
	for _, call := range calls {
		r.call(call, nil)
	}
	return attempt.ID
}

func (r *router) until(done func() bool) {
	r.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatal("the router does not get there")
		}
	}
}

// reach waits for one of the states, and takes no other end.
func (r *router) reach(id vyos.AttemptID, states ...vyos.State) (result vyos.Result) {
	r.Helper()
	r.until(func() bool {
		var err error
		result, err = vyos.ParseResult(r.call(vyos.ResultCall(id)))
		r.must(err)
		if slices.Contains(states, result.State) {
			return true
		}
		if result.Finished() {
			r.Fatalf("the attempt ends with %+v, not in one of the states %v", result, states)
		}
		return false
	})
	return result
}

func (r *router) run(attempt vyos.Attempt, states ...vyos.State) vyos.Result {
	r.Helper()
	return r.reach(r.start(attempt), states...)
}

// unchanged returns a check that the router runs, and would boot with, what it does now.
func (r *router) unchanged() (check func()) {
	before := r.state()
	return func() {
		r.Helper()
		if now := r.state(); now != before {
			r.Fatalf("the router had:\n%s\nand has:\n%s", before, now)
		}
	}
}

func (r *router) wantIn(text string, parts ...string) {
	r.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func (r *router) wantNotIn(text string, parts ...string) {
	r.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			r.Errorf("%q should not be in:\n%s", part, text)
		}
	}
}

func (r *router) wantDiff(diff *vyos.Diff, lines ...string) {
	r.Helper()
	if diff == nil || strings.Join(diff.Lines, "\n") != strings.Join(lines, "\n") || diff.Total != len(lines) {
		r.Fatalf("the diff is %+v, want %q", diff, lines)
	}
}
