package central

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// claimPoll paces the wait for the members' claims, which no watch reports.
const claimPoll = 2 * time.Second

type keeper = child.Keeper[*v1alpha1.OVNCentral]

// open is the keeper's, with a finalizer on the management cluster too where there are claims to delete.
func open(ctx context.Context, k *keeper, base *reconcile.Pass[*v1alpha1.OVNCentral]) (*child.Set, reconcile.Outcome) {
	if base.Object.Spec.DeletionPolicy == v1alpha1.DeletionPolicyDelete && base.Object.TargetCluster() == "" {
		if err := base.AddFinalizer(ctx); err != nil {
			return nil, reconcile.Failed("FinalizerNotStored", err)
		}
	}
	return k.Open(ctx, base)
}

// cleanUp deletes the claims last, when no StatefulSet is left to make them again.
func cleanUp(ctx context.Context, k *keeper, base *reconcile.Pass[*v1alpha1.OVNCentral]) reconcile.Outcome {
	swept := k.Cleanup(ctx, base)
	if !swept.OK || swept.Reason == child.ReasonAbandoned || base.Object.Spec.DeletionPolicy != v1alpha1.DeletionPolicyDelete {
		return swept
	}
	children, outcome := k.Open(ctx, base)
	if children == nil {
		return outcome
	}
	switch remaining, err := deleteClaims(ctx, children.Cluster, base.Object); {
	case err != nil:
		return reconcile.Failed(child.ReasonSweepFailed, fmt.Errorf(
			"deleting the claims on %s: %w; to leave them behind, set spec.deletionPolicy to Retain", children.Cluster, err))
	case remaining > 0:
		return reconcile.Wait(child.ReasonSweeping, fmt.Sprintf("Waiting for the claims on %s to go", children.Cluster), claimPoll)
	default:
		return swept
	}
}

// deleteClaims counts those that it still found.
func deleteClaims(ctx context.Context, cluster *target.Cluster, central *v1alpha1.OVNCentral) (int, error) {
	components := []workload.Component{specs.Backup(central.Name)}
	for _, db := range specs.Databases(central) {
		// One that the sweep has left belongs to a namesake on another management cluster, and so do the claims.
		err := cluster.Live.Get(ctx, client.ObjectKey{Namespace: central.Namespace, Name: db.Name()}, &appsv1.StatefulSet{})
		if !apierrors.IsNotFound(err) {
			return 0, err
		}
		components = append(components, db.Component)
	}

	found := 0
	for _, component := range components {
		var claims corev1.PersistentVolumeClaimList
		if err := cluster.Live.List(ctx, &claims, client.InNamespace(central.Namespace), client.MatchingLabels(component.Labels())); err != nil {
			return 0, err
		}
		for _, claim := range claims.Items {
			if !specs.HasClaim(component, claim.Name) {
				continue
			}
			found++
			if !claim.DeletionTimestamp.IsZero() {
				continue
			}
			if err := cluster.Client.Delete(ctx, &claim, client.Preconditions{UID: &claim.UID}); client.IgnoreNotFound(err) != nil {
				return 0, err
			}
		}
	}
	return found, nil
}
