package config

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/apply"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// Bounds on the lines of a diff in a status. A preview is asked for, while the others stay on every config of a fleet.
const maxPreviewLines, maxRecordLines = 1000, 50

// show puts a decision into status, and returns the outcome that the conditions are made from.
func show(p *pass, seen *observation, decision apply.Decision) reconcile.Outcome {
	status := &p.Object.Status
	showEnd(p, seen, decision)
	status.Attempt, status.Phase, status.Message, status.ExecPID = decision.Attempt, decision.Phase, decision.Message, 0
	showTakeOver(p.Object, seen)
	showDrift(p, seen)
	dropStalePreview(status)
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
	if seen.Record != nil {
		showReport(p, seen, ended)
	}
	p.OnStored(attempts.WithLabelValues(p.Object.Namespace, ended.Result).Inc)
	if decision.Reason != ended.Result && ended.Purpose != v1.PurposeDryRun {
		p.Event(kind, ended.Result, "The attempt before: "+ended.Message)
	}
}

// showReport keeps what the router says that an attempt has changed, or would change.
func showReport(p *pass, seen *observation, ended *v1.Attempt) {
	status, record := &p.Object.Status, seen.Record
	switch {
	case ended.Result == v1.ReasonDryRun:
		status.Preview = &v1.Preview{
			Time: metav1.NewTime(seen.Started), Diff: diffStatus(record.Diff, maxPreviewLines), Rejected: record.Rejected, Config: record.Config,
		}
	case record.Diff != nil:
		status.LastChange = &v1.Change{Time: metav1.NewTime(seen.Now), Generation: ended.Generation, Diff: *diffStatus(record.Diff, maxRecordLines)}
		setInSync(p.Object)
		if ended.Purpose == v1.PurposeDrift {
			p.Event(corev1.EventTypeNormal, v1.ReasonDriftCorrected, "The drift is corrected: "+apply.NameLines(record.Diff))
		}
	}
}

func diffStatus(diff *vyos.Diff, maxLines int) *v1.Diff {
	if diff == nil {
		return nil
	}
	return &v1.Diff{Lines: diff.Lines[:min(len(diff.Lines), maxLines)], Total: int32(diff.Total), Digest: diff.Digest}
}

// showDispatch gives a new attempt its ID and its time.
func showDispatch(p *pass, seen *observation, applying reconcile.Outcome) {
	status, now := &p.Object.Status, metav1.NewTime(seen.Now)
	status.Attempt.ID, status.Attempt.Generation = string(uuid.NewUUID()), p.Object.Generation
	if seen.Purpose == v1.PurposeDryRun {
		status.Preview = &v1.Preview{Time: now}
	} else {
		status.ExecStartedTime = &now
	}
	p.ReportAnswer(v1.ConditionPreviewed, p.Object.Spec.DryRun, applying)
}

func dropStalePreview(status *v1.VRouterConfigStatus) {
	if status.Attempt == nil || status.Attempt.Purpose != v1.PurposeDryRun {
		status.Preview = nil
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
	dropDrift(status)
	dropStalePreview(status)
	if outcome.Reason == v1.ReasonInvalidConfig {
		status.Phase, status.ObservedGeneration = v1.PhaseFailed, p.Object.Generation
	}
	return outcome
}

func outcomeOf(decision apply.Decision) reconcile.Outcome {
	switch {
	case decision.Phase == v1.PhaseApplied:
		return reconcile.Done(decision.Reason, decision.Message)
	case decision.Reason == v1.ReasonDryRun:
		return reconcile.Idle(decision.Reason, decision.Message)
	case decision.Phase == v1.PhaseFailed,
		slices.Contains([]string{v1.ReasonTargetConflict, v1.ReasonDeletionsHeld, v1.ReasonSecretUnavailable, v1.ReasonSecretChanged}, decision.Reason):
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
