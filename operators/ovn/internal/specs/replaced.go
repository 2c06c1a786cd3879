package specs

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

const envClusterID = "CLUSTER_ID"

// HasPreviousClusters reports whether the central still has every cluster that the restore set out to replace.
func HasPreviousClusters(central *v1alpha1.OVNCentral, restore *v1alpha1.OVNRestore) bool {
	return !slices.ContainsFunc(restore.Status.Databases, func(restored v1alpha1.RestoredDatabase) bool {
		return Named(central, restored.Name).Status.ClusterID != restored.PreviousClusterID
	})
}

// RecordedClusterID is the record on a member's claim, or "" if it has none that a restore has left standing.
func (d Database) RecordedClusterID(claim *corev1.PersistentVolumeClaim) string {
	if id := claim.Annotations[AnnotationClusterID]; !slices.Contains(d.Status.ReplacedClusterIDs, id) {
		return id
	}
	return ""
}

// IsReplaced reports whether a member's pod is of a cluster that a restore has replaced.
func (d Database) IsReplaced(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool {
		return slices.ContainsFunc(c.Env, func(variable corev1.EnvVar) bool {
			return variable.Name == envClusterID && slices.Contains(d.Status.ReplacedClusterIDs, variable.Value)
		})
	})
}
