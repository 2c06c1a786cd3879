package config

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// keepFinalizer has the finalizer on a config for as long as there is a clean-up to wait for.
func keepFinalizer(ctx context.Context, p *pass) error {
	switch config := p.Object; {
	case !config.DeletionTimestamp.IsZero() || config.Spec.DryRun:
		return nil
	case config.Spec.CleansUp():
		return p.AddFinalizer(ctx)
	default:
		return p.RemoveFinalizer(ctx)
	}
}

// cleanUp removes a deleted config's paths from its router.
func (c controller) cleanUp(ctx context.Context, p *pass) reconcile.Outcome {
	config := p.Object
	wayOut := fmt.Sprintf("; to leave its paths on the router instead, annotate it with %s=true", api.AnnotationAbandonChildren)
	switch {
	case !config.Spec.CleansUp() || config.Status.ExecStartedTime == nil || config.Annotations[api.AnnotationAbandonChildren] == "true":
		return reconcile.Done(v1.ReasonCleanedUp, "The router is left as it is")
	case config.Spec.Suspend || config.Spec.DryRun:
		return reconcile.Blocked(api.ReasonSuspended, "The clean-up waits until spec.suspend and spec.dryRun are cleared"+wayOut)
	}
	outcome := c.converge(ctx, p)
	switch {
	case outcome.OK:
		p.Event(corev1.EventTypeNormal, v1.ReasonCleanedUp, "The config's paths have left the router")
	case outcome.Reason == v1.ReasonTargetNotFound:
		p.Event(corev1.EventTypeWarning, outcome.Reason, "The config's paths stay on the router: "+outcome.Message)
		return reconcile.Done(outcome.Reason, outcome.Message)
	case !outcome.Postponed() && config.Status.Phase != v1.PhaseApplying:
		outcome.Message += wayOut
	}
	return outcome
}

// timeToLive is how long a config that only asks may still exist, if its maker has set a limit.
func timeToLive(config *v1.VRouterConfig) (life time.Duration, limited bool) {
	end, err := time.Parse(time.RFC3339, config.Annotations[v1.AnnotationExpiresAt])
	return time.Until(end), err == nil && config.OnlyAsks()
}

func (c controller) expire(ctx context.Context, config *v1.VRouterConfig) reconcile.Outcome {
	err := c.Client.Delete(ctx, config, client.Preconditions{UID: &config.UID, ResourceVersion: &config.ResourceVersion})
	return reconcile.Outcome{Err: client.IgnoreNotFound(err)}
}
