package api

import corev1 "k8s.io/api/core/v1"

// Placement says where pods may run. Each field means what it means on a pod.
type Placement struct {
	// NodeSelector holds the labels that a node must carry.
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// Tolerations let the pods run on tainted nodes.
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// Affinity draws the pods to nodes and other pods, or keeps them away.
	// +optional
	Affinity *corev1.Affinity `json:"affinity,omitempty"`
}

// Workload holds what every set of pods can be given.
type Workload struct {
	// Resources replaces the container's default requests and limits.
	// +optional
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`

	// PriorityClassName names a PriorityClass of the cluster that the pods run on.
	// +optional
	PriorityClassName string `json:"priorityClassName,omitempty"`

	Placement `json:",inline"`

	// VerticalAutoscaling gives the workload a VerticalPodAutoscaler of the same name.
	// +optional
	VerticalAutoscaling *VerticalAutoscaling `json:"verticalAutoscaling,omitempty"`
}
