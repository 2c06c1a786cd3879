package agent

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/agentconfig"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

const (
	callTimeout = 20 * time.Second
	maxStdout   = 3 << 20
	maxStderr   = 64 << 10
	// exitNone stands for the exit status of a program that gave none.
	exitNone = -1
)

// Runner runs a program on the router, with more environment variables.
type Runner func(call *pb.Call, env []string) *pb.Output

// Exec is the Runner of a real router. Only a timeout stops a call: a start that is cut off leaves an unknown state.
func Exec(call *pb.Call, env []string) *pb.Output {
	if len(call.GetArgs()) == 0 {
		return noOutput("the call names no program")
	}
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	stdout, stderr := &cappedBuffer{room: maxStdout}, &cappedBuffer{room: maxStderr}
	cmd := exec.CommandContext(ctx, call.GetArgs()[0], call.GetArgs()[1:]...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = "/", append(os.Environ(), env...), time.Second
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(call.GetStdin()), stdout, stderr
	err := cmd.Run()
	switch {
	case cmd.ProcessState == nil:
		return noOutput("the program could not be started: %v", err)
	case !cmd.ProcessState.Exited() && ctx.Err() != nil:
		return noOutput("the program did not end within %s", callTimeout)
	case !cmd.ProcessState.Exited():
		return noOutput("the program was killed: %v", err)
	case stdout.overflowed:
		return noOutput("the program printed more than the limit of %d MiB", maxStdout>>20)
	}
	return &pb.Output{ExitCode: int32(cmd.ProcessState.ExitCode()), Stdout: stdout.data, Stderr: stderr.data}
}

func noOutput(format string, args ...any) *pb.Output {
	return &pb.Output{ExitCode: exitNone, Stderr: fmt.Appendf(nil, format, args...)}
}

// cappedBuffer keeps the start of what is written.
type cappedBuffer struct {
	data       []byte
	room       int
	overflowed bool
}

func (b *cappedBuffer) Write(more []byte) (int, error) {
	kept := min(len(more), b.room-len(b.data))
	b.data, b.overflowed = append(b.data, more[:kept]...), b.overflowed || kept < len(more)
	return len(more), nil
}

// work runs calls until one fails. It begins none after the context's deadline.
func (a *Agent) work(ctx context.Context, work *pb.Work) (*pb.Output, error) {
	policy := cmp.Or(agentconfig.DisconnectPolicy(work.GetDisconnectPolicy()), a.DisconnectPolicy)
	if err := policy.Check(); err != nil {
		return nil, err
	}
	var env []string
	if policy == agentconfig.Rollback {
		env = []string{vyos.GraceVariable(a.GracePeriod)}
	}
	defer a.wakeWatch()
	output := noOutput("the work has no call")
	for _, call := range work.GetCalls() {
		// After a pause of the whole process, the context's own timer may not have fired yet.
		if deadline, _ := ctx.Deadline(); ctx.Err() != nil || !time.Now().Before(deadline) {
			return nil, errTooLate
		}
		if output = a.Runner(call, env); output.GetExitCode() != 0 {
			break
		}
	}
	return output, nil
}

var errTooLate = errors.New("the request timed out before it could run")

// read returns what a call of the agent's own prints.
func (a *Agent) read(call vyos.Call) (string, error) {
	output := a.Runner(pb.NewWork(call).GetCalls()[0], nil)
	return string(output.GetStdout()), failure(output)
}

func failure(output *pb.Output) error {
	switch output.GetExitCode() {
	case 0:
		return nil
	case vyos.ExitBusy:
		return errors.New("an earlier operation is still running on the router")
	}
	return fmt.Errorf("a command exited with status %d: %.300s", output.GetExitCode(), strings.TrimSpace(string(output.GetStderr())))
}

func (a *Agent) probe() (vyos.Probe, error) {
	output, err := a.read(vyos.ProbeCall())
	if err != nil {
		return vyos.Probe{}, err
	}
	return vyos.ParseProbe(output)
}

func (a *Agent) result(id vyos.AttemptID) (vyos.Result, error) {
	call, err := vyos.ResultCall(id)
	if err != nil {
		return vyos.Result{}, err
	}
	output, err := a.read(call)
	if err != nil {
		return vyos.Result{}, err
	}
	return vyos.ParseResult(output)
}
