package webhook

import (
	"context"
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func refuseInUse(kind, name string, users []string) error {
	if len(users) == 0 {
		return nil
	}
	others := ""
	if len(users) > 1 {
		others = fmt.Sprintf(" and %d more", len(users)-1)
	}
	return fmt.Errorf("cannot delete %s %q: it is still referenced by %s%s", kind, name, users[0], others)
}

func (c cluster) usersOfParams(ctx context.Context, params *v1.VRouterParams) ([]string, error) {
	return c.bindingsUsing(ctx, v1.KindParams, params)
}

func (c cluster) usersOfTarget(ctx context.Context, target *v1.VRouterTarget) ([]string, error) {
	users, err := c.bindingsUsing(ctx, v1.KindTarget, target)
	if err != nil {
		return nil, err
	}
	var configs v1.VRouterConfigList
	if err := c.live.List(ctx, &configs, client.InNamespace(target.Namespace)); err != nil {
		return nil, fmt.Errorf("listing the configs that may refer to it: %w", err)
	}
	for i := range configs.Items {
		if config := &configs.Items[i]; resolvesTo(config.TargetReference(), v1.KindTarget, target) {
			users = append(users, fmt.Sprintf("%s %q", v1.KindConfig, config.Name))
		}
	}
	return users, nil
}

func (c cluster) bindingsUsing(ctx context.Context, kind string, obj client.Object) ([]string, error) {
	var bindings v1.VRouterBindingList
	if err := c.live.List(ctx, &bindings, client.InNamespace(obj.GetNamespace())); err != nil {
		return nil, fmt.Errorf("listing the bindings that may refer to it: %w", err)
	}
	var users []string
	for i := range bindings.Items {
		binding := &bindings.Items[i]
		if slices.ContainsFunc(binding.References(), func(ref v1.Reference) bool { return resolvesTo(ref, kind, obj) }) {
			users = append(users, fmt.Sprintf("%s %q", v1.KindBinding, binding.Name))
		}
	}
	return users, nil
}

func resolvesTo(ref v1.Reference, kind string, obj client.Object) bool {
	return ref.Kind == kind && ref.Name == obj.GetName() && ref.Within(obj.GetNamespace())
}
