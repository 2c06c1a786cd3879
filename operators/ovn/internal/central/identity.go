package central

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// nextPass follows a write that no watch reports.
const nextPass = 100 * time.Millisecond

// claims reads live: a stale answer could create a second database.
func (p *pass) claims(ctx context.Context, db specs.Database) ([]corev1.PersistentVolumeClaim, error) {
	var list corev1.PersistentVolumeClaimList
	if err := p.children.Cluster.Live.List(ctx, &list, client.InNamespace(p.Object.Namespace), client.MatchingLabels(db.Labels())); err != nil {
		return nil, fmt.Errorf("listing claims: %w", err)
	}
	return slices.DeleteFunc(list.Items, func(claim corev1.PersistentVolumeClaim) bool { return !specs.HasClaim(db.Component, claim.Name) }), nil
}

// settleIdentity finds the database's cluster ID, creating the database if there is none yet. Its outcome is OK once
// the ID is on the claims and in status; no member may start before.
func (p *pass) settleIdentity(ctx context.Context, db specs.Database, claims []corev1.PersistentVolumeClaim) reconcile.Outcome {
	id, err := raft.Identify(db.Status.ClusterID, volumes(db, claims))
	switch {
	case errors.Is(err, raft.ErrVolumesDeleting):
		return databaseProgress("Waiting while " + err.Error())
	case err != nil:
		return reconcile.Blocked(v1alpha1.ReasonStatefulSetError, fmt.Sprintf("%v; correct the claim's %s annotation, or delete the claim",
			err, specs.AnnotationClusterID)).RequeueAfter(reconcile.PollInterval)
	case id == "" && len(claims) == 0:
		return p.claimFirstVolume(ctx, db)
	case id == "":
		var outcome reconcile.Outcome
		if id, outcome = p.createDatabase(ctx, db); id == "" {
			return outcome
		}
	}

	if err := p.recordIdentity(ctx, db, claims, id); err != nil {
		return databaseError(err)
	}
	db.Status.ClusterID = id
	if err := p.children.Delete(ctx, db.CreationJob(p.image)); err != nil {
		return databaseError(err)
	}
	return reconcile.Outcome{OK: true}
}

func volumes(db specs.Database, claims []corev1.PersistentVolumeClaim) []raft.Volume {
	found := make([]raft.Volume, len(claims))
	for i, claim := range claims {
		found[i] = raft.Volume{
			Claim:     claim.Name,
			First:     claim.Name == db.ClaimName(0),
			ClusterID: db.RecordedClusterID(&claim),
			Deleting:  !claim.DeletionTimestamp.IsZero(),
		}
	}
	return found
}

func (p *pass) recordIdentity(ctx context.Context, db specs.Database, claims []corev1.PersistentVolumeClaim, id string) error {
	for _, claim := range claims {
		// A pending claim holds no data, and a write to it can make the volume binder lose a race and back off.
		if db.RecordedClusterID(&claim) != "" || claim.Status.Phase == corev1.ClaimPending {
			continue
		}
		recorded := claim.DeepCopy()
		metav1.SetMetaDataAnnotation(&recorded.ObjectMeta, specs.AnnotationClusterID, id)
		if err := p.children.Cluster.Client.Patch(ctx, recorded, client.MergeFrom(&claim)); err != nil {
			return fmt.Errorf("recording the cluster ID on claim %s: %w", claim.Name, err)
		}
	}
	return nil
}

// claimFirstVolume makes a claim with no owner, as the StatefulSet will for the other members.
func (p *pass) claimFirstVolume(ctx context.Context, db specs.Database) reconcile.Outcome {
	// A Job from before would report on a volume that is gone.
	if err := p.children.Delete(ctx, db.CreationJob(p.image)); err != nil {
		return databaseError(err)
	}
	claim := db.FirstClaim()
	claim.Namespace = p.Object.Namespace
	if err := p.children.Cluster.Client.Create(ctx, claim); err != nil {
		return databaseError(fmt.Errorf("creating claim %s: %w", claim.Name, err))
	}
	return creating(db).RequeueAfter(nextPass)
}

// createDatabase runs the creation Job, and returns the cluster ID once it has reported one.
func (p *pass) createDatabase(ctx context.Context, db specs.Database) (string, reconcile.Outcome) {
	job := db.CreationJob(p.image)
	switch result, err := p.runJob(ctx, job, raft.IsClusterID); {
	case err != nil:
		return "", databaseError(err)
	case result.failure != "":
		return "", reconcile.Blocked(v1alpha1.ReasonStatefulSetError, fmt.Sprintf("Job %s could not create the database (%s); delete it or set %s to try again",
			job.Name, result.failure, api.AnnotationReconcileNow))
	default:
		return result.report, creating(db)
	}
}

func creating(db specs.Database) reconcile.Outcome {
	return databaseProgress(fmt.Sprintf("0 of %d %s Raft members are ready; the database is being created on claim %s",
		db.Spec.Replicas, db.Suffix, db.ClaimName(0)))
}
