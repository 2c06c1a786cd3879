package central

import (
	"context"
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// maxReplacedClusters is how many restores a member can sleep through, and still join by itself.
const maxReplacedClusters = 10

// followRestores gives up a database's cluster for the one that a restore has prepared. That is one write to status,
// for both databases, and all else follows from it.
func (p *pass) followRestores(ctx context.Context, management client.Reader) reconcile.Outcome {
	var restores v1alpha1.OVNRestoreList
	if err := management.List(ctx, &restores, client.InNamespace(p.Object.Namespace), client.UnsafeDisableDeepCopy); err != nil {
		return reconcile.HoldAt(p, v1alpha1.ConditionNorthboundReady, databaseError(fmt.Errorf("listing each OVNRestore: %w", err)))
	}
	for _, restore := range restores.Items {
		if restore.Spec.CentralRef.Name != p.Object.Name || restore.Status.Phase != v1alpha1.RestoreSwitching || !specs.HasPreviousClusters(p.Object, &restore) {
			continue
		}
		var outcome reconcile.Outcome
		for _, restored := range restore.Status.Databases {
			db := specs.Named(p.Object, restored.Name)
			replaced := slices.Concat(db.Status.ReplacedClusterIDs, []string{db.Status.ClusterID})
			db.Status.ReplacedClusterIDs = replaced[max(0, len(replaced)-maxReplacedClusters):]
			db.Status.ClusterID, db.Status.Leader, db.Status.Operation, db.Status.ReadyReplicas = restored.ClusterID, "", nil, 0
			for i := range db.Status.Members {
				db.Status.Members[i].ServerID = ""
			}
			outcome = reconcile.HoldAt(p, db.Condition, databaseProgress("The members restart as the cluster that OVNRestore "+restore.Name+" has prepared"))
			p.Event(corev1.EventTypeNormal, v1alpha1.EventDatabaseReplaced, fmt.Sprintf("OVNRestore %s replaces %s", restore.Name, db.Schema))
		}
		return outcome.RequeueAfter(nextPass)
	}
	return reconcile.Outcome{OK: true}
}

// centralOf is a handler.MapFunc for restores.
func centralOf(_ context.Context, obj client.Object) []ctrl.Request {
	restore, ok := obj.(*v1alpha1.OVNRestore)
	if !ok || restore.Status.Phase != v1alpha1.RestoreSwitching {
		return nil
	}
	return []ctrl.Request{{NamespacedName: client.ObjectKey{Namespace: restore.Namespace, Name: restore.Spec.CentralRef.Name}}}
}

// stopReplaced ends all members of a cluster that was given up, together. It waits for the StatefulSet's controller to
// have seen the spec, or that would make the same pods again.
func (p *pass) stopReplaced(ctx context.Context, db specs.Database, set *appsv1.StatefulSet, pods []corev1.Pod) error {
	var errs error
	for _, pod := range pods {
		if set.Status.ObservedGeneration >= set.Generation && pod.DeletionTimestamp.IsZero() && db.IsReplaced(&pod) {
			errs = errors.Join(errs, p.deleteExactly(ctx, &pod))
		}
	}
	return errs
}
