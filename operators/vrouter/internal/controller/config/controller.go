// Package config reconciles VRouterConfigs: it observes the router, lets package apply decide, and acts.
package config

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/apply"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/secrets"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// turnInterval paces the wait for a router that runs another config's attempt.
const turnInterval = 2 * time.Second

type pass = reconcile.Pass[*v1.VRouterConfig]

type controller struct {
	reconcile.Env
	open    provider.Open
	secrets *secrets.Store
	turns   *turns
}

// Add adds the controller.
func Add(rt *manager.Runtime, open provider.Open, labelled *secrets.Store) error {
	c := controller{Env: rt.Loop, open: open, secrets: labelled, turns: &turns{}}
	drifted := &driftGauge{namespaces: map[string]*namespaceDrift{}}
	loop := &reconcile.Loop[*v1.VRouterConfig]{
		Env: rt.Loop, Sync: c.sync, Cleanup: c.cleanUp, Finalizer: v1.FinalizerCleanUp,
		Measure: drifted.measure, Uncounted: (*v1.VRouterConfig).OnlyAsks,
		Gone: func(name types.NamespacedName) {
			drifted.forget(name)
			c.turns.forget(name)
		},
		Summary: v1.ConditionApplied, Adverse: []string{v1.ConditionDrifted}, OwnsObservedGeneration: true,
	}
	return loop.Controller(rt.Manager).
		Watches(&v1.VRouterTarget{}, handler.EnqueueRequestsFromMapFunc(c.configsOfRouter)).
		Watches(&v1.VRouterConfig{}, handler.EnqueueRequestsFromMapFunc(c.rivalsOfConfig), builder.WithPredicates(claimChanged)).
		WatchesRawSource(labelled.Watch(c.usersOfSecret)).
		Complete(loop)
}

func (c controller) sync(ctx context.Context, p *pass) reconcile.Outcome {
	life, expires := timeToLive(p.Object)
	if expires && life <= 0 {
		return c.expire(ctx, p.Object)
	}
	outcome := c.converge(ctx, p)
	p.ReportAnswer(v1.ConditionPreviewed, p.Object.Spec.DryRun, outcome)
	if expires {
		outcome = noLaterThan(outcome, life)
	}
	return outcome
}

// converge takes one step towards the spec or, for a deleted config, towards its clean-up.
func (c controller) converge(ctx context.Context, p *pass) reconcile.Outcome {
	seen, stop := c.observe(ctx, p)
	if seen == nil {
		return showWaiting(p, stop)
	}
	decision := apply.Decide(seen.Facts)
	outcome := show(p, seen, decision)
	switch decision.Action {
	case apply.Rest:
		return c.awaitTurn(p.Object, seen, outcome)
	case apply.Approve:
		// The router's record tells whether this came in time, and the next pass tries again.
		if err := seen.router.Approve(ctx, vyos.AttemptID(decision.Attempt.ID)); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "Cannot confirm the change")
		}
		return outcome
	default:
		return start(ctx, p, seen, decision.Action, outcome)
	}
}

func noLaterThan(outcome reconcile.Outcome, after time.Duration) reconcile.Outcome {
	return outcome.RequeueAfter(min(cmp.Or(outcome.After, after), after))
}

// forgetFailureOnRequest makes a failed config, or a finished dry run, due again. That is stored together with the request's echo, so one
// request gives one retry, also if the router cannot take it yet.
func forgetFailureOnRequest(p *pass) {
	status := &p.Object.Status
	if p.Requested() && (apply.Failed(status.Attempt) || status.Attempt != nil && status.Attempt.Result == v1.ReasonDryRun) {
		status.Attempt = nil
		status.LastHandledReconcileAt = p.Object.Annotations[api.AnnotationReconcileNow]
	}
}

// start stores the attempt and only then hands it to the router, so that no apply is ever unaccounted for.
func start(ctx context.Context, p *pass, seen *observation, action apply.Action, applying reconcile.Outcome) reconcile.Outcome {
	config := p.Object
	var err error
	if action == apply.Dispatch {
		showDispatch(p, seen, applying)
		if !config.Spec.DryRun && !config.Spec.Merges() && seen.change.StartsFromFactoryDefaults() {
			p.Event(corev1.EventTypeWarning, v1.ReasonFactoryDefaults, "Applying "+vyos.FactoryDefaultsWarning)
		}
		if seen.original {
			p.Event(corev1.EventTypeWarning, v1.ReasonOriginalAgent, "Applying through the original daemon or agent, "+
				"so the config is migrated, no deletion is held, a failure may not be undone and no reboot is noticed")
		}
		err = p.Announce(ctx, applying)
	} else {
		err = p.Checkpoint(ctx)
	}
	if err != nil {
		return reconcile.Outcome{Err: err}
	}

	err = seen.router.Start(ctx, seen.attempt(config, config.Status.Attempt))
	switch {
	case errors.Is(err, provider.ErrBusy):
		applying = reconcile.Wait(v1.ReasonRouterBusy, "Waiting, because "+err.Error(), turnInterval)
	case err != nil:
		applying = reconcile.Failed(v1.ReasonProviderUnavailable, fmt.Errorf("starting the apply: %w", err))
	}
	config.Status.Message = applying.Message
	return applying
}
