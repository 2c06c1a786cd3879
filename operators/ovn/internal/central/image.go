package central

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/upgrade"
)

// syncImage picks the image for the later steps, which go on with the one from before until a Job has tried the new one.
func syncImage(ctx context.Context, p *pass) reconcile.Outcome {
	status, wanted := &p.Object.Status, p.images.Resolve(p.Object.Spec.Image)
	// An earlier operator recorded only what it had installed.
	p.image = workload.Image{
		Reference:  cmp.Or(status.AcceptedImage.Reference, status.InstalledImage),
		PullPolicy: cmp.Or(status.AcceptedImage.PullPolicy, wanted.PullPolicy),
	}
	// Before the first rollout has ended there is nothing to protect, and the way back must always be open.
	if status.InstalledImage != "" && wanted.Reference != p.image.Reference && wanted.Reference != status.InstalledImage {
		if outcome := p.tryImage(ctx, wanted); !outcome.OK {
			outcome.Message += "; the central stays on " + p.image.Reference
			return outcome.Proceed()
		}
		p.Event(corev1.EventTypeNormal, v1alpha1.ReasonImageAccepted, "Image "+wanted.Reference+" has passed its check")
		// If this were lost with the Job gone, the next pass would roll the members back.
		status.AcceptedImage = v1alpha1.AcceptedImage(wanted)
		if err := p.Checkpoint(ctx); err != nil {
			return reconcile.Failed(v1alpha1.ReasonImageCheckRunning, err).Proceed()
		}
	}
	p.image, status.AcceptedImage = wanted, v1alpha1.AcceptedImage(wanted)
	if err := p.children.Delete(ctx, specs.ImageCheckJob(p.Object, wanted)); err != nil {
		return reconcile.Failed(v1alpha1.ReasonImageCheckFailed, err).Proceed()
	}
	return reconcile.Done(v1alpha1.ReasonImageAccepted, "The image is "+wanted.Reference)
}

func (p *pass) tryImage(ctx context.Context, image workload.Image) reconcile.Outcome {
	job := specs.ImageCheckJob(p.Object, image)
	result, err := p.runJob(ctx, job, func(report string) bool {
		_, valid := upgrade.ParseSchemas(report)
		return valid
	})
	schemas, reported := upgrade.ParseSchemas(result.report)
	switch {
	case err != nil:
		return reconcile.Failed(v1alpha1.ReasonImageCheckFailed, err)
	case result.failure != "":
		return reconcile.Blocked(v1alpha1.ReasonImageCheckFailed, fmt.Sprintf("Image %s failed in Job %s (%s): name another, or set %s to try again",
			image.Reference, job.Name, result.failure, api.AnnotationReconcileNow))
	case cannotPull(result.pods):
		return reconcile.Blocked(v1alpha1.ReasonImageCheckFailed, fmt.Sprintf("Image %s cannot be pulled: the events of the pod of Job %s say why",
			image.Reference, job.Name)).RequeueAfter(reconcile.PollInterval)
	case !reported:
		return reconcile.Wait(v1alpha1.ReasonImageCheckRunning, fmt.Sprintf("Job %s tries image %s", job.Name, image.Reference), reconcile.RolloutInterval)
	}
	stored := upgrade.Schemas{Northbound: p.Object.Status.Northbound.SchemaVersion, Southbound: p.Object.Status.Southbound.SchemaVersion}
	if older := upgrade.Downgrade(stored, schemas); older != "" {
		return reconcile.Blocked(v1alpha1.ReasonSchemaDowngrade, fmt.Sprintf("Image %s is refused, since %s", image.Reference, older))
	}
	return reconcile.Outcome{OK: true}
}

// cannotPull is needed because such a Job never fails. The kubelet's reason alternates, so it is not shown.
func cannotPull(pods []corev1.Pod) bool {
	for _, pod := range pods {
		for _, container := range pod.Status.ContainerStatuses {
			if waiting := container.State.Waiting; waiting != nil && strings.Contains(waiting.Reason, "Image") {
				return true
			}
		}
	}
	return false
}
