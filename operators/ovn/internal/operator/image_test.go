package operator

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
)

func testImageCheck(t *testing.T, w *world) {
	s := w.remote(t, "image")
	central := s.readyCentral(s.central())
	try := func(tag string, found []corev1.ContainerStatus) *batchv1.Job {
		testenv.Edit(t, w.management, central, func() { central.Spec.Image = &api.Image{Repository: "example.test/ovn", Tag: tag} })
		expect(s, central, "ImageReady", no, "ImageCheckRunning", "tries image example.test/ovn:"+tag+"; the central stays on example.test/ovn:1")
		job := await[*batchv1.Job](s, "ovn-image-check")
		s.putPod(string(job.UID), job.Spec.Template.Labels, corev1.PodStatus{ContainerStatuses: found})
		testenv.RequestPass(t, w.management, central)
		return job
	}
	members := func() *appsv1.StatefulSet { return await[*appsv1.StatefulSet](s, "ovn-nb") }

	try("absent", []corev1.ContainerStatus{{Name: "check", State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ErrImagePull"}}}})
	expect(s, central, "ImageReady", no, "ImageCheckFailed", "cannot be pulled")
	testenv.Edit(t, w.management, central, func() { central.Spec.Northd.Deployment.Replicas = 2 })
	await(s, "ovn-northd", func(d *appsv1.Deployment) bool { return *d.Spec.Replicas == 2 })

	try("older", ended("check", 0, "7.0.0 20.27.0 23.03.1\n"))
	expect(s, central, "ImageReady", no, "SchemaDowngrade", "its Northbound schema is 7.0.0, and the database has 7.11.0")
	requireQuiet(s, central)
	equal(t, "generation of the members", members().Generation, 1)

	job := try("2", ended("check", 0, "7.18.0 21.8.0 26.03.2\n"))
	expect(s, central, "ImageReady", yes, "ImageAccepted", "example.test/ovn:2")
	equal(t, "image of the upgrade", central.Status.Upgrade.Image.Reference, "example.test/ovn:2")
	testenv.AwaitGone(t, w.target, job)

	testenv.Edit(t, w.management, central, func() { central.Spec.Image = nil })
	expect(s, central, "ImageReady", yes, "ImageAccepted", "example.test/ovn:1")
}
