package restore

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// nextPass follows a new phase, which is stored before anything is done in it.
const nextPass = 50 * time.Millisecond

// advance does the work of the stored phase, and goes at most one phase further.
func (p *pass) advance(ctx context.Context) reconcile.Outcome {
	var work func(context.Context) reconcile.Outcome
	switch p.Object.Status.Phase {
	case v1alpha1.RestoreSucceeded:
		return p.rest(ctx)
	case v1alpha1.RestoreFailed:
		return p.stayFailed(ctx)
	case v1alpha1.RestoreChecking:
		work = p.check
	case v1alpha1.RestoreBackingUp:
		work = p.backUp
	case v1alpha1.RestorePreparing:
		work = p.prepare
	case v1alpha1.RestoreSwitching:
		work = p.awaitSwitch
	case v1alpha1.RestoreResettingClients:
		work = p.resetClients
	case "", v1alpha1.RestorePending:
		p.Object.Status.Phase = v1alpha1.RestorePending
		return p.start(ctx)
	default:
		// Another release may have finished it, and a second run would put old data back.
		return reconcile.Blocked(v1alpha1.ReasonRestoreRefused,
			fmt.Sprintf("This operator does not know phase %q. Delete the restore, or run the release that began it", p.Object.Status.Phase))
	}

	if err := p.findCentral(ctx); err != nil {
		return p.retry(err)
	}
	switch name := p.Object.Spec.CentralRef.Name; {
	case p.central == nil || p.central.TargetCluster() != p.Object.TargetCluster():
		return p.fail(v1alpha1.ReasonRestoreOvertaken, "OVNCentral "+name+" was deleted")
	case !specs.HasPreviousClusters(p.central, p.Object) && (!committed(p.Object) || !followed(p.central, p.Object)):
		return p.fail(v1alpha1.ReasonRestoreOvertaken, "Something else has replaced a database of OVNCentral "+name)
	}
	var outcome reconcile.Outcome
	if p.children, outcome = p.keeper.Open(ctx, p.Pass); p.children == nil {
		return outcome
	}
	return work(ctx)
}

func committed(restore *v1alpha1.OVNRestore) bool {
	return restore.Status.Phase == v1alpha1.RestoreSwitching || restore.Status.Phase == v1alpha1.RestoreResettingClients
}

// findCentral leaves nil for one that is gone or going. It reads live, since a stale cluster ID would fail the restore.
func (p *pass) findCentral(ctx context.Context) error {
	central := &v1alpha1.OVNCentral{}
	switch err := p.liveManagement.Get(ctx, client.ObjectKey{Namespace: p.Object.Namespace, Name: p.Object.Spec.CentralRef.Name}, central); {
	case apierrors.IsNotFound(err):
	case err != nil:
		return fmt.Errorf("reading OVNCentral %s: %w", p.Object.Spec.CentralRef.Name, err)
	case central.DeletionTimestamp.IsZero():
		p.central = central
	}
	return nil
}

func (p *pass) enter(phase v1alpha1.RestorePhase, message string) reconcile.Outcome {
	p.Object.Status.Phase = phase
	p.Event(corev1.EventTypeNormal, string(phase), message)
	return reconcile.Wait(string(phase), message, nextPass)
}

// wait asks often at first, since no watch reports on pods or members, and ever less often.
func (p *pass) wait(message string) reconcile.Outcome {
	since := p.Object.CreationTimestamp
	if started := p.Object.Status.StartTime; started != nil {
		since = *started
	}
	return reconcile.Wait(string(p.Object.Status.Phase), message, min(max(time.Since(since.Time)/30, 500*time.Millisecond), reconcile.PollInterval))
}

func (p *pass) retry(err error) reconcile.Outcome {
	return reconcile.Failed(string(p.Object.Status.Phase), err)
}

func (p *pass) fail(reason, message string) reconcile.Outcome {
	if !committed(p.Object) {
		message += "; this restore has changed no database"
	}
	p.Object.Status.Phase = v1alpha1.RestoreFailed
	return reconcile.Blocked(reason, message).RequeueAfter(nextPass)
}

// stayFailed keeps a Job that has failed, for its log.
func (p *pass) stayFailed(ctx context.Context) reconcile.Outcome {
	failure := meta.FindStatusCondition(p.Object.Status.Conditions, api.ConditionReady)
	if p.Requested() || failure == nil {
		return p.enter(v1alpha1.RestorePending, "The restore starts again")
	}
	outcome := reconcile.Blocked(failure.Reason, failure.Message)
	if p.Object.Status.StartTime != nil {
		if p.children, _ = p.keeper.Open(ctx, p.Pass); p.children != nil {
			outcome.Err = p.releaseVolumes(ctx)
		}
	}
	return outcome
}
