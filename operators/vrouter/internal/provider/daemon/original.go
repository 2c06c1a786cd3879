package daemon

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

const (
	// answerMargin is the time that the daemon has, past an apply's timeout, to say that it has passed.
	answerMargin = 5 * time.Second
	// queueLife is how long the original daemon keeps a request that it has given up on. It may run until then.
	queueLife = 2 * time.Minute
)

// original applies with the one call that the original daemon and agent know. That call blocks, has no ID and leaves
// no record, so the ledger stands in for the router's.
type original struct {
	agent  agent
	router string
	ledger *ledger
}

func (o original) request(attempt vyos.Attempt) (*pb.ApplyConfigRequest, error) {
	config, commands, err := attempt.ForOriginal()
	if err != nil {
		return nil, err
	}
	payload, err := json.Marshal(pb.ApplyPayload{Config: config, Commands: commands, DisconnectPolicy: o.agent.disconnectPolicy})
	if err != nil {
		return nil, err
	}
	// The daemon adds an ID, and sends the text on in a message of the same limit.
	if limit := pb.MaxMessageSize - 64<<10; len(payload) > limit {
		return nil, fmt.Errorf("it takes %d bytes at most, but the config and commands make %d", limit, len(payload))
	}
	seconds := min(max(math.Ceil(attempt.Timeout.Seconds()), 1), math.MaxInt32)
	return &pb.ApplyConfigRequest{AgentId: o.agent.id, ConfigPayload: payload, TimeoutSeconds: int32(seconds)}, nil
}

func (o original) start(attempt vyos.Attempt) error {
	request, err := o.request(attempt)
	if err != nil {
		return err
	}
	if due, err := o.ledger.begin(o.router, attempt.ID); !due {
		return err
	}
	link := o.agent.link
	link.applies.Add(1)
	go func() {
		defer link.applies.Add(-1)
		o.ledger.end(o.router, attempt.ID, o.apply(request, attempt.Change))
	}()
	return nil
}

func (o original) apply(request *pb.ApplyConfigRequest, change vyos.Change) vyos.Result {
	link := o.agent.link
	ctx, cancel := context.WithTimeout(link.ctx, time.Duration(request.GetTimeoutSeconds())*time.Second+answerMargin)
	defer cancel()
	answer, err := link.ApplyConfig(ctx, request)
	switch status.Code(err) {
	case codes.OK:
		return change.JudgeOriginal(answer.GetStdout()+"\n"+answer.GetStderr(), failureOf(answer))
	case codes.NotFound:
		return vyos.Result{State: vyos.NeverStarted}
	default:
		// A later apply must not be overtaken by this one, so the router counts as busy for as long as it may run.
		select {
		case <-link.ctx.Done():
		case <-time.After(o.ledger.queueLife):
		}
		return vyos.Result{State: vyos.Interrupted, Output: "no result came, and the original agent keeps none: " + link.explain(err).Error()}
	}
}

// failureOf is "" only if every field of the answer speaks of success.
func failureOf(answer *pb.ApplyConfigResponse) string {
	if answer.GetSuccess() && answer.GetExitCode() == 0 && answer.GetErrorMessage() == "" {
		return ""
	}
	return fmt.Sprintf("success=%t, exit code %d\n%s", answer.GetSuccess(), answer.GetExitCode(), answer.GetErrorMessage())
}

func (o original) result(id vyos.AttemptID) (vyos.Result, bool) { return o.ledger.result(o.router, id) }

func (o original) busy() bool { return o.ledger.busy(o.router) }

// forgotten is the result of an attempt that the ledger lacks. It may have been sent, so it is never sent again.
func forgotten() vyos.Result {
	return vyos.Result{State: vyos.Interrupted, Output: "the original agent keeps no result, and the operator has none, as after a restart; the apply was not sent again"}
}
