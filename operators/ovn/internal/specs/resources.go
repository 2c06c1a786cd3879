package specs

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// DatabaseRequestFloor is what a member requests unless the spec says otherwise.
func DatabaseRequestFloor() corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("70m"), corev1.ResourceMemory: resource.MustParse("256Mi")}
}

// databaseResources also suit a Job that holds a database in memory.
func databaseResources() corev1.ResourceRequirements {
	return corev1.ResourceRequirements{Requests: DatabaseRequestFloor()}
}

// daemonResources are northd's at that many threads. Relays and maintenance Jobs get those of one.
func daemonResources(threads int32) corev1.ResourceRequirements {
	const mebibyte = 1 << 20
	memory := *resource.NewQuantity((368+32*int64(threads-1))*mebibyte, resource.BinarySI)
	return corev1.ResourceRequirements{
		Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("70m"), corev1.ResourceMemory: memory},
		Limits:   corev1.ResourceList{corev1.ResourceMemory: memory},
	}
}
