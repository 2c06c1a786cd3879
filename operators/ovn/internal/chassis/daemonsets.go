package chassis

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/paged"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// annotationEntry holds the hash of the entry that a starting pod has been told of.
const annotationEntry = "switchyard.io/entry-hash"

func syncOVS(ctx context.Context, p *pass) reconcile.Outcome {
	p.ovs = specs.OVSDaemonSet(p.Object, p.image)
	return p.syncDaemonSet(ctx, specs.OVS(p.Object.Name), p.ovs)
}

func syncController(ctx context.Context, p *pass) reconcile.Outcome {
	status := &p.Object.Status
	p.controller = specs.ControllerDaemonSet(p.Object, p.image, status.ClientSecretName)
	outcome := p.syncDaemonSet(ctx, specs.Controller(p.Object.Name), p.controller)
	if outcome.Err == nil {
		status.DesiredNumberScheduled, status.NumberReady = p.controller.Status.DesiredNumberScheduled, p.controller.Status.NumberReady
	}
	return outcome
}

// syncDaemonSet lets the pass go on while pods are not ready: a large fleet always has a node that is down.
func (p *pass) syncDaemonSet(ctx context.Context, component workload.Component, set *appsv1.DaemonSet) reconcile.Outcome {
	err := p.keepImageIfHeld(ctx, set)
	if err == nil {
		err = p.children.ApplyWorkload(ctx, set)
	}
	if err != nil {
		return reconcile.Failed(v1alpha1.ReasonDaemonSetError, fmt.Errorf("ensuring %s DaemonSet: %w", component.Suffix, err))
	}
	if rollout.DaemonSetReady(set) && (rollout.DaemonSetUpdated(set) || p.rollsByHand()) {
		return reconcile.Done(v1alpha1.ReasonDaemonSetReady,
			fmt.Sprintf("The %s DaemonSet runs a ready pod on %d nodes", component.Suffix, set.Status.DesiredNumberScheduled))
	}
	outcome := reconcile.Wait(v1alpha1.ReasonDaemonSetProgressing, fmt.Sprintf("Waiting for the %s DaemonSet: %d of %d nodes run a ready pod",
		component.Suffix, set.Status.NumberReady, set.Status.DesiredNumberScheduled), reconcile.RolloutInterval).Proceed()

	failure, err := p.tendPending(ctx, component)
	if err != nil {
		return reconcile.Failed(v1alpha1.ReasonDaemonSetError, fmt.Errorf("tending the starting %s pods: %w", component.Suffix, err)).Proceed()
	}
	if failure != "" {
		outcome.Message += "; " + failure
		return outcome.AsWarning()
	}
	return outcome
}

// keepImageIfHeld gives a DaemonSet the image that it has, while the rollout is held. The rest of it must still follow
// the spec, or a node that leaves the selector would keep its pods.
func (p *pass) keepImageIfHeld(ctx context.Context, set *appsv1.DaemonSet) error {
	if !p.holdRollout {
		return nil
	}
	var stored appsv1.DaemonSet
	if err := p.children.Cluster.Live.Get(ctx, client.ObjectKey{Namespace: p.Object.Namespace, Name: set.Name}, &stored); err != nil {
		return client.IgnoreNotFound(err)
	}
	running, pod := stored.Spec.Template.Spec.Containers[0], &set.Spec.Template.Spec
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			containers[i].Image, containers[i].ImagePullPolicy = running.Image, running.ImagePullPolicy
		}
	}
	return nil
}

// tendPending returns what a node refuses of the spec. Its init container says that, and such a pod stays Pending.
func (p *pass) tendPending(ctx context.Context, component workload.Component) (failure string, errs error) {
	hashes := map[string]string{}
	for _, member := range p.members {
		if !member.Entry.Leaving {
			hashes[member.Entry.Node] = member.Entry.Hash()
		}
	}
	pending := &client.ListOptions{
		Namespace: p.Object.Namespace, LabelSelector: labels.SelectorFromSet(component.Labels()),
		FieldSelector: fields.OneTermEqualSelector("status.phase", string(corev1.PodPending)),
	}
	err := paged.Each(ctx, p.children.Cluster.Live, &corev1.PodList{}, pending, func(pod *corev1.Pod) {
		failure = cmp.Or(failure, rollout.Failure([]corev1.Pod{*pod}))
		errs = errors.Join(errs, p.refreshEntry(ctx, pod, hashes[pod.Spec.NodeName]))
	})
	return failure, errors.Join(err, errs)
}

// refreshEntry annotates a pod that may be waiting for its node's entry. The kubelet refreshes the ConfigMap of a
// changed pod at once, and otherwise only after a minute or more.
func (p *pass) refreshEntry(ctx context.Context, pod *corev1.Pod, hash string) error {
	if hash == "" || hash == pod.Annotations[annotationEntry] {
		return nil
	}
	annotated := pod.DeepCopy()
	metav1.SetMetaDataAnnotation(&annotated.ObjectMeta, annotationEntry, hash)
	return client.IgnoreNotFound(p.children.Cluster.Client.Patch(ctx, annotated, client.MergeFrom(pod)))
}
