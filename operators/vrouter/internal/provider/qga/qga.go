// Package qga drives a VyOS router through its QEMU guest agent, however that agent is reached.
package qga

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

const (
	// callTimeout bounds one call, from its start to its exit status.
	callTimeout = 20 * time.Second
	firstPoll   = 20 * time.Millisecond
	slowestPoll = time.Second
	// fewCalls are sent again rather than asked about.
	fewCalls = 3
)

// Agent is a guest agent.
type Agent interface {
	// Exec starts a program and returns its process ID.
	Exec(ctx context.Context, call vyos.Call) (int64, error)
	// Status reads the state of a process. The agent forgets a process once it has reported its end.
	Status(ctx context.Context, pid int64) (Status, error)
}

// Status is the state of a process in the guest.
type Status struct {
	Exited bool
	// ExitCode is nil for a process that a signal ended.
	ExitCode       *int
	Stdout, Stderr string
}

// GuestError is a fault of the guest or its agent, as opposed to one on the way there.
type GuestError struct{ Message string }

func (e *GuestError) Error() string { return e.Message }

// Router is a VM that is known to run.
type Router struct{ Agent Agent }

// Probe is that of a provider.Provider. A guest that does not answer is not ready, which is no error.
func (r Router) Probe(ctx context.Context) (provider.State, error) {
	state := provider.State{Running: true}
	output, err := r.Run(ctx, vyos.ProbeCall())
	if guest, ok := errors.AsType[*GuestError](err); ok {
		state.NotReady = guest.Message
		return state, nil
	}
	if err == nil {
		state.Probe, err = vyos.ParseProbe(output)
	}
	return state, err
}

// Start is that of a provider.Provider. On a slow path a long upload outlasts a pass, so it goes on where the last one ended.
func (r Router) Start(ctx context.Context, attempt vyos.Attempt) error {
	calls, err := attempt.StartCalls()
	if err != nil {
		return err
	}
	if len(calls) > fewCalls {
		received, err := r.Run(ctx, attempt.ReceivedCall())
		if err != nil {
			return err
		}
		calls = vyos.Remaining(calls, received)
	}
	for _, call := range calls {
		if _, err := r.Run(ctx, call); err != nil {
			return err
		}
	}
	return nil
}

// Run returns the standard output of a call that succeeds.
func (r Router) Run(ctx context.Context, call vyos.Call) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	pid, err := r.Agent.Exec(ctx, call)
	if err != nil {
		return "", err
	}
	for pause := firstPoll; ; pause = min(2*pause, slowestPoll) {
		select {
		case <-ctx.Done():
			return "", &GuestError{"a command in the guest did not end in time"}
		case <-time.After(pause):
		}
		status, err := r.Agent.Status(ctx, pid)
		if err != nil {
			return "", err
		}
		if status.Exited {
			return status.Stdout, status.failure()
		}
	}
}

func (s Status) failure() error {
	switch {
	case s.ExitCode == nil:
		return &GuestError{"a command in the guest was killed"}
	case *s.ExitCode == 0:
		return nil
	case *s.ExitCode == vyos.ExitBusy:
		return provider.ErrBusy
	default:
		return &GuestError{fmt.Sprintf("a command in the guest exited with status %d: %.300s", *s.ExitCode, strings.TrimSpace(s.Stderr))}
	}
}
