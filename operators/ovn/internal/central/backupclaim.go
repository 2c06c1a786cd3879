package central

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// syncBackupClaim keeps a claim that is watched like a child but has no owner, so that it can outlive the central.
func (p *pass) syncBackupClaim(ctx context.Context) reconcile.Outcome {
	want, stored := specs.BackupClaim(p.Object), &corev1.PersistentVolumeClaim{}
	want.Namespace = p.Object.Namespace
	key, cluster := client.ObjectKeyFromObject(want), p.children.Cluster

	err := cluster.Live.Get(ctx, key, stored)
	switch {
	case apierrors.IsNotFound(err):
		p.Object.Status.Backup.Volume = v1alpha1.BackupVolume{}
		want.Labels = labels.Merge(want.Labels, p.children.Labels())
		err = cluster.Client.Create(ctx, want)
	case err != nil:
	case !labels.SelectorFromValidatedSet(want.Labels).Matches(labels.Set(stored.Labels)):
		return backupError(&child.ClashError{Kind: "PersistentVolumeClaim", Key: key, OwnerKind: "OVNCentral"})
	case !stored.DeletionTimestamp.IsZero():
		return reconcile.Wait(v1alpha1.ReasonBackupError, fmt.Sprintf(
			"PersistentVolumeClaim %s is being deleted; it is made again once the backup Jobs that used it are deleted too", key.Name),
			reconcile.PollInterval).AsWarning()
	default:
		err = p.updateClaim(ctx, stored, want)
	}

	switch {
	case apierrors.IsInvalid(err):
		return reconcile.Blocked(v1alpha1.ReasonBackupPVCInvalid,
			fmt.Sprintf("The API server rejected PersistentVolumeClaim %s: %v", key.Name, err)).RequeueAfter(reconcile.PollInterval)
	case err != nil:
		return backupError(fmt.Errorf("ensuring PersistentVolumeClaim %s: %w", key.Name, err))
	default:
		return reconcile.Outcome{OK: true}
	}
}

func (p *pass) updateClaim(ctx context.Context, stored, want *corev1.PersistentVolumeClaim) error {
	updated := stored.DeepCopy()
	updated.Labels = labels.Merge(stored.Labels, p.children.Labels())
	updated.Spec.Resources.Requests = want.Spec.Resources.Requests
	if want.Spec.StorageClassName != nil {
		updated.Spec.StorageClassName = want.Spec.StorageClassName
	}
	if equality.Semantic.DeepEqual(stored, updated) {
		return nil
	}
	return p.children.Cluster.Client.Patch(ctx, updated, client.MergeFrom(stored))
}
