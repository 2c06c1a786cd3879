package backup

import (
	"fmt"
	"slices"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"pgregory.net/rapid"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

var cronJob = &batchv1.CronJob{ObjectMeta: metav1.ObjectMeta{UID: "cron"}}

func job(name string, owner types.UID, state batchv1.JobConditionType, at int64) batchv1.Job {
	return batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{
			Name: name, UID: types.UID(name), CreationTimestamp: metav1.Unix(at-5, 0),
			OwnerReferences: []metav1.OwnerReference{{UID: owner, Controller: new(true)}},
		},
		Status: batchv1.JobStatus{Conditions: []batchv1.JobCondition{{Type: state, Status: corev1.ConditionTrue, LastTransitionTime: metav1.Unix(at, 0)}}},
	}
}

func TestRunsAreTheCronJobsEndedJobs(t *testing.T) {
	runs := Runs(cronJob, []batchv1.Job{
		job("a", "cron", batchv1.JobFailed, 20),
		job("b", "cron", batchv1.JobComplete, 10),
		job("foreign", "other", batchv1.JobComplete, 30),
		job("on a dead node", "cron", batchv1.JobFailureTarget, 15),
		job("stopping", "cron", batchv1.JobSuccessCriteriaMet, 40),
	})
	want := []Run{
		{Job: "b", UID: "b", Ended: time.Unix(10, 0), Took: 5 * time.Second},
		{Job: "on a dead node", UID: "on a dead node", Failed: true, Ended: time.Unix(15, 0), Took: 5 * time.Second},
		{Job: "a", UID: "a", Failed: true, Ended: time.Unix(20, 0), Took: 5 * time.Second},
	}
	if !slices.Equal(runs, want) || LastFailure(runs) != "a" || LastFailure(runs[:1]) != "" || LastFailure(nil) != "" {
		t.Errorf("the runs are %+v, and the last failure is %q", runs, LastFailure(runs))
	}
}

func TestEachJobIsCountedOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var jobs []batchv1.Job
		var status v1alpha1.BackupStatus
		counts, made := map[string]int{}, 0
		t.Repeat(map[string]func(*rapid.T){
			"a Job ends": func(t *rapid.T) {
				made++
				end := rapid.SampledFrom([]batchv1.JobConditionType{batchv1.JobComplete, batchv1.JobFailed}).Draw(t, "end")
				jobs = append(jobs, job(fmt.Sprint(made), "cron", end, rapid.Int64Range(10, 14).Draw(t, "time")))
			},
			"a Job is pruned": func(t *rapid.T) {
				if len(jobs) > 0 {
					i := rapid.IntRange(0, len(jobs)-1).Draw(t, "index")
					jobs = slices.Delete(jobs, i, i+1)
				}
			},
			"a pass runs": func(t *rapid.T) {
				next, fresh := Tally(status, Runs(cronJob, jobs))
				for _, run := range fresh {
					counts[run.Job]++
				}
				for _, job := range jobs {
					if counts[job.Name] != 1 {
						t.Fatalf("Job %s was counted %d times", job.Name, counts[job.Name])
					}
				}
				if len(next.CountedJobs) != len(jobs) || status.LastSuccessTime != nil && next.LastSuccessTime.Time.Before(status.LastSuccessTime.Time) {
					t.Fatalf("with %d Jobs, %+v became %+v", len(jobs), status, next)
				}
				status = next
			},
		})
	})
}
