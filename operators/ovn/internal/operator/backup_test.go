package operator

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/metrics"
)

// endBackup makes the CronJob's run of a day, which took a minute.
func (s *site) endBackup(day int, end batchv1.JobConditionType) *batchv1.Job {
	s.t.Helper()
	cronJob := await[*batchv1.CronJob](s, "ovn-backup")
	job := &batchv1.Job{ObjectMeta: s.named(fmt.Sprintf("ovn-backup-%d", day)), Spec: cronJob.Spec.JobTemplate.Spec}
	job.Labels = cronJob.Spec.JobTemplate.Labels
	job.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(cronJob, batchv1.SchemeGroupVersion.WithKind("CronJob"))}
	testenv.Must(s.t, s.cluster.Client.Create(s.t.Context(), job))
	s.endBackupJob(job, day, end)
	return job
}

func (s *site) endBackupJob(job *batchv1.Job, day int, end batchv1.JobConditionType) {
	s.t.Helper()
	setStatus(s, job, func() {
		job.Status.StartTime = new(metav1.Date(2026, time.September, day, 2, 0, 0, 0, time.UTC))
		ended, first := metav1.NewTime(job.Status.StartTime.Add(time.Minute)), batchv1.JobFailureTarget
		if end == batchv1.JobComplete {
			job.Status.CompletionTime, first = &ended, batchv1.JobSuccessCriteriaMet
		}
		for _, kind := range []batchv1.JobConditionType{first, end} {
			job.Status.Conditions = append(job.Status.Conditions, batchv1.JobCondition{Type: kind, Status: corev1.ConditionTrue, LastTransitionTime: ended})
		}
	})
}

// backupSeries maps each result to its count, and "seconds" to the sum of all durations.
func (s *site) backupSeries() map[string]float64 {
	s.t.Helper()
	families, err := ctrlmetrics.Registry.Gather()
	testenv.Must(s.t, err)
	series := map[string]float64{}
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			labels := map[string]string{}
			for _, label := range metric.GetLabel() {
				labels[label.GetName()] = label.GetValue()
			}
			switch {
			case labels["namespace"] != s.namespace || labels["ovncentral"] != "ovn":
			case family.GetName() == metrics.BackupTotal:
				series[labels["result"]] = metric.GetCounter().GetValue()
			case family.GetName() == metrics.BackupDuration:
				series["seconds"] = metric.GetHistogram().GetSampleSum()
			}
		}
	}
	return series
}

func testBackupRuns(t *testing.T, w *world) {
	s := w.remote(t, "backups")
	central := s.readyCentral(s.central())
	expect(s, central, "BackupReady", yes, "BackupScheduled", `"0 2 * * *" and are kept for 14 days`)
	equal(t, "stored late defaults", central.Spec.Backup, v1alpha1.BackupSpec{Storage: v1alpha1.StorageSpec{Size: "1Gi"}})
	equal(t, "series", s.backupSeries(), map[string]float64{"succeeded": 0, "failed": 0, "seconds": 0})

	first := s.endBackup(1, batchv1.JobComplete)
	s.endBackup(2, batchv1.JobFailed)
	expect(s, central, "BackupReady", no, "BackupJobFailed", "Backup Job ovn-backup-2 failed; the snapshots are no longer current")
	equal(t, "event", w.management.AwaitEvent(t, central, "BackupJobFailed").Type, corev1.EventTypeWarning)
	testenv.Edit(t, w.management, central, func() { central.Spec.Backup.Suspend = true })
	expect(s, central, "BackupReady", yes, "BackupSuspended", "Job ovn-backup-2, failed")
	equal(t, "suspended", *await[*batchv1.CronJob](s, "ovn-backup").Spec.Suspend, true)
	testenv.Edit(t, w.management, central, func() { central.Spec.Backup.Suspend = false })

	w.restart(func() {
		s.endBackup(3, batchv1.JobComplete)
		s.endBackup(4, batchv1.JobComplete)
	})
	expect(s, central, "BackupReady", yes, "BackupScheduled", "")
	remove(s, w.target, first)
	testenv.Eventually(t, "the pruned Job is forgotten", func() error {
		if err := testenv.Refresh(t, w.management, central); err != nil || len(central.Status.Backup.CountedJobs) == 3 {
			return err
		}
		return fmt.Errorf("the status is %+v", central.Status.Backup)
	})
	requireQuiet(s, central)
	equal(t, "series", s.backupSeries(), map[string]float64{"succeeded": 3, "failed": 1, "seconds": 240})
	equal(t, "last success", central.Status.Backup.LastSuccessTime.UTC().Format(time.RFC3339), "2026-09-04T02:01:00Z")
	own := map[string]string{"namespace": s.namespace, "ovncentral": "ovn"}
	testenv.AwaitGauges(t, metrics.BackupLastSuccess, own, float64(central.Status.Backup.LastSuccessTime.Unix()))
	testenv.AwaitGauges(t, metrics.BackupStale, own, float64(time.Date(2026, time.September, 6, 2, 0, 0, 0, time.UTC).Unix()))
	testenv.Edit(t, w.management, central, func() { central.Spec.Backup.Suspend = true })
	testenv.AwaitGauges(t, metrics.BackupStale, own)

	remove(s, w.management, central)
	testenv.AwaitGauges(t, metrics.BackupLastSuccess, own)
	testenv.Eventually(t, "the series are gone", func() error {
		if series := s.backupSeries(); len(series) > 0 {
			return fmt.Errorf("they are %v", series)
		}
		return nil
	})
}

