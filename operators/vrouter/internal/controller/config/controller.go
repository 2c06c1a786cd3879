// Package config reconciles VRouterConfigs: it observes the router, lets package apply decide, and acts.
package config

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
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

type pass = reconcile.Pass[*v1.VRouterConfig]

type controller struct {
	reconcile.Env
	open    provider.Open
	secrets *secrets.Store
}

// Add adds the controller.
func Add(rt *manager.Runtime, open provider.Open, labelled *secrets.Store) error {
	c := controller{Env: rt.Loop, open: open, secrets: labelled}
	loop := &reconcile.Loop[*v1.VRouterConfig]{Env: rt.Loop, Sync: c.sync, Summary: v1.ConditionApplied, OwnsObservedGeneration: true}
	return loop.Controller(rt.Manager).
		Watches(&v1.VRouterTarget{}, handler.EnqueueRequestsFromMapFunc(c.configsOfRouter)).
		Watches(&v1.VRouterConfig{}, handler.EnqueueRequestsFromMapFunc(c.rivalsOfConfig), builder.WithPredicates(claimChanged)).
		Complete(loop)
}

func (c controller) sync(ctx context.Context, p *pass) reconcile.Outcome {
	seen, stop := c.observe(ctx, p)
	if seen == nil {
		return showWaiting(p, stop)
	}
	decision := apply.Decide(seen.Facts)
	outcome := show(p, seen, decision)
	if decision.Action == apply.Rest {
		return outcome
	}
	return start(ctx, p, seen, decision.Action, outcome)
}

// forgetFailureOnRequest makes a failed config due again. That is stored together with the request's echo, so one
// request gives one retry, also if the router cannot take it yet.
func forgetFailureOnRequest(p *pass) {
	if status := &p.Object.Status; p.Requested() && apply.Failed(status.Attempt) {
		status.Attempt = nil
		status.LastHandledReconcileAt = p.Object.Annotations[api.AnnotationReconcileNow]
	}
}

// start stores the attempt and only then hands it to the router, so that no apply is ever unaccounted for.
func start(ctx context.Context, p *pass, seen *observation, action apply.Action, applying reconcile.Outcome) reconcile.Outcome {
	config := p.Object
	var err error
	if action == apply.Dispatch {
		config.Status.Attempt.ID, config.Status.ExecStartedTime = string(uuid.NewUUID()), new(metav1.NewTime(seen.Now))
		if seen.change.StartsFromFactoryDefaults() {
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

	err = seen.router.Start(ctx, seen.attempt(config, config.Status.Attempt.ID))
	switch {
	case errors.Is(err, provider.ErrBusy):
		applying = reconcile.Wait(v1.ReasonRouterBusy, "Waiting, because "+err.Error(), reconcile.RolloutInterval)
	case err != nil:
		applying = reconcile.Failed(v1.ReasonProviderUnavailable, fmt.Errorf("starting the apply: %w", err))
	}
	config.Status.Message = applying.Message
	return applying
}
