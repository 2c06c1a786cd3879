package config

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/apply"
)

// show puts a decision into status, and returns the outcome that the conditions are made from.
func show(p *pass, seen *observation, decision apply.Decision) reconcile.Outcome {
	status := &p.Object.Status
	showEnd(p, seen, decision)
	status.Attempt, status.Phase, status.Message, status.ExecPID = decision.Attempt, decision.Phase, decision.Message, 0
	showTakeOver(status, seen)
	if decision.Phase == v1.PhaseApplied {
		status.Message = ""
	}
	if decision.Phase == v1.PhaseApplying && seen.Record != nil {
		status.ExecPID = seen.Record.PID
	}
	refused := decision.Reason == v1.ReasonInvalidConfig || decision.Reason == v1.ReasonUnsupported
	if refused || decision.Attempt != nil && decision.Attempt.Digest == seen.Digest {
		status.ObservedGeneration = p.Object.Generation
	}
	if decision.Attempt != nil && decision.Attempt.BootID == seen.target.Status.BootID {
		status.LastRebootHandledTime = seen.target.Status.LastRebootTime
	}
	return outcomeOf(decision)
}

// showEnd records an attempt that has just ended. If the decision is about something else already, such as a newer
// spec, an event is the only place left for the result.
func showEnd(p *pass, seen *observation, decision apply.Decision) {
	ended := apply.Settle(seen.Facts)
	if ended == nil || *ended == *seen.Attempt {
		return
	}
	kind := corev1.EventTypeWarning
	if ended.Result == v1.ReasonApplied {
		kind = corev1.EventTypeNormal
		p.Object.Status.LastAppliedTime = new(metav1.NewTime(seen.Now))
	}
	if decision.Reason != ended.Result {
		p.Event(kind, ended.Result, "The attempt before: "+ended.Message)
	}
}

// showWaiting reports a pass that did not get as far as a decision.
func showWaiting(p *pass, outcome reconcile.Outcome) reconcile.Outcome {
	if outcome.Postponed() {
		return outcome
	}
	status := &p.Object.Status
	status.Phase, status.Message, status.ExecPID = v1.PhasePending, outcome.Message, 0
	// Without a target the config claims no router, so another may take it and an earlier result lapses.
	if !apply.Unsettled(status.Attempt) {
		status.Attempt = nil
	}
	if outcome.Reason == v1.ReasonInvalidConfig {
		status.Phase, status.ObservedGeneration = v1.PhaseFailed, p.Object.Generation
	}
	return outcome
}

func outcomeOf(decision apply.Decision) reconcile.Outcome {
	switch {
	case decision.Phase == v1.PhaseApplied:
		return reconcile.Done(decision.Reason, decision.Message)
	case decision.Phase == v1.PhaseFailed, decision.Reason == v1.ReasonTargetConflict, decision.Reason == v1.ReasonDeletionsHeld:
		return reconcile.Blocked(decision.Reason, decision.Message).RequeueAfter(decision.After)
	}
	outcome := reconcile.Wait(decision.Reason, decision.Message, decision.After)
	switch decision.Reason {
	case v1.ReasonRouterBusy, v1.ReasonProviderUnavailable, api.ReasonTargetClusterUnavailable:
		return outcome.AsWarning()
	default:
		return outcome
	}
}
