package rollout

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// PodReady reports whether a pod is ready.
func PodReady(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// PodStarted reports whether a pod is past its init containers, and is not being deleted.
func PodStarted(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodRunning && pod.DeletionTimestamp.IsZero()
}

// PodStopping reports whether a deleted pod is within its grace period. On a dead node it stays long past that.
func PodStopping(pod *corev1.Pod, now time.Time) bool {
	return !pod.DeletionTimestamp.IsZero() && now.Before(pod.DeletionTimestamp.Time)
}

// ContainerRuns reports whether Kubernetes knows of no end to a container that has started.
func ContainerRuns(pod *corev1.Pod, container string) bool {
	return slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool {
		return c.Name == container && c.State.Running != nil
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
