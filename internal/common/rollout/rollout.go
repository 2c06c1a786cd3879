// Package rollout reads from a workload's or a pod's status how far it has come. It reads no cluster.
package rollout

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// StatefulSetDone reports whether every pod is ready, and made from the present template.
func StatefulSetDone(set *appsv1.StatefulSet) bool {
	return StatefulSetUpdated(set) && set.Status.ReadyReplicas == ptr.Deref(set.Spec.Replicas, 1)
}

// StatefulSetUpdated reports whether every pod is made from the present template.
func StatefulSetUpdated(set *appsv1.StatefulSet) bool {
	return set.Status.ObservedGeneration >= set.Generation && set.Status.UpdatedReplicas == ptr.Deref(set.Spec.Replicas, 1)
}

// DeploymentDone reports whether every pod is available, and made from the present template.
func DeploymentDone(deployment *appsv1.Deployment) bool {
	want, status := ptr.Deref(deployment.Spec.Replicas, 1), deployment.Status
	return status.ObservedGeneration >= deployment.Generation &&
		status.Replicas == want && status.UpdatedReplicas == want && status.AvailableReplicas == want
}

// DaemonSetReady reports whether every node runs a ready pod, of whatever template.
func DaemonSetReady(set *appsv1.DaemonSet) bool {
	return set.Status.ObservedGeneration >= set.Generation && set.Status.NumberReady == set.Status.DesiredNumberScheduled
}

// DaemonSetRevision is the label value of the pods that are made from the present template, or "" if that is not known.
func DaemonSetRevision(set *appsv1.DaemonSet, revisions []appsv1.ControllerRevision) string {
	var newest appsv1.ControllerRevision
	for _, revision := range revisions {
		if set.Status.ObservedGeneration >= set.Generation && metav1.IsControlledBy(&revision, set) && revision.Revision > newest.Revision {
			newest = revision
		}
	}
	return newest.Labels[appsv1.DefaultDaemonSetUniqueLabelKey]
}

// DaemonSetUpdated reports whether every node's pod is made from the present template.
func DaemonSetUpdated(set *appsv1.DaemonSet) bool {
	return set.Status.UpdatedNumberScheduled == set.Status.DesiredNumberScheduled
}

// PodReady reports whether a pod is ready.
func PodReady(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// Failure gives the last words of the first container that failed and has not recovered, or "".
func Failure(pods []corev1.Pod) string {
	for _, pod := range pods {
		for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			end := container.State.Terminated
			if end == nil && !container.Ready {
				end = container.LastTerminationState.Terminated
			}
			if end != nil && end.ExitCode != 0 {
				return fmt.Sprintf("container %s of pod %s failed: %s", container.Name, pod.Name, lastWords(end))
			}
		}
	}
	return ""
}

func lastWords(end *corev1.ContainerStateTerminated) string {
	message := strings.TrimSpace(end.Message)
	if message == "" {
		return fmt.Sprintf("%s, exit code %d", end.Reason, end.ExitCode)
	}
	return message[strings.LastIndexByte(message, '\n')+1:]
}
