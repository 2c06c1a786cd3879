package api

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// VerticalAutoscaling opts a workload into a VerticalPodAutoscaler that controls its requests, never its limits.
type VerticalAutoscaling struct {
	// UpdateMode says when recommendations reach the pods.
	// +kubebuilder:validation:Enum=Off;Initial;Recreate;InPlaceOrRecreate;Auto
	UpdateMode string `json:"updateMode"`

	// MinReplicas is how many replicas must be alive before one is evicted for resizing.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MinReplicas *int32 `json:"minReplicas,omitempty"`

	// MinAllowed is the lowest request that is recommended for a container.
	// +kubebuilder:validation:MaxProperties=8
	// +kubebuilder:validation:XValidation:rule="self.all(k, k == 'cpu' || k == 'memory')",message="minAllowed may only name cpu and memory"
	// +optional
	MinAllowed corev1.ResourceList `json:"minAllowed,omitempty"`

	// MaxAllowed is the highest request that is recommended for a container.
	// +kubebuilder:validation:MaxProperties=8
	// +kubebuilder:validation:XValidation:rule="self.all(k, k == 'cpu' || k == 'memory')",message="maxAllowed may only name cpu and memory"
	// +optional
	MaxAllowed corev1.ResourceList `json:"maxAllowed,omitempty"`
}

// Validate checks what the schema cannot. A nil block is valid.
func (v *VerticalAutoscaling) Validate(path *field.Path) field.ErrorList {
	if v == nil {
		return nil
	}
	var errs field.ErrorList
	for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		lowest, hasLowest := v.MinAllowed[name]
		highest, hasHighest := v.MaxAllowed[name]
		if hasLowest && hasHighest && lowest.Cmp(highest) > 0 {
			errs = append(errs, field.Invalid(path.Child("minAllowed").Key(string(name)), lowest.String(),
				fmt.Sprintf("must not exceed maxAllowed (%s)", highest.String())))
		}
	}
	return errs
}
