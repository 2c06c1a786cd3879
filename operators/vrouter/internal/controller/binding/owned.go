package binding

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/lookup"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

// inventory sorts the configs that a binding owns. They are the cache's own copies, and must not be changed.
type inventory struct {
	// unwanted configs are to be deleted, and spared ones would be but for a dry run.
	unwanted, spared []*v1.VRouterConfig
	drifted          int32
}

func (c controller) takeInventory(ctx context.Context, binding *v1.VRouterBinding, targets []string) (inventory, error) {
	var owned v1.VRouterConfigList
	if err := c.Client.List(ctx, &owned, lookup.OwnedBy(binding), client.UnsafeDisableDeepCopy); err != nil {
		return inventory{}, fmt.Errorf("listing the binding's configs: %w", err)
	}
	slices.SortFunc(owned.Items, func(a, b v1.VRouterConfig) int { return strings.Compare(a.Name, b.Name) })
	configs, previews := sets.New[string](), sets.New[string]()
	for _, target := range targets {
		configs.Insert(render.ConfigName(binding.Name, target))
		if binding.Spec.DryRun {
			previews.Insert(render.PreviewName(binding.Name, target))
		}
	}
	var found inventory
	for i := range owned.Items {
		switch config := &owned.Items[i]; {
		case previews.Has(config.Name), !config.DeletionTimestamp.IsZero():
		case configs.Has(config.Name):
			if meta.IsStatusConditionTrue(config.Status.Conditions, v1.ConditionDrifted) {
				found.drifted++
			}
		case binding.Spec.DryRun && !config.OnlyAsks():
			found.spared = append(found.spared, config)
		default:
			found.unwanted = append(found.unwanted, config)
		}
	}
	return found, nil
}

func (c controller) deleteAll(ctx context.Context, p *pass, configs []*v1.VRouterConfig) error {
	for _, config := range configs {
		switch err := c.Client.Delete(ctx, config.DeepCopy(), client.Preconditions{UID: &config.UID}); {
		case err == nil && !config.OnlyAsks():
			p.Event(corev1.EventTypeNormal, v1.ReasonConfigDeleted, fmt.Sprintf("Deleted VRouterConfig %q; %s", config.Name, afterDeletion(config)))
		case err != nil && !apierrors.IsNotFound(err):
			return fmt.Errorf("deleting VRouterConfig %q: %w", config.Name, err)
		}
	}
	return nil
}

func afterDeletion(config *v1.VRouterConfig) string {
	if config.Spec.CleansUp() {
		return "its paths leave the router"
	}
	return "its router keeps its configuration"
}
