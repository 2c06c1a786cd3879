// Package reconcile is the skeleton of every controller: it fetches a resource, runs its steps, and settles
// conditions, events and metrics with one status write.
package reconcile

import (
	"fmt"
	"strings"
	"time"
)

// Fallback intervals. Watches wake a resource sooner.
const (
	// PollInterval paces a wait for something that is not there yet.
	PollInterval = 15 * time.Second
	// RolloutInterval paces a wait for a workload's pods.
	RolloutInterval = 10 * time.Second
)

// Outcome is what a step, or a whole pass, found. Its value, whether it stops the pass, and when it asks for the
// next one are independent.
type Outcome struct {
	// OK is the condition's value.
	OK bool
	// Stop skips the later stages.
	Stop bool
	// Stalled means that a person must act.
	Stalled bool
	// Idle means that the spec asks for nothing more, although the condition is False.
	Idle bool
	// Warn makes the outcome worth a Warning event.
	Warn bool
	// Reason and Message go on the condition. Without a reason, no condition is touched.
	Reason, Message string
	// After asks for another pass. Zero leaves that to a watch.
	After time.Duration
	// Err retries the pass with backoff.
	Err error

	// cause is the reason of the step behind an aggregate.
	cause string
}

// Done reports success.
func Done(reason, message string) Outcome {
	return Outcome{OK: true, Reason: reason, Message: message}
}

// Wait reports ordinary progress: the pass stops, and runs again after the interval at the latest.
func Wait(reason, message string, after time.Duration) Outcome {
	return Outcome{Stop: true, Reason: reason, Message: message, After: after}
}

// Blocked reports what only a person can fix. The message should say what to change.
func Blocked(reason, message string) Outcome {
	return Outcome{Stop: true, Stalled: true, Warn: true, Reason: reason, Message: message}
}

// Idle reports a resource that has done all that its spec asks and yet is not in effect, as after a dry run.
func Idle(reason, message string) Outcome {
	return Outcome{Stop: true, Idle: true, Reason: reason, Message: message}
}

// Failed reports an error that a retry may cure.
func Failed(reason string, err error) Outcome {
	return Outcome{Stop: true, Warn: true, Reason: reason, Message: err.Error(), Err: err}
}

// Postpone stops a pass that has learnt nothing yet, and leaves the conditions as they are.
func Postpone(after time.Duration) Outcome {
	return Outcome{Stop: true, After: after}
}

// Proceed lets the later stages run all the same.
func (o Outcome) Proceed() Outcome {
	o.Stop = false
	return o
}

// RequeueAfter asks for another pass after the interval.
func (o Outcome) RequeueAfter(interval time.Duration) Outcome {
	o.After = interval
	return o
}

// AsWarning makes the outcome worth a Warning event.
func (o Outcome) AsWarning() Outcome {
	o.Warn = true
	return o
}

// Postponed reports whether the outcome leaves the conditions as they are.
func (o Outcome) Postponed() bool { return o.Reason == "" }

// rootReason is the most specific reason that the outcome holds.
func (o Outcome) rootReason() string {
	if o.cause != "" {
		return o.cause
	}
	return o.Reason
}

// List joins the first items for a message, and counts the others.
func List(items []string, separator string, most int) string {
	if len(items) <= most {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s%sand %d more", strings.Join(items[:most], separator), separator, len(items)-most)
}
