// Package binding reconciles VRouterBindings: it renders a config for each target, writes those that differ, at once
// or in turn, deletes those that no target needs, and counts how the routers took them. In a dry run it writes
// stand-ins instead.
package binding

import (
	"context"
	"errors"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/secrets"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

type pass = reconcile.Pass[*v1.VRouterBinding]

type controller struct {
	reconcile.Env
	secrets *secrets.Store
	// memories holds a *memory under the name of each binding.
	memories *sync.Map
}

// memory spares a binding's pass the work of those before it.
type memory struct {
	renders render.Memo
	configs reconcile.WriteLog
}

// Add adds the controller.
func Add(rt *manager.Runtime, labelled *secrets.Store) error {
	c := controller{rt.Loop, labelled, &sync.Map{}}
	loop := &reconcile.Loop[*v1.VRouterBinding]{Env: rt.Loop, Sync: c.sync, Gone: func(name client.ObjectKey) { c.memories.Delete(name) }}
	specChanged := builder.WithPredicates(predicate.GenerationChangedPredicate{})
	specOrLabelsChanged := builder.WithPredicates(predicate.Or(predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{}))
	return loop.Controller(rt.Manager).
		Watches(&v1.VRouterBinding{}, &handler.EnqueueRequestForObject{}, builder.WithPredicates(predicate.LabelChangedPredicate{})).
		Watches(&v1.VRouterConfig{}, c.ownerOfConfig()).
		Watches(&v1.VRouterTemplate{}, c.bindingsOf(v1.KindTemplate), specChanged).
		Watches(&v1.VRouterParams{}, c.bindingsOf(v1.KindParams), specChanged).
		Watches(&v1.VRouterTarget{}, handler.EnqueueRequestsFromMapFunc(c.bindingsOfTarget), specOrLabelsChanged).
		WatchesRawSource(labelled.Watch(c.bindingsOfSecret)).
		Complete(loop)
}

func (c controller) sync(ctx context.Context, p *pass) reconcile.Outcome {
	p.Object.Status.Preview = nil
	outcome := c.converge(ctx, p)
	p.ReportAnswer(v1.ConditionPreviewed, p.Object.Spec.DryRun, outcome)
	return outcome
}

func (c controller) converge(ctx context.Context, p *pass) reconcile.Outcome {
	binding := p.Object
	sources, err := c.readSources(ctx, binding)
	if err != nil {
		return reconcile.Failed(v1.ReasonReconcileError, err)
	}
	targets, err := render.Targets(binding, sources)
	switch {
	case errors.Is(err, render.ErrTooManyTargets):
		return reconcile.Blocked(v1.ReasonTooManyTargets, err.Error())
	case err != nil:
		return reconcile.Blocked(v1.ReasonReconcileError, err.Error())
	}
	owned, err := c.takeInventory(ctx, binding, targets)
	if err == nil {
		err = c.deleteAll(ctx, p, owned.unwanted)
	}
	if err != nil {
		return reconcile.Failed(v1.ReasonReconcileError, err)
	}
	results, err := c.memoryOf(binding).renders.Binding(binding, sources)
	if err != nil {
		total := int32(len(targets))
		binding.Status.Routers = &v1.RouterCounts{Total: total, Failed: total, Drifted: owned.drifted}
		return reconcile.Blocked(v1.ReasonReconcileError, err.Error())
	}
	if err := c.pinSecrets(ctx, binding.Namespace, results); err != nil {
		return reconcile.Failed(v1.ReasonReconcileError, err)
	}
	switch {
	case binding.Spec.DryRun:
		return c.dryRun(ctx, p, results, owned)
	case binding.Spec.Rollout.EffectiveMode() != v1.RolloutModeDisabled:
		return c.stage(ctx, p, sources.Targets, results, owned)
	default:
		return c.writeAll(ctx, p, results, owned)
	}
}

func (c controller) writeAll(ctx context.Context, p *pass, results []render.Result, owned inventory) reconcile.Outcome {
	routers := c.syncRouters(ctx, p, results)
	announceWrites(p, routers)
	p.Object.Status.Routers, p.Object.Status.Rollout = count(routers, owned), nil
	return summarize(routers)
}

func (c controller) memoryOf(binding *v1.VRouterBinding) *memory {
	kept, _ := c.memories.LoadOrStore(client.ObjectKeyFromObject(binding), &memory{})
	return kept.(*memory) //nolint:forcetypeassert // nothing else is stored
}
