package reconcile

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// State is what the steps of one pass share. Embed a *Pass in a struct to get one.
type State interface {
	Report(condition string, outcome Outcome)
	observeStep(name, condition string, took time.Duration, err error)
}

// Step is one named part of a pass. Several steps may report on one condition.
type Step[S any] struct {
	Name, Condition string
	Run             func(context.Context, S) Outcome
}

// finding is the outcome that a condition ends the pass with.
type finding struct {
	condition string
	Outcome
}

// RunStages runs the stages in order, until one has a step that stops. Within a stage every step runs, in turn.
// Each condition is set once, at the end: to its first step that is not OK, or else to its first step.
// The result is the aggregate for the Ready condition.
func RunStages[S State](ctx context.Context, state S, stages ...[]Step[S]) Outcome {
	var findings []finding
	for _, stage := range stages {
		stop := false
		for _, step := range stage {
			started := time.Now()
			outcome := step.Run(ctx, state)
			state.observeStep(step.Name, step.Condition, time.Since(started), outcome.Err)
			findings = append(findings, finding{step.Condition, outcome})
			stop = stop || outcome.Stop
		}
		if stop {
			break
		}
	}
	return conclude(state, findings)
}

// HoldAt reports an outcome that comes before any step, such as an unavailable cluster, on the given condition.
func HoldAt(state State, condition string, outcome Outcome) Outcome {
	return conclude(state, []finding{{condition, outcome}})
}

func conclude(state State, findings []finding) Outcome {
	for _, f := range onePerCondition(findings) {
		state.Report(f.condition, f.Outcome)
	}
	return aggregate(findings)
}

func onePerCondition(findings []finding) []finding {
	var kept []finding
	for _, f := range findings {
		i := slices.IndexFunc(kept, func(k finding) bool { return k.condition == f.condition })
		switch {
		case i < 0:
			kept = append(kept, f)
		case kept[i].OK && !f.OK:
			kept[i] = f
		}
	}
	return kept
}

func aggregate(findings []finding) Outcome {
	var (
		total     Outcome
		problems  []string
		worst     Outcome
		postponed bool
	)
	for _, f := range findings {
		total.Err = errors.Join(total.Err, f.Err)
		if f.After > 0 && (total.After == 0 || f.After < total.After) {
			total.After = f.After
		}
		switch {
		case f.Postponed():
			postponed = true
		case !f.OK:
			problems = append(problems, f.condition+": "+f.Message)
			if worst.Reason == "" || severity(f.Outcome) > severity(worst) {
				worst = f.Outcome
			}
		}
	}
	switch {
	case len(problems) > 0:
		total.Reason, total.Message = api.ReasonNotAllReady, strings.Join(problems, "; ")
		total.Stalled, total.Warn, total.cause = worst.Stalled, worst.Warn, worst.Reason
	case !postponed:
		total.OK, total.Reason, total.Message = true, api.ReasonAllReady, "All parts are ready"
	}
	return total
}

func severity(o Outcome) int {
	switch {
	case o.Stalled:
		return 2
	case o.Warn:
		return 1
	default:
		return 0
	}
}
