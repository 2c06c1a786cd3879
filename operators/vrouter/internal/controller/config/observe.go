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
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/background"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// observation is the facts of one pass, and what acting on them needs.
type observation struct {
	apply.Facts
	target   *v1.VRouterTarget
	standing apply.Standing
	// change has its secrets filled in.
	change vyos.Change
	checks vyos.Checks
	router provider.Provider
	// early is the record of the attempt, if that was read before the probe.
	early *vyos.Result
	// drift is nil unless the router was compared with its baseline in this pass.
	drift *vyos.Drift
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
	if err == nil {
		err = keepFinalizer(ctx, p)
	}
	if err != nil {
		return nil, reconcile.Outcome{Err: err}
	}

	seen := &observation{target: target, standing: apply.Stand(config, claimants), Facts: apply.Facts{
		Phase: config.Status.Phase, Attempt: config.Status.Attempt, Started: startOf(&config.Status),
	}}
	if err := c.readSpec(ctx, config, seen); err != nil {
		return nil, reconcile.Outcome{Err: err}
	}
	seen.MayDelete = mayDelete(config, seen.Digest)
	if seen.Hold.Reason == "" || apply.Unsettled(seen.Attempt) {
		health := c.probe(ctx, seen)
		if health.Outcome.Postponed() {
			return nil, health.Outcome
		}
		seen.ask(ctx, health)
		seen.settleContest(ctx)
		seen.vet(config)
		c.compare(ctx, p, seen)
	}
	seen.Now = time.Now()
	return seen, reconcile.Outcome{}
}

// probe spares a router the question for its boot if it has a record after which nothing is started: a reboot would
// have taken that with it. Any other record is kept for ask, and counts only beside a probe.
func (c controller) probe(ctx context.Context, seen *observation) provider.Health {
	if seen.AtRest() {
		return c.open.Glance(ctx, seen.target)
	}
	if seen.Attempt != nil && seen.Attempt.Result == "" {
		if recalled, ok := c.open.Recall(ctx, seen.target); ok && recalled.State.BootID == seen.Attempt.BootID {
			if seen.early = peek(ctx, recalled.Router, seen.Attempt); seen.early != nil && seen.NothingFollows(*seen.early) {
				return recalled
			}
		}
	}
	return c.open.Check(ctx, seen.target)
}

// peek waits no longer than a worker would for a probe, and leaves it to that to say what is wrong.
func peek(ctx context.Context, router provider.Provider, attempt *v1.Attempt) *vyos.Result {
	ctx, cancel := context.WithTimeout(ctx, background.Patience)
	defer cancel()
	if record, err := router.Result(ctx, vyos.AttemptID(attempt.ID)); err == nil {
		return &record
	}
	return nil
}

// startOf is when the stored attempt was dispatched. A dry run leaves execStartedTime alone, which marks a claim.
func startOf(status *v1.VRouterConfigStatus) time.Time {
	switch {
	case status.Preview != nil:
		return status.Preview.Time.Time
	case status.ExecStartedTime != nil:
		return status.ExecStartedTime.Time
	default:
		return time.Time{}
	}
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
	if o.early != nil {
		o.Record = new(o.change.MaskResult(*o.early))
		return
	}
	record, err := o.router.Result(ctx, vyos.AttemptID(o.Attempt.ID))
	if err != nil {
		o.doubt(err)
		return
	}
	o.Record = new(o.change.MaskResult(record))
}

func (o *observation) doubt(err error) {
	o.Router.Cause = apply.Cause{Reason: v1.ReasonRouterNotReady, Message: err.Error()}
	o.Router.After = reconcile.PollInterval
}

// settleContest asks the router whether Merge configs that set different words under one path contradict each other.
func (o *observation) settleContest(ctx context.Context) {
	busy := o.Record != nil && o.Record.InProgress()
	if o.Hold.Reason != "" || o.Purpose == v1.PurposeCleanUp || o.Router.Reason != v1.ReasonRouterReady || o.original || busy {
		return
	}
	singleValued, err := o.router.SingleValued(ctx, o.standing.Contested())
	if err != nil {
		o.doubt(err)
		return
	}
	o.Hold = o.standing.Conflict(singleValued)
}

// vet adds whether the router can be given the spec at all.
func (o *observation) vet(config *v1.VRouterConfig) {
	limited, isLimited := o.router.(provider.Limited)
	if !isLimited || o.Hold.Reason != "" {
		return
	}
	if err := limited.Refuse(o.attempt(config, &v1.Attempt{})); err != nil {
		o.Router.Refusal = apply.Cause{Reason: v1.ReasonUnsupported, Message: "Nothing was sent to the router: " + err.Error()}
	}
}

func (o *observation) attempt(config *v1.VRouterConfig, stored *v1.Attempt) vyos.Attempt {
	spec := &config.Spec
	attempt := vyos.Attempt{
		ID:            vyos.AttemptID(stored.ID),
		Change:        o.change,
		Owner:         o.standing.Owner,
		Merge:         spec.Merges(),
		Peers:         o.standing.Peers,
		Save:          spec.Saves(),
		Migrate:       spec.Migrate,
		Timeout:       o.target.ApplyTimeout(spec.ApplyOptions),
		HoldDeletions: !o.MayDelete && !spec.DryRun,
		Corrects:      stored.Purpose == v1.PurposeDrift,
		DryRun:        spec.DryRun,
		Import:        spec.Import,
	}
	if apply.RunsChecks(stored.Purpose) {
		attempt.Checks, attempt.Verify = o.checks, verifyTimes(spec)
	}
	return attempt
}
