package vyos_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/switchyard-operators/switchyard/tests/vyos"
)

// TestMain lets the test binary be the double, when a router under test calls it.
func TestMain(m *testing.M) {
	if os.Getenv(vyos.RootVariable) != "" {
		os.Exit(vyos.Main(os.Args, os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

// routerPlaces matches the absolute paths that belong to the router rather than to the machine running the test.
var routerPlaces = regexp.MustCompile(`(^|[\s"'=>!(])(/opt/vyatta|/config|/tmp|/usr/libexec|/bin/vbash|/bin/cli-shell-api)\b`)

// testRouter is a double rooted in a temporary folder. Its methods take and return paths as a router sees them.
type testRouter struct {
	t    *testing.T
	root string
}

type result struct {
	Out, Err string
	Exit     int
}

// newRouter has two NICs and has not booted yet. Its shells run in the given group.
func newRouter(t *testing.T, group string) testRouter {
	t.Helper()
	r := testRouter{t: t, root: t.TempDir()}
	r.write("/etc/group", fmt.Sprintf("%s:x:%d:\n", group, os.Getegid()))
	r.write("/sys/class/net/eth0/address", "02:00:00:00:00:10\n")
	r.write("/sys/class/net/eth1/address", "02:00:00:00:00:11\n")
	self, err := os.Executable()
	r.must(err)
	r.must(os.MkdirAll(filepath.Dir(r.root+vyos.InstallPath), 0o755))
	r.must(os.Symlink(self, r.root+vyos.InstallPath))
	return r
}

func bootedRouter(t *testing.T) testRouter {
	t.Helper()
	r := newRouter(t, "vyattacfg")
	r.output("vyos-double boot")
	return r
}

func (r testRouter) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r testRouter) rooted(text string) string {
	return routerPlaces.ReplaceAllString(text, "${1}"+r.root+"${2}")
}

func (r testRouter) unrooted(text string) string { return strings.ReplaceAll(text, r.root, "") }

func (r testRouter) write(place, content string) {
	r.t.Helper()
	r.must(os.MkdirAll(filepath.Dir(r.root+place), 0o755))
	r.must(os.WriteFile(r.root+place, []byte(r.rooted(content)), 0o644))
}

func (r testRouter) read(place string) string {
	r.t.Helper()
	content, err := os.ReadFile(r.root + place)
	r.must(err)
	return r.unrooted(string(content))
}

func (r testRouter) run(script string) result {
	r.t.Helper()
	standIns, err := filepath.Abs("testdata")
	r.must(err)
	ctx, cancel := context.WithTimeout(r.t.Context(), 2*time.Minute)
	defer cancel()
	r.write("/script", script)
	shell := exec.CommandContext(ctx, "/bin/bash", r.root+"/script")
	shell.Env = []string{
		vyos.RootVariable + "=" + r.root,
		fmt.Sprintf("PATH=%s:%[2]s/usr/local/bin:%[2]s/bin:%[2]s/opt/vyatta/sbin:/usr/bin:/bin", standIns, r.root),
		"GORACE=atexit_sleep_ms=0",
		"GOCOVERDIR=" + r.root,
	}
	var stdout, stderr bytes.Buffer
	shell.Stdout, shell.Stderr, shell.WaitDelay = &stdout, &stderr, time.Second
	var exit *exec.ExitError
	if err := shell.Run(); !errors.As(err, &exit) {
		r.must(err)
	}
	return result{Out: r.unrooted(stdout.String()), Err: r.unrooted(stderr.String()), Exit: shell.ProcessState.ExitCode()}
}

// output runs a script that has to succeed.
func (r testRouter) output(script string) string {
	r.t.Helper()
	got := r.run(script)
	if got.Exit != 0 || got.Err != "" {
		r.t.Fatalf("%s: %+v", script, got)
	}
	return got.Out
}

// configure runs a script in a session that is torn down afterwards, with the reasons for failures visible.
func (r testRouter) configure(script string) result {
	r.t.Helper()
	return r.run("source /opt/vyatta/etc/functions/script-template\n" +
		"unset vyshim; trap 'cli-shell-api teardownSession' EXIT\n" + script)
}

func (r testRouter) running() string {
	r.t.Helper()
	return r.output("cli-shell-api showConfig --show-active-only --show-commands")
}

func (r testRouter) stats() vyos.Stats {
	r.t.Helper()
	var stats vyos.Stats
	r.must(json.Unmarshal([]byte(r.output("vyos-double stats")), &stats))
	return stats
}
