package specs

import (
	"cmp"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// ImageDefaults are the manager's choices for a resource that makes none. Uploader and PullPolicy may be empty.
type ImageDefaults struct {
	Image      api.Image
	Uploader   *api.Image
	PullPolicy corev1.PullPolicy
}

// ResolveUploader returns the uploader's image, and false if an upload is asked for and nothing names one.
func (d ImageDefaults) ResolveUploader(s3 *v1alpha1.S3Spec) (workload.Image, bool) {
	if s3 == nil || s3.Image == nil && d.Uploader == nil {
		return workload.Image{}, s3 == nil
	}
	return d.Resolve(cmp.Or(s3.Image, d.Uploader)), true
}

// Resolve fills in what a resource's image block, which may be nil, leaves open.
func (d ImageDefaults) Resolve(image *api.Image) workload.Image {
	if image == nil {
		image = &d.Image
	}
	return workload.ResolveImage(*image, d.PullPolicy)
}

// ImageCheckJob tries an image where a Northbound member could run. Its pod's termination message has the versions of
// the image's schemas, and of OVN.
func ImageCheckJob(central *v1alpha1.OVNCentral, image workload.Image) *batchv1.Job {
	component, placed := centralComponent(central.Name, "image-check"), &central.Spec.Northbound.Workload
	check := container("check", image, "check-image.sh")
	check.Resources = workload.ResourcesOr(placed.Resources, databaseResources())

	template := pod(component, centralScripts(central.Name))
	template.Spec.Containers = []corev1.Container{check}
	template.Spec.RestartPolicy = corev1.RestartPolicyNever
	workload.Place(&template.Spec, placed)
	return &batchv1.Job{ObjectMeta: component.Meta(), Spec: batchv1.JobSpec{Template: template, BackoffLimit: new(int32(1))}}
}
