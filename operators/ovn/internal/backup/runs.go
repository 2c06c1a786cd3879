// Package backup judges a central's backup Jobs. It reads no cluster.
package backup

import (
	"cmp"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// Run is a Job that has ended.
type Run struct {
	Job    string
	UID    types.UID
	Failed bool
	Ended  time.Time
	Took   time.Duration
}

// Runs lists the ended Jobs that the CronJob controls, in the order of their ends.
func Runs(cronJob *batchv1.CronJob, jobs []batchv1.Job) []Run {
	var runs []Run
	for _, job := range jobs {
		end := endOf(&job)
		if end == nil || !metav1.IsControlledBy(&job, cronJob) {
			continue
		}
		started := cmp.Or(job.Status.StartTime, &job.CreationTimestamp)
		runs = append(runs, Run{
			Job: job.Name, UID: job.UID, Failed: end.Type != batchv1.JobComplete,
			Ended: end.LastTransitionTime.Time, Took: max(0, end.LastTransitionTime.Sub(started.Time)),
		})
	}
	slices.SortFunc(runs, func(a, b Run) int { return cmp.Or(a.Ended.Compare(b.Ended), cmp.Compare(a.Job, b.Job)) })
	return runs
}

func endOf(job *batchv1.Job) *batchv1.JobCondition {
	for i, c := range job.Status.Conditions {
		if c.Type == batchv1.JobComplete && c.Status == corev1.ConditionTrue {
			return &job.Status.Conditions[i]
		}
	}
	return rollout.JobFailure(job)
}

// Tally returns the status that accounts for the runs, and those of them that the given one had not counted.
func Tally(status v1alpha1.BackupStatus, runs []Run) (next v1alpha1.BackupStatus, fresh []Run) {
	next = status
	next.CountedJobs = nil
	for _, run := range runs {
		next.CountedJobs = append(next.CountedJobs, run.UID)
		if !slices.Contains(status.CountedJobs, run.UID) {
			fresh = append(fresh, run)
		}
		if !run.Failed && (next.LastSuccessTime == nil || run.Ended.After(next.LastSuccessTime.Time)) {
			next.LastSuccessTime = new(metav1.NewTime(run.Ended))
		}
	}
	return next, fresh
}

// LastFailure names the newest run's Job if it failed, and is "" otherwise.
func LastFailure(runs []Run) string {
	if len(runs) == 0 || !runs[len(runs)-1].Failed {
		return ""
	}
	return runs[len(runs)-1].Job
}
