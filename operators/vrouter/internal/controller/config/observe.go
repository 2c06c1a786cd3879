package config

import (
	"context"
	"fmt"
	"time"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/apply"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/lookup"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// observation is the facts of one pass, and what acting on them needs.
type observation struct {
	apply.Facts
	target *v1.VRouterTarget
	change vyos.Change
	router provider.Provider
	// original is true if the original daemon or agent is on the way to the router.
	original bool
}

// observe gathers the facts. Without them, it returns the outcome that ends the pass.
func (c controller) observe(ctx context.Context, p *pass) (*observation, reconcile.Outcome) {
	config := p.Object
	ref := config.TargetReference()
	if err := ref.CheckNamespace(config.Namespace); err != nil {
		takeOver(p, nil)
		return nil, reconcile.Blocked(v1.ReasonInvalidConfig, err.Error())
	}
	target, err := lookup.Get[*v1.VRouterTarget](ctx, c.Env, config.Namespace, ref.Name)
	if err != nil {
		return nil, reconcile.Outcome{Err: err}
	}
	takeOver(p, target)
	forgetFailureOnRequest(p)
	if target == nil {
		return nil, reconcile.Blocked(v1.ReasonTargetNotFound, fmt.Sprintf("%s %q not found", v1.KindTarget, ref.Name))
	}
	claimants, err := c.claimants(ctx, target)
	if err != nil {
		return nil, reconcile.Outcome{Err: err}
	}

	seen := &observation{target: target, Facts: apply.Facts{
		Digest:  apply.Digest(config.Spec, target.RouterID()),
		Timeout: target.ApplyTimeout(config.Spec.ApplyOptions),
		Hold:    apply.Conflict(config, claimants),
		Phase:   config.Status.Phase,
		Attempt: config.Status.Attempt,
	}}
	seen.MayDelete = mayDelete(config, seen.Digest)
	if started := config.Status.ExecStartedTime; started != nil {
		seen.Started = started.Time
	}
	if seen.change, err = vyos.ParseChange(config.Spec.Config, config.Spec.Commands); err != nil && seen.Hold.Reason == "" {
		seen.Hold = apply.Cause{Reason: v1.ReasonInvalidConfig, Message: err.Error()}
	}
	if seen.Hold.Reason == "" || apply.Unsettled(seen.Attempt) {
		probe := c.open.Check
		if seen.AtRest() {
			probe = c.open.Glance
		}
		health := probe(ctx, target)
		if health.Outcome.Postponed() {
			return nil, health.Outcome
		}
		seen.ask(ctx, health)
		seen.vet(config)
	}
	seen.Now = time.Now()
	return seen, reconcile.Outcome{}
}

// ask adds what the router says of itself, and of the attempt if that is unsettled.
func (o *observation) ask(ctx context.Context, health provider.Health) {
	o.router, o.original = health.Router, health.State.Original
	o.Router = apply.Router{
		Cause:  apply.Cause{Reason: health.Outcome.Reason, Message: health.Outcome.Message},
		BootID: health.State.BootID,
		Away:   health.State.Away,
		After:  health.Outcome.After,
	}
	// A result that the operator itself keeps can be read while the agent is away.
	if answers := o.Router.BootID != "" || o.original || o.Router.Away; !answers || !apply.Unsettled(o.Attempt) {
		return
	}
	record, err := o.router.Result(ctx, vyos.AttemptID(o.Attempt.ID))
	if err != nil {
		o.Router.Cause = apply.Cause{Reason: v1.ReasonRouterNotReady, Message: err.Error()}
		o.Router.After = reconcile.PollInterval
		return
	}
	o.Record = &record
}

// vet adds whether the router can be given the spec at all.
func (o *observation) vet(config *v1.VRouterConfig) {
	limited, isLimited := o.router.(provider.Limited)
	if !isLimited || o.Hold.Reason != "" {
		return
	}
	if err := limited.Refuse(o.attempt(config, "")); err != nil {
		o.Router.Refusal = apply.Cause{Reason: v1.ReasonUnsupported, Message: "Nothing was sent to the router: " + err.Error()}
	}
}

func (o *observation) attempt(config *v1.VRouterConfig, id string) vyos.Attempt {
	return vyos.Attempt{
		ID:            vyos.AttemptID(id),
		Change:        o.change,
		Save:          config.Spec.Saves(),
		Migrate:       config.Spec.Migrate,
		Timeout:       o.Timeout,
		HoldDeletions: !o.MayDelete,
	}
}
