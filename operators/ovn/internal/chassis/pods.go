package chassis

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// PodCache holds only the pods of chassis, and of those only what a roll needs. A large fleet's pods are too many to
// list in each pass.
func PodCache() cache.ByObject {
	return cache.ByObject{
		Label: labels.SelectorFromSet(labels.Set{workload.LabelName: specs.OVS("").Application}),
		Transform: func(obj any) (any, error) {
			if pod, ok := obj.(*corev1.Pod); ok {
				return outline(pod), nil
			}
			return obj, nil
		},
	}
}

func outline(pod *corev1.Pod) *corev1.Pod {
	kept := &corev1.Pod{Spec: corev1.PodSpec{NodeName: pod.Spec.NodeName}, ObjectMeta: metav1.ObjectMeta{
		Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID, ResourceVersion: pod.ResourceVersion,
		Labels: pod.Labels, OwnerReferences: pod.OwnerReferences, DeletionTimestamp: pod.DeletionTimestamp,
	}}
	if rollout.PodReady(pod) {
		kept.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	}
	return kept
}

func serves(pod *corev1.Pod) bool { return pod.DeletionTimestamp.IsZero() && rollout.PodReady(pod) }

// observeHosts also returns each pod under its name. The cache may lag: status tells which nodes have been taken since.
func (p *pass) observeHosts(ctx context.Context) ([]nodes.Host, map[string]*corev1.Pod, error) {
	byName := map[string]*corev1.Pod{}
	ovs, err := p.podsByNode(ctx, p.ovs, byName)
	if err != nil {
		return nil, nil, err
	}
	controllers, err := p.podsByNode(ctx, p.controller, byName)
	if err != nil {
		return nil, nil, err
	}
	var hosts []nodes.Host
	for _, member := range p.members {
		if name := member.Record.Name; !member.Entry.Leaving {
			hosts = append(hosts, nodes.Host{Name: name, Down: p.down[name], Tainted: p.tainted[name], OVS: ovs[name], Controller: controllers[name]})
		}
	}
	return hosts, byName, nil
}

func (p *pass) podsByNode(ctx context.Context, set *appsv1.DaemonSet, byName map[string]*corev1.Pod) (map[string]nodes.Pod, error) {
	selector := []client.ListOption{client.InNamespace(set.Namespace), client.MatchingLabels(set.Spec.Selector.MatchLabels)}
	var revisions appsv1.ControllerRevisionList
	// The counters leave out the pods on tainted nodes.
	if !rollout.DaemonSetUpdated(set) || set.Status.NumberMisscheduled > 0 {
		if err := p.children.Cluster.Live.List(ctx, &revisions, selector...); err != nil {
			return nil, fmt.Errorf("listing the revisions of DaemonSet %s: %w", set.Name, err)
		}
	}
	present := rollout.DaemonSetRevision(set, revisions.Items)

	var pods corev1.PodList
	if err := p.children.Cluster.Client.List(ctx, &pods, append(selector, client.UnsafeDisableDeepCopy)...); err != nil {
		return nil, fmt.Errorf("listing the pods of DaemonSet %s: %w", set.Name, err)
	}
	found := map[string]nodes.Pod{}
	for i := range pods.Items {
		if pod := &pods.Items[i]; metav1.IsControlledBy(pod, set) {
			byName[pod.Name] = pod
			found[pod.Spec.NodeName] = nodes.Pod{
				Name: pod.Name, Ready: serves(pod),
				Outdated: present != "" && pod.DeletionTimestamp.IsZero() && pod.Labels[appsv1.DefaultDaemonSetUniqueLabelKey] != present,
			}
		}
	}
	return found, nil
}

// pods reads live, and whole pods, unlike the cache.
func (p *pass) pods(ctx context.Context, options ...client.ListOption) ([]corev1.Pod, error) {
	var list corev1.PodList
	err := p.children.Cluster.Live.List(ctx, &list, append(options, client.InNamespace(p.Object.Namespace))...)
	return list.Items, err
}
