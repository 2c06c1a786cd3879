package v1alpha1

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// DeploymentSpec shapes a Deployment. Its container defaults to a request of 70m CPU, and to 368Mi of memory as
// request and limit, plus 32Mi for each northd thread past the first.
// +kubebuilder:validation:XValidation:rule="!has(self.preStopSleepSeconds) || !has(self.terminationGracePeriodSeconds) || self.preStopSleepSeconds < self.terminationGracePeriodSeconds",message="preStopSleepSeconds must be strictly less than terminationGracePeriodSeconds"
type DeploymentSpec struct {
	// Replicas is the number of pods.
	// +kubebuilder:default=3
	// +kubebuilder:validation:Minimum=1
	// +optional
	Replicas int32 `json:"replicas,omitempty"`

	// TerminationGracePeriodSeconds is how long a pod may take to stop.
	// +kubebuilder:default=30
	// +kubebuilder:validation:Minimum=10
	// +optional
	TerminationGracePeriodSeconds *int64 `json:"terminationGracePeriodSeconds,omitempty"`

	// PreStopSleepSeconds is how long a deleted pod keeps running before it is told to stop.
	// +kubebuilder:default=5
	// +kubebuilder:validation:Minimum=0
	// +optional
	PreStopSleepSeconds *int64 `json:"preStopSleepSeconds,omitempty"`

	// Strategy says how old pods are replaced by new ones.
	// +optional
	Strategy *appsv1.DeploymentStrategy `json:"strategy,omitempty"`

	// TopologySpreadConstraints spread the pods over zones, hosts or other domains.
	// +optional
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`

	api.Workload `json:",inline"`
}
