package reconcile

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// The API server refuses longer texts.
const (
	maxConditionMessage = 32768
	maxEventNote        = 1024
)

// Pass is one reconciliation of one resource. Steps change Object's status; the pass stores it.
type Pass[T Object] struct {
	Object T

	loop         *Loop[T]
	stored       T
	events       []event
	whenStored   []func()
	certificates []Certificate
	staged       bool
}

type event struct{ kind, reason, note string }

// Report sets a condition from an outcome. A postponed outcome changes nothing.
func (p *Pass[T]) Report(condition string, outcome Outcome) {
	if outcome.Postponed() {
		return
	}
	value := metav1.ConditionFalse
	if outcome.OK {
		value = metav1.ConditionTrue
	}
	meta.SetStatusCondition(&p.Object.CommonStatus().Conditions, metav1.Condition{
		Type:               condition,
		Status:             value,
		Reason:             outcome.Reason,
		Message:            truncate(outcome.Message, maxConditionMessage),
		ObservedGeneration: p.Object.GetGeneration(),
	})
}

// ReportAnswer keeps a condition for as long as a question is asked, as by a dry run. An idle outcome is the answer.
func (p *Pass[T]) ReportAnswer(condition string, asked bool, outcome Outcome) {
	if !asked {
		meta.RemoveStatusCondition(&p.Object.CommonStatus().Conditions, condition)
		return
	}
	outcome.OK = outcome.Idle
	p.Report(condition, outcome)
}

// Event queues an event. It is sent once the status that goes with it is stored, so a pass that must be repeated
// does not say it twice. Notes of one reason share an event, since the recorder would drop all but the first.
func (p *Pass[T]) Event(kind, reason, note string) {
	if i := slices.IndexFunc(p.events, func(e event) bool { return e.kind == kind && e.reason == reason }); i >= 0 {
		p.events[i].note = truncate(p.events[i].note+"; "+note, maxEventNote)
		return
	}
	p.events = append(p.events, event{kind, reason, truncate(note, maxEventNote)})
}

// OnStored is Event for anything else that must happen once, such as counting.
func (p *Pass[T]) OnStored(do func()) { p.whenStored = append(p.whenStored, do) }

// Uses puts the dates of a certificate into the metrics. A pass names each of its resource's certificates once.
func (p *Pass[T]) Uses(certificate Certificate) {
	p.certificates = append(p.certificates, certificate)
}

// Requested reports whether this pass answers a new value of the reconcile-now annotation.
func (p *Pass[T]) Requested() bool {
	request := p.Object.GetAnnotations()[api.AnnotationReconcileNow]
	return request != "" && request != p.stored.CommonStatus().LastHandledReconcileAt
}

// Checkpoint stores the status now, if it changed. It fails when the resource has changed since it was read, so
// intent that is stored this way rests on the latest state.
func (p *Pass[T]) Checkpoint(ctx context.Context) error {
	if !equality.Semantic.DeepEqual(p.stored, p.Object) {
		if err := patchStatus(ctx, p.loop.Client, p.stored, p.Object); err != nil {
			return fmt.Errorf("storing status: %w", err)
		}
		p.stored = deepCopy(p.Object)
		p.loop.written.Record(p.Object)
	}
	for _, e := range p.events {
		p.loop.Recorder.Eventf(p.Object, nil, e.kind, e.reason, "Reconcile", "%s", e.note)
	}
	for _, do := range p.whenStored {
		do()
	}
	p.events, p.whenStored = nil, nil
	return nil
}

// Announce is a Checkpoint that first sums the resource up as if the pass had ended with the outcome. Use it before
// slow work, during which the conditions of the pass before would be untrue.
func (p *Pass[T]) Announce(ctx context.Context, outcome Outcome) error {
	p.summarise(outcome)
	return p.Checkpoint(ctx)
}

// AddFinalizer stores the loop's finalizer. Call it before the first write that Cleanup would have to undo.
func (p *Pass[T]) AddFinalizer(ctx context.Context) error {
	return p.editFinalizers(ctx, controllerutil.AddFinalizer)
}

// RemoveFinalizer is for a resource that no longer asks for a Cleanup.
func (p *Pass[T]) RemoveFinalizer(ctx context.Context) error {
	return p.editFinalizers(ctx, controllerutil.RemoveFinalizer)
}

func (p *Pass[T]) editFinalizers(ctx context.Context, edit func(client.Object, string) bool) error {
	edited := deepCopy(p.stored)
	if !edit(edited, p.loop.Finalizer) {
		return nil
	}
	if err := p.loop.Client.Patch(ctx, edited, lockedPatch(p.stored)); err != nil {
		return fmt.Errorf("storing finalizers: %w", err)
	}
	p.stored = edited
	p.loop.written.Record(edited)
	p.Object.SetFinalizers(edited.GetFinalizers())
	p.Object.SetResourceVersion(edited.GetResourceVersion())
	p.Object.SetManagedFields(edited.GetManagedFields())
	return nil
}

func (p *Pass[T]) observeStep(name, condition string, took time.Duration, err error) {
	p.staged = true
	p.loop.Metrics.observe(name, condition, took, err)
}

func deepCopy[T Object](obj T) T {
	return obj.DeepCopyObject().(T) //nolint:forcetypeassert // a copy has the type of its original
}

func truncate(text string, limit int) string {
	const ellipsis = "…"
	text = strings.ToValidUTF8(text, "?")
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len(ellipsis)], "") + ellipsis
}
