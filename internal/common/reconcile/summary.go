package reconcile

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// summarise sets the summary condition, Reconciling and Stalled from the outcome of a pass.
func (p *Pass[T]) summarise(outcome Outcome) {
	if outcome.Postponed() {
		return
	}
	summary, conditions := p.loop.summary(), &p.Object.CommonStatus().Conditions
	if kind := eventKind(*conditions, summary, p.Object.GetGeneration(), outcome); kind != "" {
		p.Event(kind, outcome.rootReason(), outcome.Message)
	}
	p.Report(summary, outcome)
	p.flag(api.ConditionStalled, !outcome.OK && outcome.Stalled, outcome.rootReason(), outcome.Message)
	p.flag(api.ConditionReconciling, !outcome.OK && !outcome.Stalled && !outcome.Idle, outcome.rootReason(), outcome.Message)
}

// flag keeps a condition that is either True or absent.
func (p *Pass[T]) flag(condition string, raised bool, reason, message string) {
	if raised {
		p.Report(condition, Done(reason, message))
		return
	}
	meta.RemoveStatusCondition(&p.Object.CommonStatus().Conditions, condition)
}

// eventKind says which event, if any, marks the step from the conditions so far to this outcome: Normal for
// becoming well or idle, Warning for a new problem or for falling ill with no change of spec. Progress is not an event.
func eventKind(conditions []metav1.Condition, summary string, generation int64, outcome Outcome) string {
	before := meta.FindStatusCondition(conditions, summary)
	wasOK := before != nil && before.Status == metav1.ConditionTrue
	sameSpec := before != nil && before.ObservedGeneration == generation
	switch {
	case outcome.OK && !wasOK:
		return corev1.EventTypeNormal
	case outcome.OK:
		return ""
	case outcome.Idle:
		if sameSpec && before.Reason == outcome.Reason {
			return ""
		}
		return corev1.EventTypeNormal
	case wasOK && sameSpec:
		return corev1.EventTypeWarning
	case outcome.Stalled && !meta.IsStatusConditionTrue(conditions, api.ConditionStalled),
		outcome.Warn && (!sameSpec || causeOf(conditions) != outcome.rootReason()):
		return corev1.EventTypeWarning
	default:
		return ""
	}
}

func causeOf(conditions []metav1.Condition) string {
	for _, name := range []string{api.ConditionStalled, api.ConditionReconciling} {
		if c := meta.FindStatusCondition(conditions, name); c != nil {
			return c.Reason
		}
	}
	return ""
}

// trackSuspension keeps the Suspended condition and reports whether the resource is suspended.
func (p *Pass[T]) trackSuspension() bool {
	suspendable, ok := Object(p.Object).(api.Suspendable)
	suspended := ok && suspendable.Suspended()
	was := meta.IsStatusConditionTrue(p.Object.CommonStatus().Conditions, api.ConditionSuspended)

	const message = "Nothing is written while spec.suspend is set"
	switch {
	case suspended && !was:
		p.Event(corev1.EventTypeNormal, api.ReasonSuspended, message)
	case was && !suspended:
		p.Event(corev1.EventTypeNormal, api.ReasonResumed, "spec.suspend was cleared")
	}
	p.flag(api.ConditionSuspended, suspended, api.ReasonSuspended, message)
	if suspended {
		meta.RemoveStatusCondition(&p.Object.CommonStatus().Conditions, api.ConditionReconciling)
	}
	return suspended
}
