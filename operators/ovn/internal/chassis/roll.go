package chassis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
	"github.com/switchyard-operators/switchyard/operators/ovn/metrics"
)

// roll replaces the pods of an earlier spec. However it fares, maintenance goes on.
func roll(ctx context.Context, p *pass) reconcile.Outcome {
	sets := []*appsv1.DaemonSet{p.ovs, p.controller}
	// Until its controller has seen the spec, a DaemonSet would make the same pod again.
	if slices.ContainsFunc(sets, func(set *appsv1.DaemonSet) bool { return set.Status.ObservedGeneration < set.Generation }) {
		return reconcile.Postpone(reconcile.RolloutInterval).Proceed()
	}
	hosts, pods, err := p.observeHosts(ctx)
	if err != nil {
		return reconcile.Failed(v1alpha1.ReasonRolloutError, err).Proceed()
	}
	status, obstacle := &p.Object.Status, p.rollObstacle()
	state := nodes.Rollout{Hosts: hosts, MaxUnavailable: p.Object.Spec.UpdateStrategy.MaxUnavailable, Paused: obstacle != "" || p.rollsByHand(), Now: time.Now()}
	if status.Rollout != nil && !p.rollsByHand() {
		state.Restarting = status.Rollout.Restarting
	}
	plan := nodes.Roll(state)
	p.recordRollout(plan)

	if status.Rollout == nil && !slices.ContainsFunc(sets, func(set *appsv1.DaemonSet) bool {
		return !rollout.DaemonSetReady(set) || !rollout.DaemonSetUpdated(set)
	}) {
		status.InstalledImage = p.controller.Spec.Template.Spec.Containers[0].Image
	}
	if len(plan.Delete) > 0 {
		if err := p.Checkpoint(ctx); apierrors.IsConflict(err) {
			return reconcile.Postpone(cacheDelay)
		} else if err != nil {
			return reconcile.Failed(v1alpha1.ReasonRolloutError, err).Proceed()
		}
		if err := p.deletePods(ctx, plan.Delete, pods); err != nil {
			return reconcile.Failed(v1alpha1.ReasonRolloutError, err).Proceed()
		}
	}
	return p.judgeRoll(plan, obstacle).Proceed()
}

func (p *pass) rollsByHand() bool {
	return p.Object.Spec.UpdateStrategy.Type == appsv1.OnDeleteDaemonSetStrategyType
}

// rollObstacle says why no pod may be deleted now, or is empty.
func (p *pass) rollObstacle() string {
	switch conditions := p.central.Status.Conditions; {
	case p.holdRollout:
		return fmt.Sprintf("OVNCentral %s is being upgraded", p.central.Name)
	case !meta.IsStatusConditionTrue(conditions, v1alpha1.ConditionSouthboundReady):
		return fmt.Sprintf("the Southbound database of OVNCentral %s is not ready", p.central.Name)
	case p.central.Spec.Relay != nil && !meta.IsStatusConditionTrue(conditions, v1alpha1.ConditionRelayReady):
		return fmt.Sprintf("the relays of OVNCentral %s are not ready", p.central.Name)
	default:
		return ""
	}
}

func (p *pass) recordRollout(plan nodes.RollPlan) {
	status := &p.Object.Status
	if plan.Outdated == 0 && len(plan.Restarting) == 0 {
		if status.Rollout != nil {
			p.Event(corev1.EventTypeNormal, v1alpha1.EventRolloutFinished, "No node has a pod of an earlier spec")
		}
		status.Rollout = nil
		return
	}
	if status.Rollout == nil {
		p.Event(corev1.EventTypeNormal, v1alpha1.EventRolloutStarted, fmt.Sprintf("%d nodes have a pod of an earlier spec", plan.Outdated))
	}
	if len(plan.Started) > 0 {
		p.Event(corev1.EventTypeNormal, v1alpha1.EventNodeRestarting, "Replacing the pods on "+listed(plan.Started, ", "))
	}
	status.Rollout = &v1alpha1.OVNChassisRollout{
		OutdatedNodes: int32(plan.Outdated), SkippedNodes: int32(len(plan.Down) + len(plan.Tainted)), Restarting: plan.Restarting,
	}
}

func (p *pass) deletePods(ctx context.Context, names []string, pods map[string]*corev1.Pod) error {
	var errs error
	for _, name := range names {
		// The pod belongs to the cache.
		pod := pods[name].DeepCopy()
		if err := p.children.Cluster.Client.Delete(ctx, pod, client.Preconditions{UID: &pod.UID}); client.IgnoreNotFound(err) != nil {
			errs = errors.Join(errs, fmt.Errorf("deleting pod %s: %w", name, err))
		}
	}
	return errs
}

func (p *pass) judgeRoll(plan nodes.RollPlan, obstacle string) reconcile.Outcome {
	parts := []string{fmt.Sprintf("%d nodes have a pod of an earlier spec", plan.Outdated)}
	say := func(format string, names []string) {
		if len(names) > 0 {
			parts = append(parts, fmt.Sprintf(format, listed(names, ", ")))
		}
	}
	var restarting []string
	for _, restart := range plan.Restarting {
		restarting = append(restarting, restart.Name)
	}
	switch {
	case p.Object.Status.Rollout == nil:
		return reconcile.Done(v1alpha1.ReasonRolloutIdle, "No node has a pod of an earlier spec")
	case p.rollsByHand():
		return reconcile.Done(v1alpha1.ReasonRolloutManual, parts[0]+"; under OnDelete each stays until somebody deletes it")
	case obstacle != "":
		parts = append(parts, "waiting while "+obstacle)
	default:
		say("restarting %s", restarting)
		say("not ready, and counted against maxUnavailable: %s", plan.Ailing)
	}
	say("skipped while down: %s (delete a Node that will not come back)", plan.Down)
	say("skipped while a taint would keep new pods away: %s", plan.Tainted)

	switch message := strings.Join(parts, "; "); {
	case len(plan.Overdue) > 0:
		return reconcile.Blocked(v1alpha1.ReasonRolloutStalled, fmt.Sprintf(
			"Not ready %.0f minutes after a restart: %s. Correct the spec, mend or delete the Node, or raise maxUnavailable. %s",
			nodes.RestartPatience.Minutes(), listed(plan.Overdue, ", "), message)).RequeueAfter(reconcile.PollInterval)
	case obstacle == "" && len(restarting) > 0:
		return reconcile.Wait(v1alpha1.ReasonRolloutRunning, message, reconcile.RolloutInterval)
	default:
		return reconcile.Wait(v1alpha1.ReasonRolloutWaiting, message, reconcile.PollInterval)
	}
}

func measureRollout(chassis *v1alpha1.OVNChassis) {
	state := ptr.Deref(chassis.Status.Rollout, v1alpha1.OVNChassisRollout{})
	metrics.ReportRollout(client.ObjectKeyFromObject(chassis), int(state.OutdatedNodes), len(state.Restarting), int(state.SkippedNodes))
}
