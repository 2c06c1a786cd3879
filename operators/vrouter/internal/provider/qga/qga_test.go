package qga_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/qga"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// applyStandIn takes the place of sg, and so of the apply script: it keeps the commands, and waits for a verdict.
const applyStandIn = `#!/bin/sh
cat commands >>"$GUEST/applied"
while [ -d "$GUEST" ] && [ ! -s "$GUEST/verdict" ]; do sleep 0.02; done
echo "the router's words: größer"
exit "$(cat "$GUEST/verdict")"
`

// guest is an agent that runs the real calls under this machine's sh, with the router's state in a temporary folder.
type guest struct {
	*testing.T
	dir      string
	statuses []map[string]any
}

func newGuest(t *testing.T) (*guest, qga.Router) {
	g := &guest{T: t, dir: t.TempDir()}
	g.write("sg", applyStandIn)
	g.write("systemd-run", "#!/bin/sh\nexit 1\n")
	t.Setenv("GUEST", g.dir)
	t.Setenv("PATH", g.dir+":"+os.Getenv("PATH"))
	return g, qga.Router{Agent: qga.Channel(g.serve)}
}

func (g *guest) write(name, content string) {
	testenv.Must(g, os.WriteFile(filepath.Join(g.dir, name), []byte(content), 0o755))
}

func (g *guest) serve(ctx context.Context, request []byte) ([]byte, error) {
	var command struct {
		Execute   string
		Arguments struct {
			Path  string
			Arg   []string
			Input []byte `json:"input-data"`
			PID   int
		}
	}
	testenv.Must(g, json.Unmarshal(request, &command))
	args := command.Arguments
	if command.Execute == "guest-exec-status" {
		return json.Marshal(map[string]any{"return": g.statuses[args.PID]})
	}
	if len(request) > 64<<10 || strings.Contains(fmt.Sprint(args.Arg), "s3cret") {
		g.Errorf("a request of %d bytes has the arguments %v", len(request), args.Arg)
	}
	for i := range args.Arg {
		args.Arg[i] = strings.Replace(args.Arg[i], "/run/switchyard", g.dir+"/state", 1)
	}
	var stdout, stderr bytes.Buffer
	process := exec.CommandContext(ctx, args.Path, args.Arg...)
	process.Stdin, process.Stdout, process.Stderr = bytes.NewReader(args.Input), &stdout, &stderr
	_ = process.Run() // Its exit code is the reply.
	g.statuses = append(g.statuses, map[string]any{
		"exited": true, "exitcode": process.ProcessState.ExitCode(), "out-data": stdout.Bytes(), "err-data": stderr.Bytes(),
	})
	return json.Marshal(map[string]any{"return": map[string]any{"pid": len(g.statuses) - 1}})
}

func (g *guest) await(router qga.Router, id vyos.AttemptID, want vyos.State) (result vyos.Result) {
	g.Helper()
	testenv.Eventually(g, fmt.Sprintf("attempt %s is in state %d", id, want), func() (err error) {
		if result, err = provider.Calls(router.Run).Result(g.Context(), id); err == nil && (result.State != want || want == vyos.Running && result.PID == 0) {
			return fmt.Errorf("it is %+v", result)
		}
		return err
	})
	return result
}

// attempt has enough lines that do not compress to need several parts.
func attempt(id vyos.AttemptID, lines int) vyos.Attempt {
	a := vyos.Attempt{ID: id}
	for line := range lines {
		value := fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, line)))
		a.Change.Commands = append(a.Change.Commands, vyos.Command{Verb: vyos.Set, Words: []string{"s3cret", value}, Line: line})
	}
	return a
}

func TestAttemptRunsOnceAndAlone(t *testing.T) {
	const lines = 3000
	g, router := newGuest(t)
	first := attempt("first", lines)
	g.await(router, first.ID, vyos.NeverStarted)
	testenv.Must(t, router.Start(t.Context(), first))
	g.await(router, first.ID, vyos.Running)
	testenv.Must(t, router.Start(t.Context(), first))
	if err := router.Start(t.Context(), attempt("second", 1)); !errors.Is(err, provider.ErrBusy) {
		t.Errorf("a second attempt gave %v", err)
	}
	g.await(router, "second", vyos.NeverStarted)
	testenv.Must(t, filepath.Walk(g.dir+"/state", func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))

	g.write("verdict", "11")
	g.await(router, first.ID, vyos.Rejected)
	testenv.Must(t, router.Start(t.Context(), first))
	if got := g.await(router, first.ID, vyos.Rejected).Output; got != "the router's words: größer" {
		t.Errorf("the output is %q", got)
	}
	applied, err := os.ReadFile(g.dir + "/applied")
	if got := bytes.Count(applied, []byte("\n")); err != nil || got != lines {
		t.Errorf("%d lines were applied, want %d; error %v", got, lines, err)
	}
	if _, err := os.Stat(g.dir + "/state/attempts/first/commands"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the commands outlive the attempt: %v", err)
	}
}

func TestKilledAttemptIsInterrupted(t *testing.T) {
	g, router := newGuest(t)
	testenv.Must(t, router.Start(t.Context(), attempt("killed", 1)))
	// The attempt leads a process group of its own.
	testenv.Must(t, syscall.Kill(-int(g.await(router, "killed", vyos.Running).PID), syscall.SIGKILL))
	g.await(router, "killed", vyos.Interrupted)

	testenv.Must(t, router.Start(t.Context(), attempt("next", 1)))
	g.await(router, "next", vyos.Running)
	g.await(router, "killed", vyos.Interrupted)
	g.write("verdict", "0")
	g.await(router, "next", vyos.Applied)
}

func TestProbe(t *testing.T) {
	errNetwork := errors.New("no route")
	for name, c := range map[string]struct {
		status   string
		err      error
		notReady string
		fails    bool
	}{
		"ready":        {status: `{"exited": true, "exitcode": 0, "out-data": "Ym9vdApleGl0ZWQK", "out-truncated": false}`},
		"killed":       {status: `{"exited": true, "signal": 9, "out-data": "Ym9vdApleGl0ZWQK"}`, notReady: "was killed"},
		"failed":       {status: `{"exited": true, "exitcode": 127, "err-data": "b29wcwo="}`, notReady: "status 127: oops"},
		"silent agent": {err: &qga.GuestError{Message: "not connected"}, notReady: "not connected"},
		"no transport": {err: errNetwork, fails: true},
		"nonsense":     {status: `<html>`, fails: true},
	} {
		state, err := qga.Router{Agent: qga.Channel(func(context.Context, []byte) ([]byte, error) {
			return []byte(`{"return": ` + c.status + "}\n\n"), c.err
		})}.Probe(t.Context())
		ready := state.BootID == "boot" && state.NotReady == ""
		if (err != nil) != c.fails || !strings.Contains(state.NotReady, c.notReady) || ready != (name == "ready") {
			t.Errorf("%s: got %+v and %v", name, state, err)
		}
	}
}
