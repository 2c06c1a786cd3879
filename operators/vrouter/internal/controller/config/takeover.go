package config

import (
	corev1 "k8s.io/api/core/v1"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/apply"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// takeOver turns the original operator's status into this one's. Without a target, its result lapses as any does.
func takeOver(p *pass, target *v1.VRouterTarget) {
	config := p.Object
	if !config.AwaitsTakeOver() {
		return
	}
	if target != nil {
		config.Status.Attempt = apply.Inherit(config, target)
	}
	config.Status.TakeOver = &v1.TakeOver{}
	p.Event(corev1.EventTypeNormal, v1.ReasonTakenOver, "Taken over from the original operator; the first apply deletes nothing from the router without approval")
}

// mayDelete is false while the router is as the original operator left it, unless a person has approved this spec.
func mayDelete(config *v1.VRouterConfig, digest string) bool {
	return config.Status.TakeOver == nil || config.Annotations[v1.AnnotationApproveDeletions] == digest
}

// showTakeOver lists the paths for as long as they are held, and ends the take-over with the first change that is live.
// One through the original agent, which has no boot ID, does not count: that migrates as the original operator did.
// Nor does a merge, which leaves the original's paths in place.
func showTakeOver(config *v1.VRouterConfig, seen *observation) {
	status := &config.Status
	switch record := seen.Record; {
	case status.TakeOver == nil:
	case record != nil && seen.Attempt.BootID != "" && !config.Spec.Merges() && (record.State == vyos.Applied || record.State == vyos.NotSaved):
		status.TakeOver = nil
	case status.Attempt == nil || status.Attempt.Result != v1.ReasonDeletionsHeld:
		status.TakeOver.Deletions = nil
	case record != nil && record.Deletions != nil:
		status.TakeOver.Deletions = record.Deletions.Paths
	}
}
