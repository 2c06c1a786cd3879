package restore

import (
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestJobPastItsDeadlineFailsThoughItsPodNeverStops(t *testing.T) {
	onDeadNode := corev1.Pod{ObjectMeta: metav1.ObjectMeta{DeletionTimestamp: new(metav1.Unix(1, 0))}}
	for _, end := range []batchv1.JobConditionType{batchv1.JobFailureTarget, batchv1.JobFailed} {
		job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Name: "build"}, Status: batchv1.JobStatus{
			Conditions: []batchv1.JobCondition{{Type: end, Status: corev1.ConditionTrue, Message: "past its deadline"}},
		}}
		if got := progressOf(job, []corev1.Pod{onDeadNode}).failure; got != "Job build failed: past its deadline" {
			t.Errorf("with %s, the failure is %q", end, got)
		}
	}
}
