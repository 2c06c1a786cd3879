package provider

import (
	"cmp"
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
	// pendingInterval paces the wait for a probe in the background.
	pendingInterval = 500 * time.Millisecond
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
	return open.check(ctx, router, Provider.Probe)
}

// Glance is Check for a caller that will do nothing to the router.
func (open Open) Glance(ctx context.Context, router *v1.VRouterTarget) Health {
	return open.check(ctx, router, func(provider Provider, ctx context.Context) (State, error) {
		if glancer, ok := provider.(Glancer); ok {
			return glancer.Glance(ctx)
		}
		return provider.Probe(ctx)
	})
}

// Recall is Check with no call, where the provider can do that. The router may have rebooted since.
func (open Open) Recall(ctx context.Context, router *v1.VRouterTarget) (Health, bool) {
	provider, err := open(ctx, router)
	recaller, ok := provider.(Recaller)
	if err != nil || !ok {
		return Health{}, false
	}
	state, ok := recaller.Recall()
	return Health{Router: provider, State: state, Outcome: state.outcome()}, ok
}

func (open Open) check(ctx context.Context, router *v1.VRouterTarget, probe func(Provider, context.Context) (State, error)) Health {
	provider, err := open(ctx, router)
	if unavailable, ok := errors.AsType[*ClusterError](err); ok {
		return Health{Outcome: target.Unavailable(unavailable.Err)}
	}
	var state State
	if err == nil {
		state, err = probe(provider, ctx)
	}
	if errors.Is(err, ErrPending) {
		return Health{Outcome: reconcile.Postpone(pendingInterval)}
	}
	if err != nil {
		return Health{Outcome: reconcile.Wait(v1.ReasonProviderUnavailable, err.Error(), reconcile.PollInterval).AsWarning()}
	}
	return Health{Router: provider, State: state, Outcome: state.outcome()}
}

// NextProbe is the time until a router at rest is probed again.
func (s State) NextProbe() time.Duration {
	return min(cmp.Or(s.Interval, ProbeInterval), ProbeInterval)
}

func (s State) outcome() reconcile.Outcome {
	switch {
	case !s.Running:
		return reconcile.Wait(v1.ReasonVMNotRunning, s.NotReady, s.NextProbe())
	case s.NotReady != "":
		return reconcile.Wait(v1.ReasonRouterNotReady, s.NotReady, min(notReadyInterval, s.NextProbe()))
	default:
		return reconcile.Done(v1.ReasonRouterReady, "The router answers and can be configured")
	}
}
