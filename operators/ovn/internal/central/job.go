package central

import (
	"cmp"
	"context"
	"errors"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/rollout"
)

// jobResult is what a Job has come to. While it runs, it has neither a report nor a failure.
type jobResult struct {
	report, failure string
	pods            []corev1.Pod
}

// runJob is for a Job that reports in its termination message, and does no harm when it runs again. So one that is of no
// use is replaced, and a failed one on request.
func (p *pass) runJob(ctx context.Context, job *batchv1.Job, isReport func(string) bool) (jobResult, error) {
	switch err := p.children.Apply(ctx, job); {
	case apierrors.IsInvalid(err):
		// A Job's template cannot follow a changed spec.
		return jobResult{}, errors.Join(err, p.children.Delete(ctx, job))
	case err != nil:
		return jobResult{}, err
	}
	failure := rollout.JobFailure(job)
	pods, err := p.pods(ctx, client.MatchingLabels{batchv1.ControllerUidLabel: string(job.UID)})
	if err != nil {
		return jobResult{}, err
	}

	result := jobResult{report: reportOf(pods, isReport), pods: pods}
	switch {
	case result.report != "":
	case failure != nil && !p.Requested():
		result.failure = cmp.Or(rollout.Failure(pods), failure.Message, "its pods are gone")
	case failure != nil, job.Status.Succeeded > 0:
		err = p.children.Delete(ctx, job)
	}
	return result, err
}

func reportOf(pods []corev1.Pod, isReport func(string) bool) string {
	for _, pod := range pods {
		for _, container := range pod.Status.ContainerStatuses {
			if end := container.State.Terminated; end != nil && end.ExitCode == 0 && isReport(strings.TrimSpace(end.Message)) {
				return strings.TrimSpace(end.Message)
			}
		}
	}
	return ""
}
