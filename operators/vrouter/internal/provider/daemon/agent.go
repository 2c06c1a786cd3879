package daemon

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

const (
	// readTimeout bounds a call that only reads, and startTimeout the upload and start of an attempt.
	readTimeout  = 10 * time.Second
	startTimeout = 30 * time.Second
)

// agent runs the same calls on a router as a guest agent does, through vrouter-daemon and vrouter-agent.
type agent struct {
	link             *link
	id               string
	disconnectPolicy string
}

// agentError is a fault of the router or its agent, as opposed to one on the way to the daemon.
type agentError struct {
	message string
	away    bool
}

func (e *agentError) Error() string { return e.message }

func (a agent) absence() *agentError {
	return &agentError{message: fmt.Sprintf("agent %q is not connected to %s", a.id, a.link.name), away: true}
}

func (a agent) away() provider.State {
	return provider.State{Away: true, Interval: presenceInterval, Probe: vyos.Probe{NotReady: a.absence().message}}
}

func (a agent) probe(ctx context.Context) (provider.State, error) {
	state := provider.State{Running: true}
	output, err := a.read(ctx, vyos.ProbeCall())
	fault, agentsFault := errors.AsType[*agentError](err)
	switch {
	case agentsFault && fault.away:
		return a.away(), nil
	case agentsFault:
		state.NotReady = fault.message
		return state, nil
	case err == nil:
		state.Probe, err = vyos.ParseProbe(output)
	}
	return state, err
}

func (a agent) start(ctx context.Context, attempt vyos.Attempt) error {
	calls, err := attempt.StartCalls()
	if err == nil {
		_, err = a.run(ctx, startTimeout, calls...)
	}
	return err
}

func (a agent) read(ctx context.Context, call vyos.Call) (string, error) {
	return a.run(ctx, readTimeout, call)
}

// run returns the standard output of the last of the calls, if all succeed.
func (a agent) run(ctx context.Context, timeout time.Duration, calls ...vyos.Call) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	work := pb.NewWork(calls...)
	work.DisconnectPolicy = a.disconnectPolicy
	answer, err := a.link.Run(ctx, &pb.RunRequest{AgentId: a.id, Work: work})
	switch output, code := answer.GetOutput(), status.Code(err); {
	case code == codes.NotFound:
		return "", a.absence()
	case code == codes.DeadlineExceeded:
		return "", &agentError{message: fmt.Sprintf("agent %q does not answer within %s", a.id, timeout)}
	case err != nil:
		return "", a.link.explain(err)
	case output == nil:
		return "", fmt.Errorf("%s answered with no output", a.link.name)
	case output.GetExitCode() == vyos.ExitBusy:
		return "", provider.ErrBusy
	case output.GetExitCode() != 0:
		return "", &agentError{message: fmt.Sprintf("a command on the router exited with status %d: %.300s", output.GetExitCode(), bytes.TrimSpace(output.GetStderr()))}
	default:
		return string(output.GetStdout()), nil
	}
}
