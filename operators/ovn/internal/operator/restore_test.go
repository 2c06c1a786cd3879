package operator

import (
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft/rafttest"
)

const (
	newClusterID = "cccccccc-0000-4000-8000-000000000003"
	snapshot     = "20260906T020000Z"
)

func (s *site) restore(name string, from v1alpha1.RestoreSource) *v1alpha1.OVNRestore {
	return &v1alpha1.OVNRestore{ObjectMeta: s.named(name), Spec: v1alpha1.OVNRestoreSpec{CentralRef: v1alpha1.RestoreCentralRef{Name: "ovn"}, From: from}}
}

// runJobPod gives a Job its one pod, whose containers have ended so. With an IP it is ready.
func (s *site) runJobPod(name, ip string, ends ...[]corev1.ContainerStatus) *batchv1.Job {
	s.t.Helper()
	job, status := await[*batchv1.Job](s, name), corev1.PodStatus{PodIP: ip, ContainerStatuses: slices.Concat(ends...)}
	if ip != "" {
		status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
		setStatus(s, job, func() { job.Status.Active, job.Status.Ready = 1, new(int32(1)) })
	}
	s.putPod(string(job.UID), job.Spec.Template.Labels, status)
	return job
}

func (s *site) serveSnapshot(restore string) *batchv1.Job {
	s.t.Helper()
	return s.runJobPod(restore+"-source", "192.0.2.99", ended("check", 0, snapshot), ended("safety", 0, "20260907T000000Z-safety"))
}

// found restarts a database's members as the new cluster, once their StatefulSet names it.
func (s *site) found(db string) {
	s.t.Helper()
	await(s, "ovn-"+db, func(set *appsv1.StatefulSet) bool {
		return slices.Contains(set.Spec.Template.Spec.Containers[0].Env, corev1.EnvVar{Name: "CLUSTER_ID", Value: newClusterID})
	})
	s.raft(db, func(c *rafttest.Cluster) { *c = *rafttest.New(newClusterID, c.Namespace, c.Name, 3) })
	s.runMembers(db)
}

func testRestore(t *testing.T, w *world) {
	s := w.remote(t, "restore")
	restore := submit(s, s.restore("undo", v1alpha1.RestoreFromVolume))
	expect(s, restore, "Ready", no, "Pending", "Waiting for OVNCentral ovn to exist")
	testenv.Edit(t, w.management, restore, func() { restore.Spec.Suspend = true })
	central := s.readyCentral(s.central())
	testenv.Edit(t, w.management, restore, func() { restore.Spec.Suspend = false })

	expect(s, restore, "Ready", no, "Checking", "Job undo-source")
	s.runJobPod("undo-source", "", ended("check", 0, snapshot+"\n"))
	expect(s, restore, "Ready", no, "BackingUp", snapshot)
	source := s.serveSnapshot("undo")
	expect(s, restore, "Ready", no, "Preparing", "ovn-nb-0")
	build := await[*batchv1.Job](s, "undo-build-nb")
	equal(t, "the build reads the source", slices.Contains(build.Spec.Template.Spec.Containers[0].Env, corev1.EnvVar{Name: "SOURCE", Value: "ssl:192.0.2.99:6645"}), true)

	old := &corev1.Pod{ObjectMeta: s.named("ovn-nb-9"), Spec: corev1.PodSpec{Containers: []corev1.Container{{
		Name: "ovsdb", Image: "any", Env: []corev1.EnvVar{{Name: "CLUSTER_ID", Value: clusterIDs["nb"]}},
	}}}}
	old.Labels = await[*appsv1.StatefulSet](s, "ovn-nb").Spec.Template.Labels
	testenv.Must(t, s.cluster.Client.Create(t.Context(), old))
	s.raft("nb", func(c *rafttest.Cluster) { c.Members[0].Successor = newClusterID })
	w.restart(func() { s.runJobPod(build.Name, "", ended("build", 0, newClusterID+"\n")) })
	expect(s, restore, "Ready", no, "Switching", "The members restart")
	testenv.AwaitGone(t, w.target, source)
	s.found("nb")
	testenv.AwaitGone(t, w.target, old)

	expect(s, restore, "Ready", yes, "Succeeded", "The Northbound database was restored from snapshot "+snapshot)
	equal(t, "safety snapshot", restore.Status.SafetySnapshot, "20260907T000000Z-safety")
	testenv.AwaitGone(t, w.target, build)
	for _, phase := range []string{"Checking", "BackingUp", "Preparing", "Switching", "Succeeded"} {
		w.management.AwaitEvent(t, restore, phase)
	}
	w.management.AwaitEvent(t, central, "DatabaseReplaced")
	await(s, "db-ovn-nb-2", func(claim *corev1.PersistentVolumeClaim) bool {
		return claim.Annotations["switchyard.io/cluster-id"] == newClusterID
	})
	expect(s, central, "NorthboundReady", yes, "StatefulSetReady", "")
	equal(t, "the Southbound's cluster", central.Status.Southbound.ClusterID, clusterIDs["sb"])
}

