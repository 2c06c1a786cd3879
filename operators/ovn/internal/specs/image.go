package specs

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// Image is a container's image with every default resolved.
type Image struct {
	Reference  string
	PullPolicy corev1.PullPolicy
}

// ImageDefaults are the manager's choices for a resource that makes none. PullPolicy may be empty.
type ImageDefaults struct {
	Image      api.Image
	PullPolicy corev1.PullPolicy
}

// Resolve fills in what a resource's image block, which may be nil, leaves open.
func (d ImageDefaults) Resolve(image *api.Image) Image {
	if image == nil {
		image = &d.Image
	}
	return Image{Reference: image.Reference(), PullPolicy: image.EffectivePullPolicy(d.PullPolicy)}
}
