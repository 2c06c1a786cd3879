package agent

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// serveApplyConfig serves the one request that the original operator and daemon know.
func (l *link) serveApplyConfig(ctx context.Context, message *pb.ServerMessage) {
	var payload pb.ApplyPayload
	err := json.Unmarshal(message.GetPayload(), &payload)
	if err == nil {
		// A message that is delivered twice is one attempt.
		id := vyos.AttemptID(fmt.Sprintf("%.16x", sha256.Sum256(append([]byte(message.GetId()), message.GetPayload()...))))
		var began bool
		err = l.inTime(ctx, message, func(timed context.Context) error {
			err := l.start(timed, id, payload)
			began = err == nil
			return err
		})
		if began {
			err = l.awaitVerdict(ctx, id)
		}
	}
	ack := pb.ConfigAck{ID: cmp.Or(payload.ID, message.GetId()), Success: err == nil}
	if err != nil {
		ack.ExitCode, ack.Error, ack.Stderr = 1, err.Error(), err.Error()
	}
	if ctx.Err() == nil {
		l.Log.Info("An apply_config has ended", "error", err)
		sendJSON(l, pb.TypeConfigAck, ack)
	}
}

// start migrates and saves, as the original agent does.
func (a *Agent) start(ctx context.Context, id vyos.AttemptID, payload pb.ApplyPayload) error {
	change, err := vyos.ParseChange(payload.Config, payload.Commands)
	if err != nil {
		return err
	}
	if err := a.awaitBoot(ctx); err != nil {
		return err
	}
	deadline, _ := ctx.Deadline()
	calls, err := vyos.Attempt{ID: id, Change: change, Save: true, Migrate: true, Timeout: time.Until(deadline)}.StartCalls()
	if err != nil {
		return err
	}
	work := pb.NewWork(calls...)
	work.DisconnectPolicy = payload.DisconnectPolicy
	output, err := a.work(ctx, work)
	if err != nil {
		return err
	}
	return failure(output)
}

// awaitBoot is needed since the original operator takes a connected agent for a router that is ready.
func (a *Agent) awaitBoot(ctx context.Context) error {
	for {
		probe, err := a.probe()
		if err != nil || probe.NotReady == "" {
			return err
		}
		if !sleep(ctx, a.Pace.Poll) {
			return errors.New(probe.NotReady)
		}
	}
}

func (a *Agent) awaitVerdict(ctx context.Context, id vyos.AttemptID) error {
	for sleep(ctx, a.Pace.Poll) {
		switch result, err := a.result(id); {
		case err != nil:
			a.Log.Warn("Cannot read the result of an attempt", "attempt", id, "error", err)
		case result.State == vyos.Applied:
			return nil
		case !result.InProgress():
			return errors.New(strings.TrimSuffix(describe(result.State)+": "+result.Output, ": "))
		}
	}
	return ctx.Err()
}
