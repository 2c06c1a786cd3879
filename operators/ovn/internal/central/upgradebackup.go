package central

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/backup"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// annotationOccasion is on the pod template, which cannot change. So the Job of an earlier backup is replaced, and never
// taken for the one that is due.
const annotationOccasion = "switchyard.io/occasion"

func occasion(u *v1alpha1.UpgradeStatus) string {
	text := fmt.Sprintf("%s at %d", u.Image.Reference, u.Since.Unix())
	if u.Backup != nil {
		text += ", after " + u.Backup.Snapshot
	}
	return text
}

func upgradeBackupStub(central *v1alpha1.OVNCentral) *batchv1.Job {
	return &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: central.Namespace, Name: central.Name + "-upgrade-backup"}}
}

// backUpFirst runs the scheduled backup's Job, on the image from before, which is known to work.
func (p *pass) backUpFirst(ctx context.Context, underWay reconcile.Outcome) reconcile.Outcome {
	u := p.record.Upgrade
	uploader, known := p.images.ResolveUploader(p.Object.Spec.Backup.S3)
	if !known || !p.addressesPublished() {
		underWay.Message += ", which cannot start until " + v1alpha1.ConditionBackupReady + " is mended"
		return underWay
	}
	cronJob := specs.BackupCronJob(p.Object, workload.Image(u.Origin.Image), uploader, p.children.Labels())
	job := specs.BackupJob(cronJob, upgradeBackupStub(p.Object).Name)
	metav1.SetMetaDataAnnotation(&job.Spec.Template.ObjectMeta, annotationOccasion, occasion(u))

	result, err := p.runJob(ctx, job, func(report string) bool {
		_, valid := backup.ParseReport(report)
		return valid
	})
	switch {
	case err != nil:
		return upgradeError(err)
	case result.failure != "":
		return reconcile.Blocked(v1alpha1.ReasonUpgradeBackupFailed, fmt.Sprintf(
			"%s: Job %s failed (%s). Set %s to try again, or %s=%s to go on without a backup",
			describe(u), job.Name, result.failure, api.AnnotationReconcileNow, v1alpha1.AnnotationSkipUpgradeBackup, u.Image.Reference))
	default:
		underWay.Message += " of Job " + job.Name
		return underWay
	}
}

// upgradeSnapshot is "" unless the Job of the backup that is due has succeeded.
func (p *pass) upgradeSnapshot(ctx context.Context) (string, error) {
	job := upgradeBackupStub(p.Object)
	err := p.children.Cluster.Live.Get(ctx, client.ObjectKeyFromObject(job), job)
	if err != nil || job.Status.Succeeded == 0 || job.Spec.Template.Annotations[annotationOccasion] != occasion(p.record.Upgrade) {
		return "", client.IgnoreNotFound(err)
	}
	pods, err := p.pods(ctx, client.MatchingLabels{batchv1.ControllerUidLabel: string(job.UID)})
	p.Object.Status.Backup = backup.Account(p.Object.Status.Backup, backup.Run{Job: job.Name}, pods)
	return backup.NewestReport(pods).ListedBy, err
}
