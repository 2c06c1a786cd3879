package rollout

import (
	"slices"
	"time"

	"github.com/go-logr/logr"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
)

// NodeReady reports whether a node can start a pod.
func NodeReady(node *corev1.Node) bool {
	return slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	})
}

// NodeRepels reports whether a node has a taint that keeps a DaemonSet's new pod in its network namespace away.
func NodeRepels(node *corev1.Node, tolerations []corev1.Toleration) bool {
	alwaysTolerated := []string{
		corev1.TaintNodeUnschedulable, corev1.TaintNodeNetworkUnavailable,
		corev1.TaintNodeDiskPressure, corev1.TaintNodeMemoryPressure, corev1.TaintNodePIDPressure,
	}
	return slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool {
		return taint.Effect != corev1.TaintEffectPreferNoSchedule && !slices.Contains(alwaysTolerated, taint.Key) &&
			!slices.ContainsFunc(tolerations, func(t corev1.Toleration) bool { return t.ToleratesTaint(logr.Discard(), &taint, true) })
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

// JobFailure returns the condition that says why a Job has failed, or nil. It does not wait for the Job's pods to
// stop, which on a dead node they never do.
func JobFailure(job *batchv1.Job) *batchv1.JobCondition {
	for i, c := range job.Status.Conditions {
		if (c.Type == batchv1.JobFailed || c.Type == batchv1.JobFailureTarget) && c.Status == corev1.ConditionTrue {
			return &job.Status.Conditions[i]
		}
	}
	return nil
}
