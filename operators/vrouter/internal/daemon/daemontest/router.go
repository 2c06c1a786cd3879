package daemontest

import (
	"crypto/rand"
	_ "embed" // for the stand-in
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/agent"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

//go:embed apply.sh
var applyStandIn string

// Router is a folder in which the real scripts receive, start, confirm and report attempts. Only the probe and the
// apply script are stand-ins, so nothing outside the folder is touched.
type Router struct {
	// Dir is all that another process needs for Run.
	Dir string
	t   testing.TB
}

// NewRouter returns a router that is ready, and takes every change at once.
func NewRouter(t testing.TB) *Router {
	r := &Router{t: t, Dir: t.TempDir()}
	r.Reboot()
	// The apply script is started through sg. A fork while that is open for writing would leave it busy.
	Must(t, os.Symlink("/bin/false", r.path("systemd-run")))
	syscall.ForkLock.RLock()
	err := os.WriteFile(r.path("sg"), []byte(applyStandIn), 0o755)
	syscall.ForkLock.RUnlock()
	Must(t, err)
	t.Cleanup(func() {
		r.set("ended", "")
		r.Run(&pb.Call{Args: []string{"flock", r.path("state/lock"), "true"}}, nil)
	})
	return r
}

func (r *Router) path(name string) string { return filepath.Join(r.Dir, name) }

func (r *Router) set(name, content string) {
	Must(r.t, os.WriteFile(r.path(name), []byte(content), 0o600))
}

func (r *Router) lines(name string) []string {
	content, _ := os.ReadFile(r.path(name)) // It is absent until the first line.
	return strings.Fields(string(content))
}

// Run is the router's agent.Runner.
func (r *Router) Run(call *pb.Call, env []string) *pb.Output {
	if string(call.GetStdin()) == vyos.ProbeCall().Stdin {
		return &pb.Output{Stdout: []byte(r.BootID() + "\nexited\n")}
	}
	args := slices.Clone(call.GetArgs())
	if i := slices.Index(args, "/run/switchyard"); i >= 0 {
		args[i] = r.path("state")
	} else if len(args) > 1 && args[1] == "-s" {
		return &pb.Output{ExitCode: -1, Stderr: []byte("this script might not stay in the router's folder")}
	}
	return agent.Exec(&pb.Call{Args: args, Stdin: call.GetStdin()}, slices.Concat(env, []string{"ROUTER=" + r.Dir, "PATH=" + r.Dir + ":" + os.Getenv("PATH")}))
}

// BootID is what a probe reports.
func (r *Router) BootID() string { return strings.Join(r.lines("boot-id"), "") }

// Reboot changes the boot ID and forgets all attempts. Stop the agent first.
func (r *Router) Reboot() {
	r.set("boot-id", rand.Text())
	Must(r.t, os.RemoveAll(r.path("state")))
}

// Pause keeps attempts waiting before their commit, until resume is called.
func (r *Router) Pause() (resume func()) {
	r.set("paused", "")
	return func() { Must(r.t, os.Remove(r.path("paused"))) }
}

// Reject makes each later attempt end as vyos.Rejected, with these words.
func (r *Router) Reject(words string) { r.set("rejection", words) }

// Started lists the IDs of the attempts that have begun, in order.
func (r *Router) Started() []string { return r.lines("started") }

// Committed lists the IDs of the attempts that have committed.
func (r *Router) Committed() []string { return r.lines("committed") }

// Saved lists the IDs of the attempts that have saved.
func (r *Router) Saved() []string { return r.lines("saved") }
