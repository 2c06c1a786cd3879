package provider

import (
	"context"
	"errors"
	"time"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

const (
	// notReadyInterval paces the wait for a guest, which no watch can see.
	notReadyInterval = 10 * time.Second
	// ProbeInterval paces the look-out for a reboot from inside a guest.
	ProbeInterval = time.Minute
)

// Health is a probe of a router, with the words in which every kind reports it.
type Health struct {
	// Router and State are set only if the probe got an answer from the provider.
	Router Provider
	State  State
	// Outcome is OK if the router can be configured.
	Outcome reconcile.Outcome
}

// Check opens a target's provider and probes its router.
func (open Open) Check(ctx context.Context, router *v1.VRouterTarget) Health {
	provider, err := open(ctx, router)
	if unavailable, ok := errors.AsType[*ClusterError](err); ok {
		return Health{Outcome: target.Unavailable(unavailable.Err)}
	}
	var state State
	if err == nil {
		state, err = provider.Probe(ctx)
	}
	if err != nil {
		return Health{Outcome: reconcile.Wait(v1.ReasonProviderUnavailable, err.Error(), reconcile.PollInterval).AsWarning()}
	}
	return Health{Router: provider, State: state, Outcome: state.outcome()}
}

func (s State) outcome() reconcile.Outcome {
	switch {
	case !s.Running:
		return reconcile.Wait(v1.ReasonVMNotRunning, s.NotReady, ProbeInterval)
	case s.NotReady != "":
		return reconcile.Wait(v1.ReasonRouterNotReady, s.NotReady, notReadyInterval)
	default:
		return reconcile.Done(v1.ReasonRouterReady, "The router answers and can be configured")
	}
}
