package specs

import (
	"cmp"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// BackupDeadline ends a backup or a restore Job that hangs, which would hold back every later one.
const BackupDeadline = time.Hour

var backupMount = corev1.VolumeMount{Name: "backup", MountPath: "/backup"}

// Backup is a central's backup component.
func Backup(central string) workload.Component { return centralComponent(central, "backup") }

// BackupClaim is the volume of the snapshots.
func BackupClaim(central *v1alpha1.OVNCentral) *corev1.PersistentVolumeClaim {
	component := Backup(central.Name)
	return new(volumeClaim(component, component.Name(), central.Spec.Backup.Storage))
}

// BackupCronJob takes snapshots from the addresses in the central's status. Its Jobs get jobLabels. uploader is needed
// only with spec.backup.s3.
func BackupCronJob(central *v1alpha1.OVNCentral, image, uploader workload.Image, jobLabels map[string]string) *batchv1.CronJob {
	component, spec, jobs := Backup(central.Name), &central.Spec.Backup, backupWorkload(&central.Spec)

	snapshot := container("snapshot", image, "take-snapshots.sh", tlsMount, backupMount)
	snapshot.Resources = workload.ResourcesOr(jobs.Resources, databaseResources())
	snapshot.Env = []corev1.EnvVar{
		env("OVN_NB_DB", Northbound(central).pinnedAddress()),
		env("OVN_SB_DB", Southbound(central).pinnedAddress()),
		envNumber("RETENTION_DAYS", spec.EffectiveRetentionDays()),
	}

	template := pod(component, centralScripts(central.Name), tlsVolume(ClientSecretName(central.Name)), claimVolume(backupMount, component.Name()))
	template.Spec.RestartPolicy = corev1.RestartPolicyNever
	template.Spec.Containers = []corev1.Container{snapshot}
	workload.Place(&template.Spec, &jobs)
	if spec.S3 != nil {
		template.Spec.InitContainers = template.Spec.Containers
		template.Spec.Containers = []corev1.Container{s3Container("upload", uploader, spec.S3, readOnly(backupMount), snapshot.Resources, UploadCommand)}
		template.Spec.Volumes = append(template.Spec.Volumes, credentialsVolume(spec.S3))
	}

	return &batchv1.CronJob{ObjectMeta: component.Meta(), Spec: batchv1.CronJobSpec{
		Schedule:                   spec.EffectiveSchedule(),
		Suspend:                    new(spec.Suspend),
		ConcurrencyPolicy:          batchv1.ForbidConcurrent,
		SuccessfulJobsHistoryLimit: new(int32(3)),
		FailedJobsHistoryLimit:     new(int32(3)),
		JobTemplate: batchv1.JobTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: labels.Merge(component.Labels(), jobLabels)},
			Spec: batchv1.JobSpec{
				Template: template, BackoffLimit: new(int32(1)), ActiveDeadlineSeconds: new(int64(BackupDeadline.Seconds())),
			},
		},
	}}
}

// BackupJob is one run, outside the schedule.
func BackupJob(cronJob *batchv1.CronJob, name string) *batchv1.Job {
	template := cronJob.Spec.JobTemplate.DeepCopy()
	return &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: template.Labels}, Spec: template.Spec}
}

// backupWorkload takes from northd what spec.jobs leaves out. An empty selector or list is not left out.
func backupWorkload(spec *v1alpha1.OVNCentralSpec) api.Workload {
	jobs, northd := ptr.Deref(spec.Jobs, v1alpha1.CentralJobsSpec{}), spec.Northd.Deployment
	if jobs.NodeSelector == nil {
		jobs.NodeSelector = northd.NodeSelector
	}
	if jobs.Tolerations == nil {
		jobs.Tolerations = northd.Tolerations
	}
	jobs.Affinity = cmp.Or(jobs.Affinity, northd.Affinity)
	return api.Workload{
		Resources: jobs.Resources, PriorityClassName: cmp.Or(jobs.PriorityClassName, northd.PriorityClassName), Placement: jobs.Placement,
	}
}
