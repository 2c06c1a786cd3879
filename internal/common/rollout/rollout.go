// Package rollout reads from the status of a workload, a pod or a node how far it has come. It reads no cluster.
package rollout

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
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
