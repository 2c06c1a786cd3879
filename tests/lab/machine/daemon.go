package machine

import (
	"context"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

const (
	restartDelay = time.Second
	gatePoll     = 200 * time.Millisecond
)

// Daemon is a program that is started again whenever it ends, as an init system would.
type Daemon struct {
	Log     string
	Command []string
	// PIDFile, if set, holds the ID of the program while that runs.
	PIDFile string
	// After, if set, holds the program back until it returns nil. One that starts too early backs off for long.
	After func(context.Context) error
}

// Keep runs the daemon until the context ends.
func (d Daemon) Keep(ctx context.Context) {
	for ctx.Err() == nil {
		if asked := time.Now(); d.After != nil && d.After(ctx) != nil {
			// A slow answer means a busy machine, which more questions would only slow down.
			time.Sleep(gatePoll + time.Since(asked))
			continue
		}
		log.Printf("%s ended: %v", filepath.Base(d.Command[0]), d.run(ctx))
		time.Sleep(restartDelay)
	}
}

func (d Daemon) run(ctx context.Context) error {
	output, err := OpenLog(d.Log)
	if err != nil {
		return err
	}
	defer output.Close()
	cmd := exec.CommandContext(ctx, d.Command[0], d.Command[1:]...)
	cmd.Stdout, cmd.Stderr = output, output
	if d.PIDFile == "" {
		return cmd.Run()
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	return errors.Join(site.WriteFile(d.PIDFile, []byte(strconv.Itoa(cmd.Process.Pid)), 0o644), cmd.Wait(), os.Remove(d.PIDFile))
}

func fileExists(path string) func(context.Context) error {
	return func(context.Context) error {
		_, err := os.Stat(path)
		return err
	}
}

// OpenLog opens a file for appending, and makes its folder.
func OpenLog(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o644)
}

// ip runs lines of the ip command.
func ip(ctx context.Context, lines ...string) error {
	cmd := exec.CommandContext(ctx, "ip", "-batch", "-")
	cmd.Stdin = strings.NewReader(strings.Join(lines, "\n") + "\n")
	return toolbox.Run(cmd)
}

// SetNetworkSysctl sets a value below /proc/sys/net, which belongs to the caller's network namespace alone.
func SetNetworkSysctl(path, value string) error {
	return os.WriteFile(filepath.Join("/proc/sys/net", path), []byte(value), 0)
}
