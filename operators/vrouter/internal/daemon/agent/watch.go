package agent

import (
	"context"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

const pingTimeout = 10 * time.Second

func (a *Agent) wakeWatch() {
	select {
	case a.lookAgain <- struct{}{}:
	default:
	}
}

// watch confirms changes. It finds them on the router, so it also takes over from an agent that has ended.
// Undoing is not its job: the attempt does that by itself.
func (a *Agent) watch(ctx context.Context) {
	for failures := 0; ctx.Err() == nil; {
		if err := a.followAll(ctx); err != nil {
			a.Log.Warn("Cannot look for changes to confirm", "error", err)
			sleep(ctx, a.Pace.retry(failures, 0))
			failures++
			continue
		}
		failures = 0
		select {
		case <-ctx.Done():
		case <-a.lookAgain:
		}
	}
}

func (a *Agent) followAll(ctx context.Context) error {
	ids, err := a.read(vyos.WatchedCall())
	if err != nil {
		return err
	}
	for id := range strings.FieldsSeq(ids) {
		if err := a.follow(ctx, vyos.AttemptID(id)); err != nil {
			return err
		}
	}
	return nil
}

// follow returns when the attempt has ended.
func (a *Agent) follow(ctx context.Context, id vyos.AttemptID) error {
	for sawItRun := false; ctx.Err() == nil; sleep(ctx, a.Pace.Poll) {
		result, err := a.result(id)
		if err != nil {
			return err
		}
		if !result.InProgress() {
			if sawItRun {
				a.Log.Info("An attempt has ended", "attempt", id, "result", describe(result.State))
			}
			return nil
		}
		sawItRun = true
		if result.State == vyos.Unconfirmed && sleep(ctx, a.Pace.Settle) {
			if err := a.confirm(ctx, id); err != nil {
				a.Log.Warn("The change will be undone unless the server is reached in time", "attempt", id, "error", err)
			}
		}
	}
	return nil
}

func (a *Agent) confirm(ctx context.Context, id vyos.AttemptID) error {
	if err := a.ping(ctx); err != nil {
		return err
	}
	call, err := vyos.ConfirmCall(id)
	if err == nil {
		_, err = a.read(call)
	}
	return err
}

// ping uses a new connection. The open stream proves nothing: it outlives a firewall rule that stops new ones.
func (a *Agent) ping(ctx context.Context) error {
	conn, err := a.dial()
	if err != nil {
		return err
	}
	defer conn.Close()
	ctx, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	_, err = pb.NewAgentServiceClient(conn).Ping(ctx, &pb.PingRequest{})
	// That is how the original daemon answers.
	if a.Plaintext && status.Code(err) == codes.Unimplemented {
		return nil
	}
	return err
}