func testBackupRequests(t *testing.T, w *world) {
	p := &proxy{}
	s := w.behind(t, p, "backup-now")
	central := s.central()
	central.Spec.Backup.Suspend = true
	s.readyCentral(central)
	ask := func(value string) {
		testenv.Edit(t, w.management, central, func() { metav1.SetMetaDataAnnotation(&central.ObjectMeta, v1alpha1.AnnotationBackupNow, value) })
	}
	answer := func(value string, phase v1alpha1.BackupPhase) v1alpha1.BackupRequest {
		testenv.Eventually(t, "the request is answered", func() error {
			err := testenv.Refresh(t, w.management, central)
			if request := central.Status.Backup.Request; err == nil && (request.Value != value || request.Phase != phase) {
				return fmt.Errorf("it is %+v", request)
			}
			return err
		})
		return central.Status.Backup.Request
	}
	end := func(job *batchv1.Job, day int, how batchv1.JobConditionType, pod corev1.PodStatus) {
		s.putPod(string(job.UID), job.Spec.Template.Labels, pod)
		s.endBackupJob(job, day, how)
	}

	mend := p.refuse("POST .*/jobs", http.StatusForbidden)
	ask("first")
	expect(s, central, "BackupReady", no, "BackupError", "creating Job ovn-backup-")
	recorded := answer("first", v1alpha1.BackupRunning).Job
	w.restart(mend)
	first := await[*batchv1.Job](s, recorded)
	ask("second")
	requireQuiet(s, central)
	equal(t, "the Job while another is asked for", answer("first", v1alpha1.BackupRunning).Job, recorded)

	end(first, 1, batchv1.JobComplete, corev1.PodStatus{ContainerStatuses: ended("snapshot", 0, "wrote 20260901T020000Z of 1\n20260901T020000Z 10 20\n")})
	equal(t, "event", w.management.AwaitEvent(t, central, "BackupTaken").Note, "Job "+recorded+" has taken snapshot 20260901T020000Z")
	second := await[*batchv1.Job](s, answer("second", v1alpha1.BackupRunning).Job)
	equal(t, "snapshots", central.Status.Backup.Volume.Snapshots, []v1alpha1.Snapshot{{Name: "20260901T020000Z", NorthboundBytes: 10, SouthboundBytes: 20}})

	end(second, 2, batchv1.JobFailed, corev1.PodStatus{ContainerStatuses: ended("snapshot", 1, "No space left on device")})
	equal(t, "failure", strings.HasSuffix(answer("second", v1alpha1.BackupFailed).Message, "failed: No space left on device"), true)
	equal(t, "snapshots after a failure", central.Status.Backup.Volume.Total, 1)
	remove(s, w.target, second)
	requireQuiet(s, central)
	equal(t, "the answered request runs again", slices.Contains(s.names(), "Job "+second.Name), false)
	equal(t, "series", s.backupSeries(), map[string]float64{"succeeded": 1, "failed": 1, "seconds": 120})

	ask("first")
	equal(t, "a value that comes back has its old Job", answer("first", v1alpha1.BackupRunning).Job == recorded, false)
}

