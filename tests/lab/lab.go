// Package lab runs two real Kubernetes clusters and some routers in namespaces, with both operators installed from
// this checkout. docs/lab.md describes it.
package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/switchyard-operators/switchyard/tests/lab/hub"
	"github.com/switchyard-operators/switchyard/tests/lab/machine"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

// patience bounds each wait. It is long because a slow machine is no failure.
const patience = 5 * time.Minute

// ErrNotRunning means that the lab is down.
var ErrNotRunning = errors.New(`the lab is not running: start it with "make lab-up"`)

// Lab is the lab of one checkout, running or not.
type Lab struct {
	Dir site.Dir
	// Checkout is the root of the repository.
	Checkout string

	tools   *toolbox.Box
	out     io.Writer
	started time.Time
}

// Open returns this checkout's lab. Progress goes to out.
func Open(out io.Writer) (*Lab, error) {
	tools, err := toolbox.Open(out)
	if err != nil {
		return nil, err
	}
	return &Lab{
		Dir: site.Dir(filepath.Join(tools.Checkout, ".lab")), Checkout: tools.Checkout,
		tools: tools, out: out, started: time.Now(),
	}, nil
}

// Running reports whether the lab's processes exist. Only root can tell.
func (l *Lab) Running() bool {
	_, running := hub.PID(l.Dir)
	return running
}

// Progressf reports a step, with the time since Open.
func (l *Lab) Progressf(format string, args ...any) {
	fmt.Fprintf(l.out, "[%3.0fs] %s\n", time.Since(l.started).Seconds(), fmt.Sprintf(format, args...))
}

// Await polls until check returns nil. It gives up at once when the lab ends.
func (l *Lab) Await(ctx context.Context, what string, check func(context.Context) error) error {
	deadline := time.Now().Add(patience)
	for {
		attempt, cancel := context.WithTimeout(ctx, time.Minute)
		err := check(attempt)
		cancel()
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case !l.Running():
			return fmt.Errorf("waiting for %s: %w", what, l.ended())
		case time.Now().After(deadline):
			return fmt.Errorf("gave up waiting for %s (logs are in %s): %w", what, l.Dir.Logs(), err)
		}
		time.Sleep(250 * time.Millisecond)
	}
}

func (l *Lab) ended() error {
	path := l.Dir.Logs("lab.log")
	log, _ := os.ReadFile(path) // without a log there is nothing to add
	return fmt.Errorf("the lab has ended; %s says:\n%s", path, toolbox.Tail(string(log), 10))
}

// Streams are a command's standard input and outputs. Any may be nil.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Exec runs a command on a node or router.
func (l *Lab) Exec(ctx context.Context, name string, streams Streams, command ...string) error {
	return l.visit(ctx, name, command, func(cmd *exec.Cmd) error {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = streams.In, streams.Out, streams.Err
		return cmd.Run()
	})
}

// Output runs a command on a node or router, and returns its standard output.
func (l *Lab) Output(ctx context.Context, name string, command ...string) (output string, err error) {
	err = l.visit(ctx, name, command, func(cmd *exec.Cmd) error {
		output, err = toolbox.Output(cmd)
		return err
	})
	return output, err
}

func (l *Lab) visit(ctx context.Context, name string, command []string, run func(*exec.Cmd) error) error {
	process, err := l.machineProcess(name)
	if err != nil {
		return err
	}
	return machine.Visit(process, func() error {
		// Until a booting machine has changed its root, a command would run among this machine's own files.
		if _, err := os.Stat(machine.Marker); err != nil {
			return fmt.Errorf("%s is still booting", name)
		}
		// env finds the program on the machine's PATH.
		cmd := exec.CommandContext(ctx, "/usr/bin/env", append([]string{"--"}, command...)...)
		cmd.Env = []string{"PATH=" + machine.SearchPath, "HOME=/root", "TERM=" + os.Getenv("TERM")}
		return run(cmd)
	})
}

// Reset reboots a node or router, as its reset button would. It does not wait for the boot.
func (l *Lab) Reset(name string) error {
	process, err := l.machineProcess(name)
	if err != nil {
		return err
	}
	return machine.Kill(process)
}

// machineProcess returns the /proc folder of a machine's first process.
func (l *Lab) machineProcess(name string) (string, error) {
	if !slices.Contains(site.Machines(), name) {
		return "", fmt.Errorf("the lab has no machine %q, only %s", name, strings.Join(site.Machines(), ", "))
	}
	return l.hubProcess(name, l.Dir.MachinePID(name))
}

// hubProcess returns the /proc folder of a process that the hub has started.
func (l *Lab) hubProcess(name, pidFile string) (string, error) {
	if err := requireRoot(); err != nil {
		return "", err
	}
	hubPID, running := hub.PID(l.Dir)
	if !running {
		return "", ErrNotRunning
	}
	pid, err := hub.ReadPID(pidFile)
	if err != nil {
		return "", fmt.Errorf("%s is not running: %w", name, err)
	}
	return fmt.Sprintf("/proc/%d/root/proc/%d", hubPID, pid), nil
}
