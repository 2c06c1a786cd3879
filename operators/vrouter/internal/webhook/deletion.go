package webhook

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
	bindings, err := c.bindingsBeside(ctx, params)
	return referring(bindings, v1.KindParams, params), err
}

// usersOfTarget leaves out a config that goes by itself once the target is gone, unless its clean-up needs the target.
func (c cluster) usersOfTarget(ctx context.Context, target *v1.VRouterTarget) ([]string, error) {
	bindings, err := c.bindingsBeside(ctx, target)
	if err != nil {
		return nil, err
	}
	var configs v1.VRouterConfigList
	if err := c.live.List(ctx, &configs, client.InNamespace(target.Namespace)); err != nil {
		return nil, fmt.Errorf("listing the configs that may refer to it: %w", err)
	}
	users := referring(bindings, v1.KindTarget, target)
	for i := range configs.Items {
		config := &configs.Items[i]
		if !resolvesTo(config.TargetReference(), v1.KindTarget, target) || config.OnlyAsks() {
			continue
		}
		switch user := fmt.Sprintf("%s %q", v1.KindConfig, config.Name); {
		case !ownedBySelector(config, bindings):
			users = append(users, user)
		case config.Spec.CleansUp():
			users = append(users, user+" (its clean-up needs the target: change the target's labels so that it is not selected, and wait for that config to go)")
		}
	}
	return users, nil
}

func ownedBySelector(config *v1.VRouterConfig, bindings []v1.VRouterBinding) bool {
	return slices.ContainsFunc(bindings, func(binding v1.VRouterBinding) bool {
		return binding.Spec.TargetSelector != nil && metav1.IsControlledBy(config, &binding)
	})
}

func (c cluster) bindingsBeside(ctx context.Context, obj client.Object) ([]v1.VRouterBinding, error) {
	var bindings v1.VRouterBindingList
	if err := c.live.List(ctx, &bindings, client.InNamespace(obj.GetNamespace())); err != nil {
		return nil, fmt.Errorf("listing the bindings that may refer to it: %w", err)
	}
	return bindings.Items, nil
}

func referring(bindings []v1.VRouterBinding, kind string, obj client.Object) []string {
	var users []string
	for i := range bindings {
		binding := &bindings[i]
		if slices.ContainsFunc(binding.References(), func(ref v1.Reference) bool { return resolvesTo(ref, kind, obj) }) {
			users = append(users, fmt.Sprintf("%s %q", v1.KindBinding, binding.Name))
		}
	}
	return users
}

func resolvesTo(ref v1.Reference, kind string, obj client.Object) bool {
	return ref.Kind == kind && ref.Name == obj.GetName() && ref.Within(obj.GetNamespace())
}
