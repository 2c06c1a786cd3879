package operator

import (
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

func hasEnv(container corev1.Container, name, value string) bool {
	return slices.Contains(container.Env, corev1.EnvVar{Name: name, Value: value})
}

func (s *site) removeClaim(name string) {
	s.t.Helper()
	claim := await[*corev1.PersistentVolumeClaim](s, name)
	testenv.Edit(s.t, s.cluster, claim, func() { claim.Finalizers = nil })
	remove(s, s.cluster, claim)
}

func testIdentityOutlivesCentral(t *testing.T, w *world) {
	s := w.remote(t, "identity")
	remove(s, w.management, s.readyCentral(s.central()))
	s.removeClaim("db-ovn-nb-0")

	central := submit(s, s.central())
	s.issueCertificates(keypair())
	for db, id := range clusterIDs {
		members := await[*appsv1.StatefulSet](s, "ovn-"+db)
		equal(t, db+" members join the old cluster", hasEnv(members.Spec.Template.Spec.Containers[0], "CLUSTER_ID", id), true)
		equal(t, "a creation Job runs", slices.Contains(s.names(), "Job ovn-"+db+"-create"), false)
		s.runMembers(db)
	}
	expect(s, central, "NorthboundReady", yes, "StatefulSetReady", "All 3 nb Raft members are ready")
	equal(t, "cluster ID", central.Status.Northbound.ClusterID, clusterIDs["nb"])
	equal(t, "the new claim's record", await[*corev1.PersistentVolumeClaim](s, "db-ovn-nb-0").Annotations[specs.AnnotationClusterID], clusterIDs["nb"])
}

func testUnexplainedClaim(t *testing.T, w *world) {
	s := w.remote(t, "unexplained")
	central := s.central()
	central.Spec.Northbound.Storage.Size = "1Gi"
	claim := specs.Northbound(central).FirstClaim()
	claim.Namespace, claim.Name = s.namespace, "db-ovn-nb-1"
	testenv.Must(t, w.target.Client.Create(t.Context(), claim))

	submit(s, central)
	s.issueCertificates(keypair())
	expect(s, central, "Stalled", yes, "StatefulSetError", "claim db-ovn-nb-1 may hold a database")
	equal(t, "a creation Job runs", slices.Contains(s.names(), "Job ovn-nb-create"), false)

	testenv.Edit(t, w.target, claim, func() { claim.Annotations = map[string]string{specs.AnnotationClusterID: clusterIDs["nb"]} })
	testenv.RequestPass(t, w.management, central)
	equal(t, "cluster ID", central.Status.Northbound.ClusterID, clusterIDs["nb"])
}

func testFailedCreation(t *testing.T, w *world) {
	s := w.remote(t, "creation")
	central := submit(s, s.central())
	s.issueCertificates(keypair())
	await[*batchv1.Job](s, "ovn-nb-create")

	testenv.Edit(t, w.management, central, func() { central.Spec.Image = &api.Image{Repository: "example.test/ovn", Tag: "2"} })
	job := await(s, "ovn-nb-create", func(j *batchv1.Job) bool { return j.Spec.Template.Spec.Containers[0].Image == "example.test/ovn:2" })

	s.putPod("failed", job.Spec.Template.Labels, corev1.PodStatus{ContainerStatuses: ended("create", 1, "noise\nNo space left on device\n")})
	setStatus(s, job, func() {
		job.Status = batchv1.JobStatus{StartTime: new(metav1.Now()), Failed: 3, Conditions: []batchv1.JobCondition{
			{Type: batchv1.JobFailureTarget, Status: corev1.ConditionTrue}, {Type: batchv1.JobFailed, Status: corev1.ConditionTrue},
		}}
	})
	expect(s, central, "NorthboundReady", no, "StatefulSetError", "failed: No space left on device")
	equal(t, "members run", slices.Contains(s.names(), "StatefulSet ovn-nb"), false)

	testenv.RequestPass(t, w.management, central)
	await(s, job.Name, func(j *batchv1.Job) bool { return j.UID != job.UID })
	s.createDatabase("nb")
	await[*appsv1.StatefulSet](s, "ovn-nb")
	testenv.AwaitGone(t, w.target, job)
}
