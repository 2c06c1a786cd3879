package daemon

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// presenceInterval paces the look-out for an agent that is away. The protocol has no watch.
const presenceInterval = 5 * time.Second

// router is the provider of one target for one pass. Its probe finds out which of the two ways reaches the agent.
type router struct {
	provider.Calls
	agent    agent
	original original
	// presence is nil until the daemon has been asked.
	presence *pb.IsConnectedResponse
}

var _ provider.Limited = &router{}

// Probe implements provider.Provider.
func (r *router) Probe(ctx context.Context) (provider.State, error) {
	r.presence = nil
	if err := r.negotiate(ctx); err != nil {
		return provider.State{}, err
	}
	switch {
	case !r.presence.GetConnected():
		return r.agent.away(), nil
	case r.isOriginal():
		return provider.State{Running: true, Original: true}, nil
	default:
		return r.agent.probe(ctx)
	}
}

// Start implements provider.Provider.
func (r *router) Start(ctx context.Context, attempt vyos.Attempt) error {
	if err := r.negotiate(ctx); err != nil {
		return err
	}
	if r.isOriginal() {
		return r.original.start(attempt)
	}
	if r.original.busy() {
		return provider.ErrBusy
	}
	return r.agent.start(ctx, attempt)
}

// Result implements provider.Provider.
func (r *router) Result(ctx context.Context, id vyos.AttemptID) (vyos.Result, error) {
	result, known := r.original.result(id)
	if known && result.State != vyos.NeverStarted {
		return result, nil
	}
	if err := r.negotiate(ctx); err != nil {
		return vyos.Result{}, err
	}
	switch {
	case !r.presence.GetConnected():
		return vyos.Result{}, r.agent.absence()
	case !r.isOriginal():
		return r.Calls.Result(ctx, id)
	case known:
		return result, nil
	default:
		return forgotten(), nil
	}
}

// Refuse implements provider.Limited.
func (r *router) Refuse(attempt vyos.Attempt) error {
	if !r.isOriginal() {
		return nil
	}
	if _, err := r.original.request(attempt); err != nil {
		return fmt.Errorf("the daemon or the agent is the original one, and %w", err)
	}
	return nil
}

func (r *router) negotiate(ctx context.Context) (err error) {
	if r.presence == nil {
		r.presence, err = r.agent.link.presence(ctx, r.agent.id)
	}
	return err
}

func (r *router) isOriginal() bool {
	return r.presence.GetConnected() && !slices.Contains(r.presence.GetCapabilities(), pb.CapabilityRun)
}
