package chassis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// stopInterval paces the wait for a pod to stop, of which no watch tells. A node that is being handed over forwards
// nothing in the meantime.
const stopInterval = time.Second

func maintain(ctx context.Context, p *pass) reconcile.Outcome {
	f, err := p.observeFleet(ctx)
	if err != nil {
		return reconcile.Failed(v1alpha1.ReasonMaintenanceError, err)
	}
	plan := nodes.Maintain(f.Fleet)
	jobsErr := p.runJobs(ctx, f, plan)

	if len(plan.Members) < len(p.members) {
		// An entry that outlived its record would bring the node back.
		if err := p.children.Apply(ctx, specs.NodesConfigMap(p.Object.Name, p.census.Shared, plan.Members)); err != nil {
			return reconcile.Failed(v1alpha1.ReasonMaintenanceError, errors.Join(jobsErr, fmt.Errorf("dropping deregistered nodes: %w", err)))
		}
	}
	p.Object.Status.Nodes = nodes.Roster{Members: plan.Members}.Records()
	p.announceFinished(plan.Finished)
	failures := p.explainFailures(ctx, f, plan)

	outcome := judgePlan(plan, p.central.Name)
	if f.stopping {
		outcome = outcome.RequeueAfter(stopInterval)
	}
	switch {
	case jobsErr != nil:
		return reconcile.Failed(v1alpha1.ReasonMaintenanceError, jobsErr)
	case len(failures) > 0:
		return reconcile.Blocked(v1alpha1.ReasonMaintenanceJobFailed, fmt.Sprintf("%s. To try again, delete the Job or set %s",
			listed(failures, ". "), api.AnnotationReconcileNow)).RequeueAfter(outcome.After)
	default:
		return outcome
	}
}

// runJobs attempts all of the plan, so that one node's error holds up no other.
func (p *pass) runJobs(ctx context.Context, f *fleet, plan nodes.Plan) error {
	var errs error
	for _, work := range plan.Remove {
		job := f.stored[work]
		err := p.children.Cluster.Client.Delete(ctx, job, client.Preconditions{UID: &job.UID}, client.PropagationPolicy(metav1.DeletePropagationBackground))
		if client.IgnoreNotFound(err) != nil {
			errs = errors.Join(errs, fmt.Errorf("deleting Job %s: %w", job.Name, err))
		}
	}
	for _, work := range plan.Start {
		if err := p.children.Apply(ctx, f.build(work)); err != nil {
			errs = errors.Join(errs, fmt.Errorf("running the %s Job for node %s: %w", work.Task, work.Node, err))
		}
	}
	return errs
}

func (p *pass) announceFinished(finished []nodes.Work) {
	for _, work := range finished {
		switch work.Task {
		case nodes.Evacuate:
			p.Event(corev1.EventTypeNormal, v1alpha1.EventGatewayEvacuated, fmt.Sprintf("Node %s no longer hosts any gateway port", work.Node))
		case nodes.Deregister:
			p.Event(corev1.EventTypeNormal, v1alpha1.EventChassisDeleted, fmt.Sprintf("The Chassis row of node %s is deleted", work.Node))
		}
	}
}

// explainFailures says what each failed Job said last, and sends an event for those that are new.
func (p *pass) explainFailures(ctx context.Context, f *fleet, plan nodes.Plan) []string {
	var failures []string
	for i, work := range plan.Failed {
		job, isNew := f.stored[work], slices.Contains(plan.NewlyFailed, work)
		failure := fmt.Sprintf("The %s Job %s for node %s failed; inspect its pod logs", work.Task, job.Name, work.Node)
		if i < maxListed {
			// Without its pods, the Job's own condition has to do.
			pods, _ := p.pods(ctx, client.MatchingLabels{batchv1.ControllerUidLabel: string(job.UID)})
			failure += ": " + cmp.Or(rollout.Failure(pods), rollout.JobFailure(job).Message)
		}
		if isNew {
			p.Event(corev1.EventTypeWarning, v1alpha1.EventChassisMaintenanceJobFailed, failure)
		}
		failures = append(failures, failure)
	}
	return failures
}

func judgePlan(plan nodes.Plan, central string) reconcile.Outcome {
	var waits []string
	for _, obstacle := range slices.Sorted(maps.Keys(plan.Waiting)) {
		waits = append(waits, describeWait(obstacle, listed(plan.Waiting[obstacle], ", "), central))
	}
	switch {
	case len(waits) > 0:
		return reconcile.Done(v1alpha1.ReasonMaintenanceDeferred, strings.Join(waits, ". ")).RequeueAfter(reconcile.PollInterval)
	case len(plan.Busy) > 0:
		return reconcile.Done(v1alpha1.ReasonMaintenanceRunning,
			fmt.Sprintf("Maintenance Jobs are running for %d nodes: %s", len(plan.Busy), listed(plan.Busy, ", "))).RequeueAfter(reconcile.PollInterval)
	default:
		return reconcile.Done(v1alpha1.ReasonMaintenanceIdle, "No node has maintenance outstanding")
	}
}

func describeWait(obstacle nodes.Obstacle, names, central string) string {
	switch obstacle {
	case nodes.NoAddress:
		return fmt.Sprintf("Waiting for OVNCentral %s to publish the address the maintenance of %s needs", central, names)
	case nodes.NotRunning:
		return fmt.Sprintf("Waiting for ovn-controller to run on %s before applying the changed values there", names)
	case nodes.StillRunning:
		return fmt.Sprintf("Waiting for the pods on %s to go; delete a Node that will not come back", names)
	default:
		return fmt.Sprintf("Waiting for another OVNChassis to take over %s", names)
	}
}
