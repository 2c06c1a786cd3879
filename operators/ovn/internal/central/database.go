package central

import (
	"context"
	"errors"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

func syncNorthbound(ctx context.Context, p *pass) reconcile.Outcome {
	return p.syncDatabase(ctx, specs.Northbound(p.Object))
}

func syncSouthbound(ctx context.Context, p *pass) reconcile.Outcome {
	return p.syncDatabase(ctx, specs.Southbound(p.Object))
}

func (p *pass) syncDatabase(ctx context.Context, db specs.Database) reconcile.Outcome {
	claims, err := p.claims(ctx, db)
	if err != nil {
		return databaseError(err)
	}
	// The claims that an earlier central has left may be those of more members, and the quorum may need them.
	for ordinal := db.Size; ordinal < v1alpha1.MaxReplicas; ordinal++ {
		if claim := named(claims, db.ClaimName(ordinal)); claim != nil && claim.DeletionTimestamp.IsZero() {
			db.Size = ordinal + 1
		}
	}
	if err := errors.Join(p.children.Apply(ctx, specs.CentralScripts(p.Object.Name)), p.applyServices(ctx, db)); err != nil {
		return databaseError(err)
	}
	if outcome := p.settleIdentity(ctx, db, claims); !outcome.OK {
		return outcome
	}
	members, err := p.applyMembers(ctx, db)
	if err != nil {
		return databaseError(err)
	}
	db.Status.ReadyReplicas = members.Status.ReadyReplicas

	// A member that is merely down has the present image, and must not hold the chassis back.
	p.databaseRolling = p.databaseRolling || !rollout.StatefulSetUpdated(members)

	serves := raft.HasQuorum(db.Status.ReadyReplicas, db.Size)
	var outcome reconcile.Outcome
	if pods, err := p.pods(ctx, db.Labels()); err != nil {
		outcome = databaseError(err)
	} else if err := p.stopReplaced(ctx, db, members, pods); err != nil {
		outcome = databaseError(err)
	} else {
		seen := p.observe(ctx, db, members, pods, claims)
		outcome = p.tend(ctx, seen)
		p.noteForUpgrade(seen)
		// Members that have yet to join are not missed, and clients must learn their addresses before one can lead.
		serves = serves || db.Status.Leader != "" && db.Status.InternalDBAddress != ""
	}
	if outcome = p.expandVolumes(ctx, db, claims, outcome); serves {
		return outcome.Proceed()
	}
	return outcome
}

func (p *pass) applyMembers(ctx context.Context, db specs.Database) (*appsv1.StatefulSet, error) {
	members, stored := db.StatefulSet(p.image, db.Status.ClusterID), &appsv1.StatefulSet{}
	err := p.children.Cluster.Client.Get(ctx, client.ObjectKey{Namespace: p.Object.Namespace, Name: db.Name()}, stored)
	if client.IgnoreNotFound(err) != nil {
		return nil, err
	}
	// A claim template cannot change, so expandVolumes sees to the size.
	if templates := stored.Spec.VolumeClaimTemplates; len(templates) > 0 {
		members.Spec.VolumeClaimTemplates[0].Spec.Resources = templates[0].Spec.Resources
	}
	return members, errors.Join(p.children.ApplyWorkload(ctx, members), p.children.Apply(ctx, db.DisruptionBudget()))
}

// applyServices tries them all: when nodePortBase moves by one, a member gets its port only after the next has moved.
func (p *pass) applyServices(ctx context.Context, db specs.Database) error {
	errs := p.children.Apply(ctx, db.HeadlessService())
	for ordinal := range db.Size {
		service := db.MemberService(ordinal)
		errs = errors.Join(errs, p.children.Apply(ctx, service))
		p.clusterIPs[db.Name()] = append(p.clusterIPs[db.Name()], service.Spec.ClusterIP)
	}
	for ordinal := db.Size; ordinal < v1alpha1.MaxReplicas; ordinal++ {
		errs = errors.Join(errs, p.children.Delete(ctx, db.MemberService(ordinal)))
	}
	return errs
}

// tend takes the members one step further, and says how they are.
func (p *pass) tend(ctx context.Context, db observed) reconcile.Outcome {
	next, err := p.operate(ctx, db)
	if err != nil {
		return databaseError(err)
	}
	progress := fmt.Sprintf("%d of %d %s Raft members are ready", db.Status.ReadyReplicas, db.Size, db.Suffix)
	if trouble := db.view.Trouble(); trouble != "" {
		progress += "; " + trouble
	}
	if operation := db.Status.Operation; operation != nil {
		progress += fmt.Sprintf("; %s is at step %s", subject(db.Database, operation), operation.Step)
	}
	switch failure := rollout.Failure(db.pods); {
	case next.Refusal.Reason != "":
		return reconcile.Blocked(next.Refusal.Reason, progress+"; "+next.Refusal.Message).RequeueAfter(reconcile.PollInterval)
	case rollout.StatefulSetDone(db.set) && db.view.Well() && db.Status.Operation == nil:
		return reconcile.Done(v1alpha1.ReasonStatefulSetReady,
			fmt.Sprintf("All %d %s Raft members are ready", db.Size, db.Suffix)).RequeueAfter(recheckInterval)
	case failure != "":
		return databaseProgress(progress + "; " + failure).AsWarning().RequeueAfter(p.pace(db.Condition, db.Status.Operation))
	default:
		return databaseProgress(progress).RequeueAfter(p.pace(db.Condition, db.Status.Operation))
	}
}

// pace asks often after a change, since no watch reports on Raft or on northd's lock, and ever less often while the
// trouble lasts. The operation may be nil.
func (p *pass) pace(conditionName string, operation *v1alpha1.Operation) time.Duration {
	var age time.Duration
	if condition := meta.FindStatusCondition(p.Object.Status.Conditions, conditionName); condition != nil && condition.Status == metav1.ConditionFalse {
		age = time.Since(condition.LastTransitionTime.Time)
	}
	if operation != nil {
		age = min(age, time.Since(operation.Since.Time))
	}
	return min(max(age/5, nextPass), reconcile.PollInterval)
}

func databaseError(err error) reconcile.Outcome {
	return reconcile.Failed(v1alpha1.ReasonStatefulSetError, err)
}

func databaseProgress(message string) reconcile.Outcome {
	return reconcile.Wait(v1alpha1.ReasonStatefulSetProgressing, message, reconcile.PollInterval)
}
