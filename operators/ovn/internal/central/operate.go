package central

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
	"github.com/switchyard-operators/switchyard/operators/ovn/metrics"
)

// operate records the next step, or takes it if an earlier pass has recorded it. So every act rests on stored intent,
// and on two rounds of answers that agree.
func (p *pass) operate(ctx context.Context, db observed) (raft.Plan, error) {
	recorded := db.Status.Operation
	goal := raft.Goal{
		Replicas: int(db.Spec.Replicas), ElectionTimerMs: int64(db.Spec.ElectionTimerMs),
		Replace: p.Object.Annotations[v1alpha1.AnnotationReplaceMember], Recorded: recorded,
	}
	next := raft.Decide(db.view, goal)
	if next.IsRecorded(recorded) {
		if err := p.take(ctx, db, next); err != nil {
			return next, fmt.Errorf("%s, step %s: %w", subject(db.Database, recorded), next.Step, err)
		}
		return next, nil
	}

	switch {
	case recorded == nil, next.Continues(recorded):
	case raft.Finished(db.view, goal):
		db.Status.Operation = nil
		p.Event(corev1.EventTypeNormal, string(recorded.Type)+"Finished", subject(db.Database, recorded)+" has finished")
		p.OnStored(func() { metrics.CountOperation(client.ObjectKeyFromObject(p.Object), db.Suffix, string(recorded.Type)) })
	case db.view.Well():
		// The request was withdrawn.
		db.Status.Operation = nil
	}
	if next.Step == "" {
		return next, nil
	}
	next.Since = metav1.Now()
	db.Status.Operation = &next.Operation
	if !next.Continues(recorded) {
		kind := corev1.EventTypeNormal
		if next.Type == v1alpha1.OperationRepair {
			kind = corev1.EventTypeWarning
		}
		p.Event(kind, string(next.Type)+"Started", subject(db.Database, &next.Operation)+" has started: "+next.Why)
	}
	return next, nil
}

func subject(db specs.Database, operation *v1alpha1.Operation) string {
	return fmt.Sprintf("%s of %s", operation.Type, cmp.Or(operation.Member, db.Name()))
}

func (p *pass) take(ctx context.Context, db observed, next raft.Plan) error {
	cluster := p.children.Cluster.Config
	switch next.Step {
	case v1alpha1.StepKick:
		return p.members.Kick(ctx, cluster, p.member(db.view.Leader.Name), db.Schema, next.ServerID)
	case v1alpha1.StepSetAside:
		return p.members.SetAside(ctx, cluster, p.member(next.Member))
	case v1alpha1.StepJoin:
		var peers []string
		for _, server := range db.view.Leader.Report().Servers {
			peers = append(peers, server.Address)
		}
		return p.members.Join(ctx, cluster, p.member(next.Member), peers)
	case v1alpha1.StepDiscard:
		return p.discard(ctx, db, next)
	case v1alpha1.StepDeletePod:
		return p.deleteExactly(ctx, named(db.pods, next.Member))
	case v1alpha1.StepRetire:
		return p.retire(ctx, db)
	case v1alpha1.StepSetTimer:
		return p.members.SetElectionTimer(ctx, cluster, p.member(db.view.Leader.Name), db.Schema, next.ElectionTimerMs)
	default:
		return fmt.Errorf("no such step as %q", next.Step)
	}
}

// discard does not wait for the pod's kubelet, which may be gone. Should the old server still run, it has been kicked.
func (p *pass) discard(ctx context.Context, db observed, next raft.Plan) error {
	claim := slices.IndexFunc(db.claims, func(claim corev1.PersistentVolumeClaim) bool { return claim.UID == next.ClaimUID })
	if err := p.deleteExactly(ctx, &db.claims[claim]); err != nil {
		return err
	}
	if pod := named(db.pods, next.Member); pod != nil {
		return p.deleteExactly(ctx, pod, client.GracePeriodSeconds(0))
	}
	return nil
}

// retire removes both records that keep a member running: its claim, and its entry in status.
func (p *pass) retire(ctx context.Context, db observed) error {
	for ordinal := db.Spec.Replicas; ordinal < db.Size; ordinal++ {
		if claim := named(db.claims, db.ClaimName(ordinal)); claim != nil {
			if err := p.deleteExactly(ctx, claim); err != nil {
				return err
			}
		}
	}
	db.Status.Members = db.Status.Members[:db.Spec.Replicas]
	return nil
}

// deleteExactly spares an object that has since taken the name.
func (p *pass) deleteExactly(ctx context.Context, obj client.Object, options ...client.DeleteOption) error {
	err := p.children.Cluster.Client.Delete(ctx, obj, append(options, client.Preconditions{UID: new(obj.GetUID())})...)
	if err == nil || apierrors.IsNotFound(err) || apierrors.IsConflict(err) {
		return nil
	}
	return fmt.Errorf("deleting %s: %w", obj.GetName(), err)
}
