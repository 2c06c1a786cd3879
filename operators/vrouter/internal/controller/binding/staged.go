package binding

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/rollout"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

// walk is one pass of a staged rollout.
type walk struct {
	controller
	pass    *pass
	results []render.Result
	routers []router
	status  v1.RolloutStatus
}

// stage takes one step of a staged rollout, which writes one config at most.
func (c controller) stage(ctx context.Context, p *pass, results []render.Result) reconcile.Outcome {
	w := &walk{controller: c, pass: p, results: results, routers: make([]router, len(results))}
	if stored := p.Object.Status.Rollout; stored != nil {
		w.status = *stored
	}
	decision, err := w.decide(ctx)
	if err != nil {
		return reconcile.Outcome{Err: err}
	}
	w.show()
	if faults := faultsOf(w.routers); len(faults) > 0 {
		return reconcile.Blocked(v1.ReasonReconcileError, "The rollout is halted: "+list(faults, "; ")).RequeueAfter(blockedInterval)
	}
	switch decision.Action {
	case rollout.Write:
		return w.advance(ctx, decision)
	case rollout.Halt:
		return reconcile.Blocked(v1.ReasonRolloutHalted, decision.Message).RequeueAfter(decision.After)
	case rollout.Complete:
		return reconcile.Done(v1.ReasonReconcileSucceeded, decision.Message)
	default:
		return reconcile.Wait(v1.ReasonRolloutInProgress, decision.Message, decision.After)
	}
}

// decide believes only the API server about the frontier and about a config that is to be written. The cache may
// still show them as they were before the last write.
func (w *walk) decide(ctx context.Context) (rollout.Decision, error) {
	live := map[int]bool{}
	for i, result := range w.results {
		var reader client.Reader = w.Client
		if live[i] = result.Target == w.status.LastUpdatedTarget; live[i] {
			reader = w.Live
		}
		if err := w.observe(ctx, reader, i); err != nil {
			return rollout.Decision{}, err
		}
	}
	for {
		facts := rollout.Facts{Now: time.Now(), Spec: w.pass.Object.Spec.Rollout, Frontier: w.status}
		for _, r := range w.routers {
			facts.Routers = append(facts.Routers, r.standing())
		}
		decision := rollout.Decide(facts)
		if decision.Action != rollout.Write || live[decision.Index] {
			return decision, nil
		}
		live[decision.Index] = true
		if err := w.observe(ctx, w.Live, decision.Index); err != nil {
			return decision, err
		}
	}
}

func (w *walk) observe(ctx context.Context, reader client.Reader, i int) error {
	binding, rendered, r := w.pass.Object, w.results[i], &w.routers[i]
	if *r = (router{target: rendered.Target, fault: rendered.Err}); r.fault != nil {
		return nil //nolint:nilerr // the fault is the target's, and is reported with those of the others
	}
	stored := &v1.VRouterConfig{}
	if err := reader.Get(ctx, client.ObjectKeyFromObject(rendered.Config), stored); err != nil {
		r.due = true
		return client.IgnoreNotFound(err)
	}
	if !metav1.IsControlledBy(stored, binding) {
		r.fault = cannotWrite(stored, errForeign)
		return nil
	}
	r.config = stored
	asked := w.pass.Requested() || slices.Contains(w.status.Retries, r.target)
	request := binding.Annotations[api.AnnotationReconcileNow]
	r.retry = asked && verdictOf(stored) == v1.PhaseFailed && request != "" && request != stored.Annotations[api.AnnotationReconcileNow]
	r.due = r.retry || !upToDate(stored, rendered.Config)
	return nil
}

// standing is the router as a rollout sees it.
func (r router) standing() rollout.Router {
	standing := rollout.Router{Target: r.target, Due: r.due}
	if r.config == nil {
		return standing
	}
	standing.Config, standing.State = r.config.Name, rollout.InFlight
	conditions := r.config.Status.Conditions
	stalled := meta.FindStatusCondition(conditions, api.ConditionStalled)
	switch phase := verdictOf(r.config); {
	case phase == v1.PhaseApplied:
		standing.State, standing.AppliedAt = rollout.Applied, meta.FindStatusCondition(conditions, v1.ConditionApplied).LastTransitionTime.Time
	case phase == v1.PhaseFailed:
		standing.State = rollout.Failed
	case stalled != nil && stalled.ObservedGeneration == r.config.Generation && !retrying(r.config):
		standing.State = rollout.Held
	}
	return standing
}

// show puts the walk into the binding's status.
func (w *walk) show() {
	w.status.Retries = nil
	for _, r := range w.routers {
		if r.retry {
			w.status.Retries = append(w.status.Retries, r.target)
		}
	}
	status := &w.pass.Object.Status
	status.Routers, status.Rollout = count(w.routers), nil
	if !equality.Semantic.DeepEqual(w.status, v1.RolloutStatus{}) {
		status.Rollout = w.status.DeepCopy()
	}
}

// advance stores the new frontier and only then writes its config, so that no write is ever unaccounted for.
func (w *walk) advance(ctx context.Context, decision rollout.Decision) reconcile.Outcome {
	p, r, want := w.pass, &w.routers[decision.Index], w.results[decision.Index].Config
	w.status.LastUpdatedTarget, w.status.LastUpdateTime = r.target, metav1.Now().Rfc3339Copy()
	w.show()
	progress := reconcile.Wait(v1.ReasonRolloutInProgress, decision.Message, decision.After)
	// Reported first, so that the start of a rollout does not count as falling ill, which would be a warning.
	p.Report(api.ConditionReady, progress)
	if err := p.Announce(ctx, progress); err != nil {
		return reconcile.Outcome{Err: err}
	}
	var err error
	if r.config, r.written, err = w.write(ctx, p, want, r.retry); err != nil {
		err = cannotWrite(want, err)
		if !errors.Is(err, context.Canceled) {
			p.Event(corev1.EventTypeWarning, v1.ReasonReconcileError, fmt.Sprintf("Target %q: %v", r.target, err))
		}
		return reconcile.Outcome{Err: err}
	}
	announceWrites(p, w.routers)
	return progress
}
