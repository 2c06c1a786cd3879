package api

import corev1 "k8s.io/api/core/v1"

// Image names a container image.
// +kubebuilder:validation:XValidation:rule="has(self.tag) != has(self.digest)",message="exactly one of image.tag or image.digest must be set"
type Image struct {
	// Repository is the image's name, without a tag or digest.
	// +kubebuilder:validation:MinLength=1
	Repository string `json:"repository"`

	// Tag selects the image by tag.
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}$`
	// +optional
	Tag string `json:"tag,omitempty"`

	// Digest selects the image by content.
	// +kubebuilder:validation:Pattern=`^sha256:[a-f0-9]{64}$`
	// +optional
	Digest string `json:"digest,omitempty"`

	// PullPolicy defaults to the manager's --default-image-pull-policy. Without that flag it is Always for a tag
	// and IfNotPresent for a digest.
	// +kubebuilder:validation:Enum=Always;IfNotPresent;Never
	// +optional
	PullPolicy corev1.PullPolicy `json:"pullPolicy,omitempty"`
}

// Reference is the image as a container names it.
func (i Image) Reference() string {
	if i.Digest != "" {
		return i.Repository + "@" + i.Digest
	}
	return i.Repository + ":" + i.Tag
}

// EffectivePullPolicy resolves an unset policy. managerDefault may be empty.
func (i Image) EffectivePullPolicy(managerDefault corev1.PullPolicy) corev1.PullPolicy {
	switch {
	case i.PullPolicy != "":
		return i.PullPolicy
	case managerDefault != "":
		return managerDefault
	case i.Digest != "":
		return corev1.PullIfNotPresent
	default:
		return corev1.PullAlways
	}
}
