package binding

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/lookup"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

func (c controller) readSources(ctx context.Context, binding *v1.VRouterBinding) (render.Sources, error) {
	sources := render.NewSources()
	if binding.Spec.TargetSelector != nil {
		var targets v1.VRouterTargetList
		if err := c.Client.List(ctx, &targets, client.InNamespace(binding.Namespace), client.UnsafeDisableDeepCopy); err != nil {
			return sources, fmt.Errorf("listing the targets: %w", err)
		}
		for i := range targets.Items {
			sources.Targets[targets.Items[i].Name] = &targets.Items[i]
		}
	}
	for _, ref := range binding.References() {
		var err error
		switch ref.Kind {
		case v1.KindTemplate:
			sources.Templates[ref.Name], err = lookup.Get[*v1.VRouterTemplate](ctx, c.Env, binding.Namespace, ref.Name)
		case v1.KindParams:
			sources.Params[ref.Name], err = lookup.Get[*v1.VRouterParams](ctx, c.Env, binding.Namespace, ref.Name)
		case v1.KindTarget:
			sources.Targets[ref.Name], err = lookup.Get[*v1.VRouterTarget](ctx, c.Env, binding.Namespace, ref.Name)
		}
		if err != nil {
			return sources, fmt.Errorf("reading %s %q: %w", ref.Kind, ref.Name, err)
		}
	}
	return sources, nil
}

func (c controller) bindingsOf(kind string) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, obj client.Object) []ctrl.Request {
		return lookup.Requests(ctx, c.Client, &v1.VRouterBindingList{}, lookup.ReferringTo(kind, obj))
	})
}

// bindingsOfTarget is asked about a target as it was and as it is, so it also finds a binding that has lost it.
func (c controller) bindingsOfTarget(ctx context.Context, target client.Object) []ctrl.Request {
	requests := lookup.Requests(ctx, c.Client, &v1.VRouterBindingList{}, lookup.ReferringTo(v1.KindTarget, target))
	var bindings v1.VRouterBindingList
	for i, request := range lookup.Requests(ctx, c.Client, &bindings, client.InNamespace(target.GetNamespace())) {
		if selector, err := bindings.Items[i].Selector(); err == nil && selector.Matches(labels.Set(target.GetLabels())) {
			requests = append(requests, request)
		}
	}
	return requests
}
