package apply

import (
	"cmp"

	"k8s.io/apimachinery/pkg/api/meta"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

const (
	// inheritedID is the ID of an attempt that the original operator made. No router has a record of it.
	inheritedID = "taken-over"
	// endedBoot stands for a boot that was over before its ID could be read.
	endedBoot = "ended"
)

// Inherit returns the attempt that the original operator's status stands for, with no boot ID yet. It returns nil if
// that operator would itself have applied the config next: for a newer spec, a reboot, or a result that it never read.
func Inherit(config *v1.VRouterConfig, target *v1.VRouterTarget) *v1.Attempt {
	status := &config.Status
	if status.ObservedGeneration != config.Generation || rebootedSince(status, target) {
		return nil
	}
	attempt := &v1.Attempt{ID: inheritedID, Digest: Digest(config.Spec, target.RouterID())}
	switch status.Phase {
	case v1.PhaseApplied:
		attempt.Result, attempt.Message = v1.ReasonApplied, "The router runs this configuration, which the original operator applied"
	case v1.PhaseFailed:
		// That operator undid nothing, so the router's state is unknown.
		attempt.Result, attempt.Message = v1.ReasonApplyInterrupted, "The original operator's apply failed, and may have changed the router in part"
		words := status.Message
		if condition := meta.FindStatusCondition(status.Conditions, v1.ConditionApplied); condition != nil {
			words = cmp.Or(words, condition.Message)
		}
		if words = vyos.Summarize(words); words != "" {
			attempt.Message += ": " + words
		}
	default:
		return nil
	}
	return attempt
}

func rebootedSince(status *v1.VRouterConfigStatus, target *v1.VRouterTarget) bool {
	reboot, handled := target.Status.LastRebootTime, cmp.Or(status.LastRebootHandledTime, status.LastAppliedTime)
	return reboot != nil && (handled == nil || handled.Before(reboot))
}

// withBoot ties a result of the original operator or agent to the first boot that is seen, unless the VM is found
// stopped before that.
func (f Facts) withBoot() *v1.Attempt {
	if f.Attempt == nil || f.Attempt.BootID != "" || Unsettled(f.Attempt) {
		return f.Attempt
	}
	tied := *f.Attempt
	tied.BootID = f.Router.BootID
	if f.Router.Reason == v1.ReasonVMNotRunning && !f.Router.Away {
		tied.BootID = endedBoot
	}
	return &tied
}
