package central

import (
	"cmp"
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/backup"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
	"github.com/switchyard-operators/switchyard/operators/ovn/metrics"
)

func syncBackup(ctx context.Context, p *pass) reconcile.Outcome {
	if !p.addressesPublished() {
		return waitForAddresses()
	}
	uploader, known := p.images.ResolveUploader(p.Object.Spec.Backup.S3)
	if !known {
		return reconcile.Blocked(v1alpha1.ReasonBackupError,
			"spec.backup.s3 needs an uploader: set spec.backup.s3.image, or the manager's --default-uploader-image")
	}
	// A claim that refuses a new size still takes snapshots.
	claim := p.syncBackupClaim(ctx)
	if !claim.OK && claim.Reason != v1alpha1.ReasonBackupPVCInvalid {
		return claim
	}
	cronJob := specs.BackupCronJob(p.Object, p.image, uploader, p.children.Labels())
	if err := p.children.Apply(ctx, cronJob); err != nil {
		return backupError(err)
	}
	var jobs batchv1.JobList
	if err := p.children.List(ctx, &jobs); err != nil {
		return backupError(fmt.Errorf("listing backup Jobs: %w", err))
	}
	runs := backup.Runs(cronJob, jobs.Items)
	err := p.count(ctx, runs)
	if err == nil {
		err = p.runRequested(ctx, cronJob, jobs.Items)
	}
	switch {
	case apierrors.IsConflict(err):
		return reconcile.Postpone(nextPass)
	case err != nil:
		return backupError(err)
	case !claim.OK:
		return claim
	default:
		return judgeBackups(&p.Object.Spec.Backup, backup.LastFailure(runs))
	}
}

// count stores that a run is counted before it counts it, so that neither a repeated pass nor a restart does so again.
func (p *pass) count(ctx context.Context, runs []backup.Run) error {
	central, before := client.ObjectKeyFromObject(p.Object), p.Object.Status.Backup
	metrics.ExpectBackups(central)
	var fresh []backup.Run
	if p.Object.Status.Backup, fresh = backup.Tally(before, runs); len(fresh) == 0 {
		return nil
	}
	for _, run := range fresh {
		if err := p.readReport(ctx, run); err != nil {
			p.Object.Status.Backup = before
			return err
		}
	}
	if request := p.Object.Status.Backup.Request; request.Phase == v1alpha1.BackupSucceeded && request != before.Request {
		p.Event(corev1.EventTypeNormal, v1alpha1.EventBackupTaken, fmt.Sprintf("Job %s has taken snapshot %s", request.Job, request.Snapshot))
	}
	for _, run := range fresh {
		if run.Failed {
			p.Event(corev1.EventTypeWarning, v1alpha1.ReasonBackupJobFailed, fmt.Sprintf("Backup Job %s failed; inspect its pod logs", run.Job))
		}
	}
	if err := p.Checkpoint(ctx); err != nil {
		p.Object.Status.Backup = before
		return err
	}
	for _, run := range fresh {
		metrics.CountBackup(central, run.Failed, run.Took)
	}
	return nil
}

func (p *pass) readReport(ctx context.Context, run backup.Run) error {
	pods, err := p.pods(ctx, client.MatchingLabels{batchv1.ControllerUidLabel: string(run.UID)})
	if err == nil {
		p.Object.Status.Backup = backup.Account(p.Object.Status.Backup, run, pods)
	}
	return err
}

// runRequested gives its Job to the CronJob, so that it is counted and pruned like any other run.
func (p *pass) runRequested(ctx context.Context, cronJob *batchv1.CronJob, jobs []batchv1.Job) error {
	status := &p.Object.Status.Backup
	if before, next := status.Request, backup.NextRequest(p.Object, cronJob.Name); next != before {
		status.Request = next
		if err := p.Checkpoint(ctx); err != nil {
			status.Request = before
			return err
		}
	}
	if status.Request.Phase != v1alpha1.BackupRunning || named(jobs, status.Request.Job) != nil {
		return nil
	}
	job := specs.BackupJob(cronJob, status.Request.Job)
	job.Namespace = cronJob.Namespace
	job.OwnerReferences = []metav1.OwnerReference{{
		APIVersion: batchv1.SchemeGroupVersion.String(), Kind: "CronJob", Name: cronJob.Name, UID: cronJob.UID, Controller: new(true),
	}}
	if err := p.children.Cluster.Client.Create(ctx, job); client.IgnoreAlreadyExists(err) != nil {
		return fmt.Errorf("creating Job %s: %w", job.Name, err)
	}
	return nil
}

// dateBackups needs only the resource, so backups go stale in the metrics also while no pass gets as far as their step.
// The runs of a suspended central go on, but are not seen.
func dateBackups(central *v1alpha1.OVNCentral) {
	succeeded := central.Status.Backup.LastSuccessTime
	var staleAt *metav1.Time
	schedule, err := backup.ParseSchedule(central.Spec.Backup.EffectiveSchedule())
	if err == nil && !central.Spec.Backup.Suspend && !central.Suspended() {
		staleAt = new(metav1.NewTime(backup.StaleAt(schedule, cmp.Or(succeeded, &central.CreationTimestamp).Time)))
	}
	metrics.DateBackups(client.ObjectKeyFromObject(central), succeeded, staleAt)
}

// judgeBackups puts suspension before a failure, since no later run would ever clear that.
func judgeBackups(spec *v1alpha1.BackupSpec, failedJob string) reconcile.Outcome {
	plan := fmt.Sprintf("run on the schedule %q and are kept for %d days", spec.EffectiveSchedule(), spec.EffectiveRetentionDays())
	switch {
	case spec.Suspend:
		message := "Backups are suspended; once resumed they " + plan
		if failedJob != "" {
			message += fmt.Sprintf("; the last run, Job %s, failed", failedJob)
		}
		return reconcile.Done(v1alpha1.ReasonBackupSuspended, message)
	case failedJob != "":
		return reconcile.Blocked(v1alpha1.ReasonBackupJobFailed, fmt.Sprintf(
			"Backup Job %s failed; the snapshots are no longer current and a restore would lose everything written since the last successful run", failedJob))
	default:
		return reconcile.Done(v1alpha1.ReasonBackupScheduled, "Backups "+plan)
	}
}

func backupError(err error) reconcile.Outcome {
	return reconcile.Failed(v1alpha1.ReasonBackupError, err)
}
