package config

import (
	"context"
	"fmt"
	"slices"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/lookup"
)

// claimants lists the configs of a target's router, through whichever target they name it. They must not be changed.
func (c controller) claimants(ctx context.Context, target *v1.VRouterTarget) ([]v1.VRouterConfig, error) {
	var aliases v1.VRouterTargetList
	if err := c.Client.List(ctx, &aliases, lookup.OfRouter(target.RouterID()), client.UnsafeDisableDeepCopy); err != nil {
		return nil, fmt.Errorf("listing the targets of the router: %w", err)
	}
	// The cache may not have the target yet, or no longer.
	targets := append(slices.DeleteFunc(aliases.Items, func(alias v1.VRouterTarget) bool { return alias.UID == target.UID }), *target)
	var claimants []v1.VRouterConfig
	for i := range targets {
		var configs v1.VRouterConfigList
		if err := c.Client.List(ctx, &configs, lookup.ReferringTo(v1.KindTarget, &targets[i]), client.UnsafeDisableDeepCopy); err != nil {
			return nil, fmt.Errorf("listing the configs of the router: %w", err)
		}
		claimants = append(claimants, configs.Items...)
	}
	return claimants, nil
}

// configsOfRouter wakes every config of a target's router.
func (c controller) configsOfRouter(ctx context.Context, obj client.Object) []ctrl.Request {
	target, ok := obj.(*v1.VRouterTarget)
	if !ok {
		return nil
	}
	claimants, err := c.claimants(ctx, target)
	if err != nil && ctx.Err() == nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot find the configs that a change concerns")
	}
	requests := make([]ctrl.Request, len(claimants))
	for i := range claimants {
		requests[i].NamespacedName = client.ObjectKeyFromObject(&claimants[i])
	}
	return requests
}

// rivalsOfConfig wakes the other configs of a config's router.
func (c controller) rivalsOfConfig(ctx context.Context, obj client.Object) []ctrl.Request {
	config, ok := obj.(*v1.VRouterConfig)
	target := &v1.VRouterTarget{}
	// If the target is gone, its own event has woken them.
	if !ok || config.OnlyAsks() || c.Client.Get(ctx, client.ObjectKey{Namespace: config.Namespace, Name: config.Spec.TargetRef.Name}, target) != nil {
		return nil
	}
	return slices.DeleteFunc(c.configsOfRouter(ctx, target), func(request ctrl.Request) bool {
		return request.NamespacedName == client.ObjectKeyFromObject(config)
	})
}

// claimChanged passes the updates that can change which config holds a router. Deletion raises the generation too.
var claimChanged = predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.Funcs{
	UpdateFunc: func(e event.UpdateEvent) bool { return wasDispatched(e.ObjectOld) != wasDispatched(e.ObjectNew) },
})

func wasDispatched(obj client.Object) bool {
	config, ok := obj.(*v1.VRouterConfig)
	return ok && config.Status.ExecStartedTime != nil
}
