package child

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/target"
)

// Reasons that a deleted resource reports.
const (
	ReasonSweeping    = "SweepingRemoteChildren"
	ReasonSweepFailed = "SweepFailed"
	ReasonAbandoned   = "RemoteChildrenAbandoned"

	reasonSwept = "RemoteChildrenSwept"
)

// abandonAfter is how long a deleted resource waits for its cluster to be registered again.
const abandonAfter = 5 * time.Minute

// Owner is a custom resource with children.
type Owner interface {
	reconcile.Object
	api.Placed
}

// Env is what keepers need of the manager.
type Env struct {
	Clusters *target.Clusters
	// ManagementID names this management cluster on its children.
	ManagementID string
	// Started is when the manager started.
	Started time.Time
}

// Keeper looks after the children of one kind of resource. Give its Cleanup, and Finalizer, to the kind's loop.
type Keeper[T Owner] struct {
	Env
	// Kinds are the kinds of children. They are swept in this order, so put a kind before one that it would make again.
	Kinds []client.Object
}

// Open resolves the resource's cluster and, on a registered one, stores the finalizer. Without a set, the outcome
// says why.
func (k *Keeper[T]) Open(ctx context.Context, pass *reconcile.Pass[T]) (*Set, reconcile.Outcome) {
	set, err := k.resolve(pass.Object)
	if err != nil {
		return nil, target.Unavailable(err)
	}
	if set.Cluster.Remote() {
		if err := pass.AddFinalizer(ctx); err != nil {
			return nil, reconcile.Failed("FinalizerNotStored", err)
		}
	}
	return set, reconcile.Outcome{OK: true}
}

// Cleanup sweeps a deleted resource's children from its registered cluster.
func (k *Keeper[T]) Cleanup(ctx context.Context, pass *reconcile.Pass[T]) reconcile.Outcome {
	owner := pass.Object
	set, err := k.resolve(owner)
	if err != nil {
		return k.withoutCluster(pass, err)
	}
	remaining, err := set.sweep(ctx, k.Kinds)
	switch {
	case err != nil && abandonRequested(owner):
		return abandon(pass, err)
	case err != nil:
		return reconcile.Failed(ReasonSweepFailed, fmt.Errorf("sweeping %s: %w", set.Cluster, err))
	case remaining > 0:
		return reconcile.Wait(ReasonSweeping, fmt.Sprintf("Waiting for the children on %s to go", set.Cluster), reconcile.RolloutInterval)
	default:
		return reconcile.Done(reasonSwept, "No child is left")
	}
}

func (k *Keeper[T]) withoutCluster(pass *reconcile.Pass[T], cause error) reconcile.Outcome {
	owner := pass.Object
	if errors.Is(cause, target.ErrConnecting) {
		return target.Unavailable(cause)
	}
	if abandonRequested(owner) || waitedOut(cause, owner.GetDeletionTimestamp().Time, k.Started, time.Now()) {
		return abandon(pass, cause)
	}
	return target.Unavailable(fmt.Errorf("cannot remove the children: %w; to leave them behind, annotate this resource with %s=true",
		cause, api.AnnotationAbandonChildren))
}

// waitedOut reports whether a cluster has stayed unregistered for long enough. One that is registered may come back.
func waitedOut(cause error, deleted, managerStarted, now time.Time) bool {
	return errors.Is(cause, target.ErrNotRegistered) && min(now.Sub(deleted), now.Sub(managerStarted)) >= abandonAfter
}

func abandonRequested(owner client.Object) bool {
	return owner.GetAnnotations()[api.AnnotationAbandonChildren] == "true"
}

func abandon[T Owner](pass *reconcile.Pass[T], cause error) reconcile.Outcome {
	message := "The children are left behind: " + cause.Error()
	pass.Event(corev1.EventTypeWarning, ReasonAbandoned, message)
	return reconcile.Done(ReasonAbandoned, message)
}

func (k *Keeper[T]) resolve(owner T) (*Set, error) {
	cluster, err := k.Clusters.Resolve(owner.TargetCluster(), owner.GetNamespace())
	if err != nil {
		return nil, err
	}
	return &Set{Cluster: cluster, owner: owner, labels: labels.Set{
		LabelOwnerKind:         k.ownerKind(),
		LabelOwnerName:         owner.GetName(),
		LabelOwnerNamespace:    owner.GetNamespace(),
		LabelManagementCluster: k.ManagementID,
	}}, nil
}

// Watch wakes a resource when one of its children changes, on any cluster, and when its cluster comes or goes.
// owners is an empty list of the resource's kind.
func (k *Keeper[T]) Watch(b *builder.Builder, owners client.ObjectList) error {
	for _, kind := range k.Kinds {
		events, err := k.Clusters.Watch(kind, k.OwnerOf)
		if err != nil {
			return err
		}
		b.WatchesRawSource(events)
	}
	b.WatchesRawSource(k.Clusters.Changes(k.Clusters.PlacedOn(owners)))
	return nil
}

// OwnerOf maps an object that carries the ownership labels to its owner. It is a target.MapFunc.
func (k *Keeper[T]) OwnerOf(_ context.Context, _ string, obj client.Object) []ctrl.Request {
	marks := obj.GetLabels()
	if marks[LabelOwnerKind] != k.ownerKind() || marks[LabelManagementCluster] != k.ManagementID {
		return nil
	}
	return []ctrl.Request{{NamespacedName: client.ObjectKey{Namespace: marks[LabelOwnerNamespace], Name: marks[LabelOwnerName]}}}
}

func (k *Keeper[T]) ownerKind() string { return reflect.TypeFor[T]().Elem().Name() }
