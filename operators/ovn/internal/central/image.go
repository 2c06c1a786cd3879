package central

import (
	"context"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/upgrade"
)

// pickImages goes by the stored status alone.
func (p *pass) pickImages() {
	p.wanted = p.images.Resolve(p.Object.Spec.Image)
	p.record = upgrade.RecordOf(&p.Object.Status, upgrade.Image(p.wanted))
	p.image = workload.Image(p.record.Accepted)
}

// syncImage starts an upgrade once a Job has tried the spec's image. It follows the databases' steps, so that it judges
// by the schemas that they have now.
func syncImage(ctx context.Context, p *pass) reconcile.Outcome {
	next, wanted, databases := p.record, upgrade.Image(p.wanted), p.seenDatabases()
	if wanted.Reference != next.Target().Reference {
		var putBack bool
		if next, putBack = next.PutBack(wanted, databases, time.Now()); putBack {
			p.Event(corev1.EventTypeNormal, v1alpha1.EventUpgradeStarted, "The central goes back to "+wanted.Reference)
		} else {
			report, outcome := p.tryImage(ctx, p.wanted, next.Stored(databases))
			if !outcome.OK {
				outcome.Message += "; the central stays on " + p.image.Reference
				return outcome.Proceed()
			}
			p.Event(corev1.EventTypeNormal, v1alpha1.EventUpgradeStarted, fmt.Sprintf("Image %s, with OVN %s, has passed its check", wanted.Reference, report.Version))
			next = next.Begin(wanted, report.Version, databases, time.Now())
		}
		p.retargeted = true
		next.Store(&p.Object.Status)
	} else if err := p.children.Delete(ctx, specs.ImageCheckJob(p.Object, p.wanted)); err != nil {
		return reconcile.Failed(v1alpha1.ReasonImageCheckFailed, err).Proceed()
	}
	return reconcile.Done(v1alpha1.ReasonImageAccepted, "The image is "+wanted.Reference)
}

func (p *pass) tryImage(ctx context.Context, image workload.Image, stored upgrade.Schemas) (upgrade.Report, reconcile.Outcome) {
	job := specs.ImageCheckJob(p.Object, image)
	result, err := p.runJob(ctx, job, func(report string) bool {
		_, valid := upgrade.ParseReport(report)
		return valid
	})
	report, reported := upgrade.ParseReport(result.report)
	switch {
	case err != nil:
		return report, reconcile.Failed(v1alpha1.ReasonImageCheckFailed, err)
	case result.failure != "":
		return report, reconcile.Blocked(v1alpha1.ReasonImageCheckFailed, fmt.Sprintf("Image %s failed in Job %s (%s): name another, or set %s to try again",
			image.Reference, job.Name, result.failure, api.AnnotationReconcileNow))
	case cannotPull(result.pods):
		return report, reconcile.Blocked(v1alpha1.ReasonImageCheckFailed, fmt.Sprintf("Image %s cannot be pulled: the events of the pod of Job %s say why",
			image.Reference, job.Name)).RequeueAfter(reconcile.PollInterval)
	case !reported:
		return report, reconcile.Wait(v1alpha1.ReasonImageCheckRunning, fmt.Sprintf("Job %s tries image %s", job.Name, image.Reference), reconcile.RolloutInterval)
	}
	if older := upgrade.Downgrade(stored, report.Schemas); older != "" {
		return report, reconcile.Blocked(v1alpha1.ReasonSchemaDowngrade, fmt.Sprintf("Image %s is refused, since %s", image.Reference, older))
	}
	return report, reconcile.Outcome{OK: true}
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