func testBackupChildren(t *testing.T, w *world) {
	s := w.remote(t, "backup-children")
	class := &storagev1.StorageClass{ObjectMeta: metav1.ObjectMeta{Name: "growing"}, Provisioner: "example.test/any", AllowVolumeExpansion: new(true)}
	testenv.Must(t, w.target.Client.Create(t.Context(), class))
	central := s.central()
	central.Spec.Backup.Storage = v1alpha1.StorageSpec{Size: "2Gi", StorageClassName: &class.Name}
	s.readyCentral(central)
	change := func(change func()) { testenv.Edit(t, w.management, central, change) }

	claim := await[*corev1.PersistentVolumeClaim](s, "ovn-backup")
	setStatus(s, claim, func() { claim.Status.Phase, claim.Status.Capacity = corev1.ClaimBound, claim.Spec.Resources.Requests })
	change(func() { central.Spec.Backup.Storage.Size, central.Spec.Backup.Schedule = "1Gi", "@hourly" })
	expect(s, central, "BackupReady", no, "BackupPVCInvalid", "The API server rejected PersistentVolumeClaim ovn-backup")
	equal(t, "schedule", await[*batchv1.CronJob](s, "ovn-backup").Spec.Schedule, "@hourly")
	change(func() { central.Spec.Backup.Storage.Size = "3Gi" })
	expect(s, central, "BackupReady", yes, "BackupScheduled", "")
	equal(t, "size", await[*corev1.PersistentVolumeClaim](s, claim.Name).Spec.Resources.Requests.Storage().String(), "3Gi")

	change(func() {
		central.Spec.Backup.S3 = &v1alpha1.S3Spec{Bucket: "ovn", Endpoint: "https://s3.example.test", CredentialsSecretRef: v1alpha1.SecretRef{Name: "s3"}}
	})
	expect(s, central, "BackupReady", no, "BackupError", "--default-uploader-image")
	change(func() { central.Spec.Backup.S3.Image = &api.Image{Repository: "example.test/uploader", Tag: "1"} })
	expect(s, central, "BackupReady", yes, "BackupScheduled", "")
	pod := func() corev1.PodSpec {
		return await[*batchv1.CronJob](s, "ovn-backup").Spec.JobTemplate.Spec.Template.Spec
	}
	equal(t, "uploader", pod().Containers[0].Image, "example.test/uploader:1")
	requireQuiet(s, central)
	change(func() { central.Spec.Backup.S3 = nil })
	expect(s, central, "BackupReady", yes, "BackupScheduled", "")
	equal(t, "containers", len(pod().InitContainers)+len(pod().Containers), 1)

	testenv.Must(t, w.target.Client.Delete(t.Context(), claim))
	expect(s, central, "BackupReady", no, "BackupError", "ovn-backup is being deleted")
	testenv.Edit(t, w.target, claim, func() { claim.Finalizers = nil })
	await(s, claim.Name, func(c *corev1.PersistentVolumeClaim) bool { return c.UID != claim.UID })
	testenv.Edit(t, w.target, claim, func() { claim.Labels = nil })
	expect(s, central, "BackupReady", no, "BackupError", "refusing to overwrite PersistentVolumeClaim backup-children/ovn-backup")
}

func testDeletionPolicy(t *testing.T, w *world) {
	for _, s := range []*site{w.remote(t, "deletion"), w.local(t, "deletion")} {
		central := s.central()
		central.Spec.DeletionPolicy = v1alpha1.DeletionPolicyDelete
		s.readyCentral(central)
		original := await[*corev1.PersistentVolumeClaim](s, "ovn-backup")
		equal(t, "the backup claim's owners", original.OwnerReferences, nil)
		copied := &corev1.PersistentVolumeClaim{ObjectMeta: s.named("ovn-backup-copy"), Spec: original.Spec}
		copied.Labels = original.Labels
		testenv.Must(t, s.cluster.Client.Create(t.Context(), copied))

		testenv.Must(t, w.management.Client.Delete(t.Context(), central))
		expect(s, central, "Reconciling", yes, "SweepingRemoteChildren", "Waiting for the claims")
		for _, found := range s.names() {
			if name, isClaim := strings.CutPrefix(found, "PersistentVolumeClaim "); isClaim && name != copied.Name {
				claim := await(s, name, func(c *corev1.PersistentVolumeClaim) bool { return !c.DeletionTimestamp.IsZero() })
				testenv.Edit(t, s.cluster, claim, func() { claim.Finalizers = nil })
			}
		}
		testenv.AwaitGone(t, w.management, central)
		equal(t, "what is left", s.names(), []string{"PersistentVolumeClaim " + copied.Name})
		equal(t, "the copy is deleted", await[*corev1.PersistentVolumeClaim](s, copied.Name).DeletionTimestamp, nil)
	}
}

func testNamesakeKeepsItsClaims(t *testing.T, w *world) {
	s := w.remote(t, "namesake")
	central := s.central()
	central.Spec.DeletionPolicy = v1alpha1.DeletionPolicyDelete
	s.readyCentral(central)
	members := await[*appsv1.StatefulSet](s, "ovn-sb")
	testenv.Edit(t, w.target, members, func() { members.Labels[child.LabelManagementCluster] = "another" })
	expect(s, central, "SouthboundReady", no, "StatefulSetError", "refusing to overwrite StatefulSet namesake/ovn-sb")

	remove(s, w.management, central)
	equal(t, "the StatefulSet stays", slices.Contains(s.names(), "StatefulSet ovn-sb"), true)
	equal(t, "its claim is deleted", await[*corev1.PersistentVolumeClaim](s, "db-ovn-sb-0").DeletionTimestamp, nil)
}
