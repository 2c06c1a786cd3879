package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/agentconfig"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

var errTooLate = errors.New("the request timed out before it could run")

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

func describe(state vyos.State) string {
	switch state {
	case vyos.Applied:
		return "the change is applied"
	case vyos.Busy, vyos.Rejected, vyos.Held, vyos.NotRecorded:
		return "the router did not take the change, and is unchanged"
	case vyos.Previewed, vyos.Imported:
		return "it was a dry run, and the router is unchanged"
	case vyos.Expired:
		return "the time ran out before the commit, and the router is unchanged"
	case vyos.Restored, vyos.Reverted:
		return "the change was undone"
	case vyos.NotSaved:
		return "the change is live but could not be saved"
	default:
		return "the change failed, and the router's state is unknown"
	}
}