func testRefusedRestores(t *testing.T, w *world) {
	s := w.local(t, "refused-restores")
	central := s.readyCentral(s.central())
	leaky := s.restore("leaky", v1alpha1.RestoreFromS3)
	leaky.Spec.S3 = &v1alpha1.S3Spec{Bucket: "b", Endpoint: "https://me:hush@s3.example.test", CredentialsSecretRef: v1alpha1.SecretRef{Name: "s3"}}
	for restore, text := range map[*v1alpha1.OVNRestore]string{
		s.restore("needless", v1alpha1.RestoreFromSurvivor): "both databases have a quorum",
		s.restore("nowhere", v1alpha1.RestoreFromS3):        "Neither spec.s3 nor",
		leaky: "with no user",
	} {
		expect(s, submit(s, restore), "Ready", no, "RestoreRefused", text)
	}

	first := submit(s, s.restore("first", v1alpha1.RestoreFromVolume))
	expect(s, first, "Ready", no, "Checking", "")
	second := submit(s, s.restore("second", v1alpha1.RestoreFromVolume))
	expect(s, second, "Ready", no, "Pending", "Waiting for OVNRestore first")
	failed := s.runJobPod("first-source", "", ended("check", 1, "syntax error\nnb-"+snapshot+".backup is damaged"))
	expect(s, first, "Ready", no, "SnapshotRefused", ".backup is damaged; this restore has changed no database")

	source := s.serveSnapshot("second")
	s.runJobPod("second-build-nb", "", ended("build", 1, "No space left on device"))
	expect(s, second, "Ready", no, "RestoreJobFailed", "No space left")
	testenv.AwaitGone(t, w.management, source)
	equal(t, "the failed Job", await[*batchv1.Job](s, failed.Name).UID, failed.UID)
	expect(s, central, "Ready", yes, "AllReady", "")
	equal(t, "cluster", central.Status.Northbound.ClusterID, clusterIDs["nb"])

	third := submit(s, s.restore("third", v1alpha1.RestoreFromVolume))
	source = s.serveSnapshot("third")
	expect(s, third, "Ready", no, "Preparing", "")
	remove(s, w.management, source)
	expect(s, third, "Ready", no, "RestoreJobFailed", "Job third-source was deleted")

	testenv.RequestPass(t, w.management, first)
	await(s, "first-source", func(job *batchv1.Job) bool { return job.UID != failed.UID })
	remove(s, w.management, central)
	expect(s, first, "Ready", no, "RestoreOvertaken", "OVNCentral ovn was deleted")

	testenv.Must(t, w.management.Client.Status().Patch(t.Context(), second, client.RawPatch(client.Merge.Type(), []byte(`{"status":{"phase":"Later"}}`))))
	testenv.RequestPass(t, w.management, second)
	expect(s, second, "Ready", no, "RestoreRefused", `does not know phase "Later"`)
	equal(t, "the phase", second.Status.Phase, "Later")
}

