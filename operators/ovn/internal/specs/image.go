package specs

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// Image is a container's image with every default resolved.
type Image struct {
	Reference  string
	PullPolicy corev1.PullPolicy
}

// ImageDefaults are the manager's choices for a resource that makes none. Uploader and PullPolicy may be empty.
type ImageDefaults struct {
	Image      api.Image
	Uploader   *api.Image
	PullPolicy corev1.PullPolicy
}

// ResolveUploader returns the uploader's image, and false if an upload is asked for and nothing names one.
func (d ImageDefaults) ResolveUploader(s3 *v1alpha1.S3Spec) (Image, bool) {
	if s3 == nil || s3.Image == nil && d.Uploader == nil {
		return Image{}, s3 == nil
	}
	return d.Resolve(cmp.Or(s3.Image, d.Uploader)), true
}

// Resolve fills in what a resource's image block, which may be nil, leaves open.
func (d ImageDefaults) Resolve(image *api.Image) Image {
	if image == nil {
		image = &d.Image
	}
	return Image{Reference: image.Reference(), PullPolicy: image.EffectivePullPolicy(d.PullPolicy)}
}
