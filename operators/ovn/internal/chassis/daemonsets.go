package chassis

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/rollout"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

func syncOVS(ctx context.Context, p *pass) reconcile.Outcome {
	return p.syncDaemonSet(ctx, specs.OVS(p.Object.Name), specs.OVSDaemonSet(p.Object, p.image))
}

func syncController(ctx context.Context, p *pass) reconcile.Outcome {
	status := &p.Object.Status
	set := specs.ControllerDaemonSet(p.Object, p.image, p.remote, status.ClientSecretName)
	outcome := p.syncDaemonSet(ctx, specs.Controller(p.Object.Name), set)
	if outcome.Err == nil {
		status.DesiredNumberScheduled, status.NumberReady = set.Status.DesiredNumberScheduled, set.Status.NumberReady
	}
	if outcome.OK && rollout.DaemonSetUpdated(set) {
		status.InstalledImage = p.image.Reference
	}
	return outcome
}

// syncDaemonSet lets the pass go on while pods are not ready: a large fleet always has a node that is down.
func (p *pass) syncDaemonSet(ctx context.Context, component specs.Component, set *appsv1.DaemonSet) reconcile.Outcome {
	if err := p.children.Apply(ctx, set); err != nil {
		return reconcile.Failed(v1alpha1.ReasonDaemonSetError, fmt.Errorf("ensuring %s DaemonSet: %w", component.Suffix(), err))
	}
	if rollout.DaemonSetReady(set) {
		return reconcile.Done(v1alpha1.ReasonDaemonSetReady,
			fmt.Sprintf("The %s DaemonSet runs a ready pod on %d nodes", component.Suffix(), set.Status.DesiredNumberScheduled))
	}
	outcome := reconcile.Wait(v1alpha1.ReasonDaemonSetProgressing, fmt.Sprintf("Waiting for the %s DaemonSet: %d of %d nodes run a ready pod",
		component.Suffix(), set.Status.NumberReady, set.Status.DesiredNumberScheduled), reconcile.RolloutInterval).Proceed()

	// What a node refuses of the spec, its init container says, and such a pod stays Pending.
	var pending corev1.PodList
	if err := p.children.Cluster.Live.List(ctx, &pending, client.InNamespace(set.Namespace), client.MatchingLabels(component.Labels()),
		client.MatchingFields{"status.phase": string(corev1.PodPending)}); err != nil {
		return reconcile.Failed(v1alpha1.ReasonDaemonSetError, fmt.Errorf("listing %s pods: %w", component.Suffix(), err))
	}
	if failure := rollout.Failure(pending.Items); failure != "" {
		outcome.Message += "; " + failure
		return outcome.AsWarning()
	}
	return outcome
}