func testRebuild(t *testing.T, w *world) {
	s := w.remote(t, "rebuild")
	central, _ := s.readyChassis("rebuild-a", "rebuild-b", "rebuild-c")
	for _, node := range []string{"rebuild-a", "rebuild-b"} {
		pod := await[*corev1.Pod](s, node)
		setStatus(s, pod, func() {
			pod.Status.ContainerStatuses = []corev1.ContainerStatus{{Name: "ovn-controller", State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}}}
		})
	}
	s.daemons.set(s.namespace, "rebuild-a", "")

	s.setReadyMembers("sb", 1)
	hasty := submit(s, s.restore("hasty", v1alpha1.RestoreFromSurvivor))
	expect(s, hasty, "Ready", no, "Preparing", "ovn-sb-0")
	s.setReadyMembers("sb", 3)
	s.runJobPod("hasty-build-sb", "", ended("build", 0, newClusterID))
	expect(s, hasty, "Ready", no, "RestoreRefused", "the Southbound database has a quorum")

	s.raft("sb", func(c *rafttest.Cluster) { c.Members[0], c.Members[1].Down = rafttest.Member{}, true })
	restore := submit(s, s.restore("rebuild", v1alpha1.RestoreFromSurvivor))
	equal(t, "warning", w.management.AwaitEvent(t, restore, "CommitsMayBeLost").Note,
		"The rebuild loses any commit that only these members had: ovn-sb-0 (Empty), ovn-sb-1 (Unreachable)")
	s.freeze(central)
	s.raft("sb", func(c *rafttest.Cluster) { c.Members[2].Successor = newClusterID })
	s.runJobPod("rebuild-build-sb", "", ended("build", 0, newClusterID))
	expect(s, restore, "Ready", no, "Preparing", "is suspended")
	testenv.Edit(t, w.management, central, func() { central.Spec.Suspend = false })
	expect(s, restore, "Ready", no, "Switching", "")

	// Deleted, it still resets the clients.
	testenv.Edit(t, w.management, restore, func() { restore.Finalizers = append(restore.Finalizers, "example.test/held") })
	testenv.Must(t, w.management.Client.Delete(t.Context(), restore))
	w.restart(func() {})
	s.found("sb")
	equal(t, "warning", w.management.AwaitEvent(t, restore, "ClientsNotReset").Note, "Restart ovn-controller where it could not be reset: edge/rebuild-b")
	testenv.Eventually(t, "only the test holds the restore", func() error {
		return w.management.Client.Patch(t.Context(), restore, client.RawPatch(types.JSONPatchType, []byte(
			`[{"op": "test", "path": "/metadata/finalizers", "value": ["example.test/held"]}, {"op": "remove", "path": "/metadata/finalizers"}]`)))
	})
	equal(t, "phase", restore.Status.Phase, "Succeeded")
	equal(t, "clients reset", restore.Status.Clients.Reset, 1)
}

func testRestoreSchema(t *testing.T, w *world) {
	s := w.local(t, "restore-schema")
	const bucket = "s3: {bucket: b, endpoint: 'https://a', credentialsSecretRef: {name: s3}}"
	for _, c := range [][]string{
		{"snapshot: " + snapshot + "-safety, databases: [Southbound, Northbound]"},
		{"from: S3, snapshot: latest, " + bucket},
		{bucket, "s3 requires from: S3"},
		{"from: Survivor, snapshot: latest", "takes no snapshot"},
		{"snapshot: ../nb", "spec.snapshot"},
		{"databases: [nb]", "spec.databases[0]"},
	} {
		requireVerdict(t, c[0], s.try(s.resource(restoreKind, "undo", c[0])), c[1:]...)
	}
	requireVerdict(t, "a long name", s.try(s.resource(restoreKind, strings.Repeat("a", 51), "")), "at most 50")
	restore := submit(s, s.restore("undo", v1alpha1.RestoreFromVolume))
	for _, spec := range []string{`"snapshot": "latest"`, `"from": "S3"`, `"databases": ["Southbound"]`, `"centralRef": {"name": "other"}`} {
		err := w.management.Client.Patch(t.Context(), restore, client.RawPatch(types.MergePatchType, []byte(`{"spec": {`+spec+`}}`)))
		requireVerdict(t, spec, err, "only suspend can change")
	}
}
