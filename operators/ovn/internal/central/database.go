package central

import (
	"context"
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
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
	if err := errors.Join(p.children.Apply(ctx, specs.CentralScripts(p.Object.Name)), p.applyServices(ctx, db)); err != nil {
		return databaseError(err)
	}
	if outcome := p.settleIdentity(ctx, db); !outcome.OK {
		return outcome
	}
	strategy, err := p.updateStrategy(ctx, db)
	if err != nil {
		return databaseError(err)
	}
	members := db.StatefulSet(p.image, db.Status.ClusterID)
	members.Spec.UpdateStrategy.Type = strategy
	if err := errors.Join(p.children.Apply(ctx, members), p.children.Apply(ctx, db.DisruptionBudget())); err != nil {
		return databaseError(err)
	}
	db.Status.ReadyReplicas = members.Status.ReadyReplicas

	outcome := p.judgeMembers(ctx, db, members)
	if raft.HasQuorum(db.Status.ReadyReplicas, db.Spec.Replicas) {
		return outcome.Proceed()
	}
	return outcome
}

// updateStrategy holds a rollout while it could cost the quorum. Under OnDelete a member that starts anyway still gets
// the new template.
func (p *pass) updateStrategy(ctx context.Context, db specs.Database) (appsv1.StatefulSetUpdateStrategyType, error) {
	var stored appsv1.StatefulSet
	err := p.children.Cluster.Client.Get(ctx, client.ObjectKey{Namespace: p.Object.Namespace, Name: db.Name()}, &stored)
	if err != nil || stored.Status.ReadyReplicas == db.Spec.Replicas {
		return appsv1.RollingUpdateStatefulSetStrategyType, client.IgnoreNotFound(err)
	}
	pods, err := p.pods(ctx, db.Labels())
	if err != nil {
		return "", err
	}
	ready := make([]bool, db.Spec.Replicas)
	for ordinal := range db.Spec.Replicas {
		ready[ordinal] = slices.ContainsFunc(pods, func(pod corev1.Pod) bool {
			return pod.Name == db.MemberName(ordinal) && pod.DeletionTimestamp.IsZero() && rollout.PodReady(&pod)
		})
	}
	if raft.MayRoll(ready) {
		return appsv1.RollingUpdateStatefulSetStrategyType, nil
	}
	return appsv1.OnDeleteStatefulSetStrategyType, nil
}

// applyServices tries them all: when nodePortBase moves by one, a member gets its port only after the next has moved.
func (p *pass) applyServices(ctx context.Context, db specs.Database) error {
	errs := p.children.Apply(ctx, db.HeadlessService())
	for ordinal := range db.Spec.Replicas {
		service := db.MemberService(ordinal)
		errs = errors.Join(errs, p.children.Apply(ctx, service))
		p.clusterIPs[db.Name()] = append(p.clusterIPs[db.Name()], service.Spec.ClusterIP)
	}
	return errs
}

func (p *pass) judgeMembers(ctx context.Context, db specs.Database, members *appsv1.StatefulSet) reconcile.Outcome {
	progress := fmt.Sprintf("%d of %d %s Raft members are ready", db.Status.ReadyReplicas, db.Spec.Replicas, db.Suffix)
	if !rollout.StatefulSetDone(members) {
		// A member that is merely down has the present image, and must not hold the chassis back.
		if !rollout.StatefulSetUpdated(members) {
			p.databaseRolling = true
		}
		pods, err := p.pods(ctx, db.Labels())
		if err != nil {
			return databaseError(err)
		}
		if failure := rollout.Failure(pods); failure != "" {
			return databaseProgress(progress + "; " + failure).AsWarning()
		}
		return databaseProgress(progress)
	}

	switch err := p.checkRaft(ctx, db); {
	case errors.Is(err, raft.ErrStaleServer):
		return reconcile.Blocked(v1alpha1.ReasonStatefulSetProgressing, progress+", but "+err.Error()).RequeueAfter(reconcile.PollInterval)
	case err != nil:
		return databaseProgress(progress + ", but " + err.Error())
	default:
		return reconcile.Done(v1alpha1.ReasonStatefulSetReady,
			fmt.Sprintf("All %d %s Raft members are ready", db.Spec.Replicas, db.Suffix)).RequeueAfter(recheckInterval)
	}
}

// checkRaft adds the member list to what each pod's probe has shown. Members share it, so one answer is enough.
func (p *pass) checkRaft(ctx context.Context, db specs.Database) error {
	var problem error
	// Two tries ride out one member's restart or election, and bound the time that a hung kubelet can take.
	for ordinal := range min(db.Spec.Replicas, 2) {
		member := db.MemberName(ordinal)
		if problem = p.checkMember(ctx, db, member); problem == nil {
			return nil
		}
		problem = fmt.Errorf("asking %s shows a problem: %w", member, problem)
	}
	return problem
}

func (p *pass) checkMember(ctx context.Context, db specs.Database, member string) error {
	answer, err := p.ask(ctx, member, specs.DatabaseContainer, specs.DatabaseSocket, "cluster/status", db.Schema)
	if err != nil {
		return err
	}
	report, err := raft.ParseReport(answer)
	if err != nil {
		return err
	}
	return report.Check(db.Status.ClusterID, int(db.Spec.Replicas))
}

func databaseError(err error) reconcile.Outcome {
	return reconcile.Failed(v1alpha1.ReasonStatefulSetError, err)
}

func databaseProgress(message string) reconcile.Outcome {
	return reconcile.Wait(v1alpha1.ReasonStatefulSetProgressing, message, reconcile.PollInterval)
}
