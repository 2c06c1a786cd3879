package restore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// progress is how far a Job's one pod has come.
type progress struct {
	// reports holds the termination message of each container that has succeeded.
	reports map[string]string
	// failure says why the Job will come no further, and failedIn in which container, if that is known.
	failure, failedIn string
	// servingAt is the pod's IP while it is ready.
	servingAt string
}

func progressOf(job *batchv1.Job, pods []corev1.Pod) progress {
	found := progress{reports: map[string]string{}, failure: rollout.Failure(pods)}
	for _, pod := range pods {
		for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			if end := container.State.Terminated; end != nil && end.ExitCode == 0 {
				found.reports[container.Name] = strings.TrimSpace(end.Message)
			} else if end != nil {
				found.failedIn = container.Name
			}
		}
		if rollout.PodReady(&pod) && pod.DeletionTimestamp.IsZero() {
			found.servingAt = pod.Status.PodIP
		}
	}
	if failed := rollout.JobFailure(job); failed != nil {
		found.failure = cmp.Or(found.failure, fmt.Sprintf("Job %s failed: %s", job.Name, failed.Message))
	} else if len(pods) == 0 && slices.ContainsFunc(job.Status.Conditions, isComplete) {
		found.failure = fmt.Sprintf("the pod of Job %s is gone", job.Name)
	}
	return found
}

func isComplete(c batchv1.JobCondition) bool {
	return c.Type == batchv1.JobComplete && c.Status == corev1.ConditionTrue
}

// jobs reads live: one that the cache lacks would be taken for deleted.
func (p *pass) jobs(ctx context.Context) ([]batchv1.Job, error) {
	var list batchv1.JobList
	if err := p.children.Cluster.Live.List(ctx, &list, client.InNamespace(p.Object.Namespace), client.MatchingLabels(p.children.Labels())); err != nil {
		return nil, fmt.Errorf("listing Jobs: %w", err)
	}
	return list.Items, nil
}

// follow never changes a Job that exists, though the central that it was made from may have changed.
func (p *pass) follow(ctx context.Context, job *batchv1.Job, create bool) (progress, error) {
	jobs, err := p.jobs(ctx)
	i := slices.IndexFunc(jobs, func(stored batchv1.Job) bool { return stored.Name == job.Name })
	switch {
	case err != nil:
		return progress{}, err
	case i < 0 && create:
		return progress{}, p.children.Apply(ctx, job)
	case i < 0:
		return progress{failure: fmt.Sprintf("Job %s was deleted", job.Name)}, nil
	}
	pods, err := p.pods(ctx, map[string]string{batchv1.ControllerUidLabel: string(jobs[i].UID)})
	return progressOf(&jobs[i], pods), err
}

func (p *pass) pods(ctx context.Context, labels client.MatchingLabels) ([]corev1.Pod, error) {
	var list corev1.PodList
	if err := p.children.Cluster.Live.List(ctx, &list, client.InNamespace(p.Object.Namespace), labels); err != nil {
		return nil, fmt.Errorf("listing pods: %w", err)
	}
	return list.Items, nil
}

// releaseVolumes deletes the Jobs that have done their part, since even an ended pod keeps its claim from being deleted.
func (p *pass) releaseVolumes(ctx context.Context) error {
	var jobs batchv1.JobList
	err := p.children.List(ctx, &jobs)
	for _, job := range jobs.Items {
		if job.Status.Succeeded > 0 || job.Name == specs.RestoreSource(p.Object.Name).Name() && ptr.Deref(job.Status.Ready, 0) > 0 {
			err = errors.Join(err, p.children.Delete(ctx, &job))
		}
	}
	return err
}

// removeJobs is OK once none is left.
func (p *pass) removeJobs(ctx context.Context) (outcome reconcile.Outcome) {
	if p.children, outcome = p.keeper.Open(ctx, p.Pass); p.children == nil {
		return outcome
	}
	jobs, err := p.jobs(ctx)
	for _, job := range jobs {
		err = errors.Join(err, p.children.Delete(ctx, &job))
	}
	switch {
	case err != nil:
		return p.retry(err)
	case len(jobs) > 0:
		return p.wait("Waiting for the Jobs of the last try to go")
	default:
		return outcome
	}
}
