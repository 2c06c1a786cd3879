package agent

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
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
