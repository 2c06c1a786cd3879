// Package lookup finds the resources that refer to one another, through the indexes of the manager's cache.
package lookup

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

const (
	byReference = "reference"
	byRouter    = "router"
	byOwner     = "owner"
)

// AddIndexes prepares a cache for ReferringTo, OfRouter and OwnedBy.
func AddIndexes(ctx context.Context, indexer client.FieldIndexer) error {
	return errors.Join(
		index(ctx, indexer, byReference, func(binding *v1.VRouterBinding) []string {
			var keys []string
			for _, ref := range binding.References() {
				keys = append(keys, ref.Kind+"/"+ref.Name)
			}
			return keys
		}),
		index(ctx, indexer, byReference, func(config *v1.VRouterConfig) []string {
			return []string{v1.KindTarget + "/" + config.Spec.TargetRef.Name}
		}),
		index(ctx, indexer, byReference, func(target *v1.VRouterTarget) []string {
			if daemon := target.DaemonName(); daemon != "" {
				return []string{v1.KindDaemon + "/" + daemon}
			}
			if vm := target.Spec.Provider.Proxmox; vm != nil {
				return []string{v1.KindProxmoxCluster + "/" + vm.ClusterRef.Name}
			}
			return nil
		}),
		index(ctx, indexer, byOwner, func(config *v1.VRouterConfig) []string {
			if owner := metav1.GetControllerOfNoCopy(config); owner != nil {
				return []string{string(owner.UID)}
			}
			return nil
		}),
		index(ctx, indexer, byRouter, func(target *v1.VRouterTarget) []string { return []string{target.RouterID()} }),
	)
}

func index[T client.Object](ctx context.Context, indexer client.FieldIndexer, name string, keys func(T) []string) error {
	return indexer.IndexField(ctx, reconcile.NewObject[T](), name, func(obj client.Object) []string {
		return keys(obj.(T)) //nolint:forcetypeassert // the index is registered for T
	})
}

// ReferringTo selects the bindings, configs or targets that refer to an object of a kind.
func ReferringTo(kind string, obj client.Object) client.ListOption {
	return (&client.ListOptions{}).ApplyOptions([]client.ListOption{
		client.InNamespace(obj.GetNamespace()), client.MatchingFields{byReference: kind + "/" + obj.GetName()},
	})
}

// OfRouter selects the targets, of any namespace, that have a RouterID.
func OfRouter(id string) client.ListOption { return client.MatchingFields{byRouter: id} }

// OwnedBy selects the configs that a binding controls.
func OwnedBy(binding *v1.VRouterBinding) client.ListOption {
	return (&client.ListOptions{}).ApplyOptions([]client.ListOption{
		client.InNamespace(binding.Namespace), client.MatchingFields{byOwner: string(binding.UID)},
	})
}

// Requests asks for a pass of each selected resource. It is for watches, which can only log an error.
func Requests(ctx context.Context, cache client.Reader, list client.ObjectList, selected client.ListOption) []ctrl.Request {
	var requests []ctrl.Request
	err := cache.List(ctx, list, selected, client.UnsafeDisableDeepCopy)
	if err == nil {
		err = meta.EachListItem(list, func(item runtime.Object) error {
			if obj, ok := item.(client.Object); ok {
				requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(obj)})
			}
			return nil
		})
	}
	if err != nil && ctx.Err() == nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot list the resources that a change concerns")
	}
	return requests
}

// Get reads a resource, or returns nil if there is none. Only the API server is believed about that, since the cache
// may not have seen one that was created in the same moment as the reference to it.
func Get[T client.Object](ctx context.Context, env reconcile.Env, namespace, name string) (T, error) {
	obj, key := reconcile.NewObject[T](), client.ObjectKey{Namespace: namespace, Name: name}
	err := env.Client.Get(ctx, key, obj)
	if apierrors.IsNotFound(err) {
		err = env.Live.Get(ctx, key, obj)
	}
	if err != nil {
		var none T
		return none, client.IgnoreNotFound(err)
	}
	return obj, nil
}
