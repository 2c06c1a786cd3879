package central

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// expandVolumes raises the claims' requests, whatever state the members are in: a full disk may be what ails them.
// What it has to say comes second to any trouble of theirs but that one, to which it is the answer.
func (p *pass) expandVolumes(ctx context.Context, db specs.Database, claims []corev1.PersistentVolumeClaim, members reconcile.Outcome) reconcile.Outcome {
	outcome := members
	for ordinal := range db.Spec.Replicas {
		claim := named(claims, db.ClaimName(ordinal))
		if claim == nil || claim.Status.Phase != corev1.ClaimBound || !claim.DeletionTimestamp.IsZero() {
			continue
		}
		switch found := p.expand(ctx, db, claim); {
		case found.OK:
		case outcome.OK:
			outcome = found
		case outcome.Reason == v1alpha1.ReasonVolumeFull:
			outcome = found
			outcome.Message += "; " + members.Message
		}
	}
	return outcome
}

func (p *pass) expand(ctx context.Context, db specs.Database, claim *corev1.PersistentVolumeClaim) reconcile.Outcome {
	if want := db.FirstClaim().Spec.Resources.Requests; claim.Spec.Resources.Requests.Storage().Cmp(*want.Storage()) < 0 {
		before := claim.DeepCopy()
		claim.Spec.Resources.Requests = want
		switch err := p.children.Cluster.Client.Patch(ctx, claim, client.MergeFrom(before)); {
		case apierrors.IsForbidden(err), apierrors.IsInvalid(err):
			return reconcile.Blocked(v1alpha1.ReasonVolumeNotExpanded, fmt.Sprintf("%v; allow the expansion, or set storage.size back to %s",
				err, before.Spec.Resources.Requests.Storage())).RequeueAfter(reconcile.PollInterval)
		case err != nil:
			return databaseError(fmt.Errorf("expanding claim %s: %w", claim.Name, err))
		}
		p.Event(corev1.EventTypeNormal, v1alpha1.EventVolumeExpanding, fmt.Sprintf("Claim %s now asks for %s", claim.Name, want.Storage()))
	}
	asked, has := claim.Spec.Resources.Requests.Storage(), claim.Status.Capacity.Storage()
	if has.Cmp(*asked) >= 0 {
		return reconcile.Outcome{OK: true}
	}
	return databaseProgress(fmt.Sprintf("Waiting for claim %s to grow from %s to %s", claim.Name, has, asked)).
		RequeueAfter(p.pace(db.Condition, db.Status.Operation))
}
