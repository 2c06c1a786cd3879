package target

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// PlacedOn returns a function, fit for Changes, that names the resources that are placed on a cluster. kind is an
// empty list whose items implement api.Placed.
func (c *Clusters) PlacedOn(kind client.ObjectList) func(ctx context.Context, cluster string) []ctrl.Request {
	return func(ctx context.Context, cluster string) []ctrl.Request {
		list := kind.DeepCopyObject().(client.ObjectList) //nolint:forcetypeassert // a copy has the type of its original
		var requests []ctrl.Request
		err := c.local.Client.List(ctx, list, client.UnsafeDisableDeepCopy)
		if err == nil {
			err = meta.EachListItem(list, func(item runtime.Object) error {
				if placed, ok := item.(placedObject); ok && placed.TargetCluster() == cluster {
					requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(placed)})
				}
				return nil
			})
		}
		if err != nil && ctx.Err() == nil {
			ctrl.LoggerFrom(ctx).Error(err, "Cannot list the resources of a cluster", "cluster", cluster)
		}
		return requests
	}
}

type placedObject interface {
	client.Object
	api.Placed
}
