// Package finalizer removes the original operator's finalizer from every kind that had it, suspended objects included.
package finalizer

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

const writeTimeout = 30 * time.Second

// Add adds a controller for each of those kinds.
func Add(rt *manager.Runtime) error {
	return errors.Join(
		add[*v1.VRouterBinding](rt, "vrouterbinding-finalizer"),
		add[*v1.VRouterConfig](rt, "vrouterconfig-finalizer"),
		add[*v1.ProxmoxCluster](rt, "proxmoxcluster-finalizer"),
	)
}

func add[T client.Object](rt *manager.Runtime, name string) error {
	return ctrl.NewControllerManagedBy(rt.Manager).Named(name).
		For(reconcile.NewObject[T](), builder.WithPredicates(predicate.NewPredicateFuncs(removable))).
		Complete(remover[T]{rt.Loop.Client})
}

// removable leaves the finalizer on a config for as long as it is the sign of whose status the config has.
func removable(obj client.Object) bool {
	config, isConfig := obj.(*v1.VRouterConfig)
	needed := isConfig && config.AwaitsTakeOver() && config.DeletionTimestamp.IsZero()
	return !needed && controllerutil.ContainsFinalizer(obj, v1.FinalizerInherited)
}

type remover[T client.Object] struct{ client client.Client }

func (r remover[T]) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	obj := reconcile.NewObject[T]()
	if err := r.client.Get(ctx, request.NamespacedName, obj); err != nil || !removable(obj) {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := obj.DeepCopyObject().(T) //nolint:forcetypeassert // a copy has the type of its original
	controllerutil.RemoveFinalizer(obj, v1.FinalizerInherited)
	err := r.client.Patch(ctx, obj, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
	if apierrors.IsConflict(err) {
		// The write that won brings another pass.
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, client.IgnoreNotFound(err)
}
