package binding

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/rollout"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

const (
	// maxRetries bounds status.rollout.retries.
	maxRetries = 500
	// maxSingleReads is how many configs are read from the API server one by one, rather than in a list.
	maxSingleReads = 50
)

// walk is one pass of a staged rollout.
type walk struct {
	controller
	pass    *pass
	targets map[string]*v1.VRouterTarget
	results []render.Result
	owned   inventory
	routers []router
	// confirmed marks the routers whose configs were read from the API server.
	confirmed []bool
	status    v1.RolloutStatus
}

// stage takes one step of a staged rollout, which writes one batch at most.
func (c controller) stage(ctx context.Context, p *pass, targets map[string]*v1.VRouterTarget, results []render.Result, owned inventory) reconcile.Outcome {
	w := &walk{controller: c, pass: p, targets: targets, results: results, owned: owned, confirmed: make([]bool, len(results))}
	if stored := p.Object.Status.Rollout; stored != nil {
		w.status = *stored
	}
	decision, err := w.decide(ctx)
	if err == nil {
		err = w.relabel(ctx)
	}
	if err != nil {
		return reconcile.Outcome{Err: err}
	}
	w.show()
	if faults := faultsOf(w.routers); len(faults) > 0 {
		return reconcile.Blocked(reasonOf(w.routers), "The rollout is halted: "+list(faults, "; ")).RequeueAfter(blockedInterval)
	}
	switch decision.Action {
	case rollout.Write:
		return w.advance(ctx, decision)
	case rollout.Halt:
		return reconcile.Blocked(v1.ReasonRolloutHalted, decision.Message).RequeueAfter(decision.After)
	case rollout.Complete:
		if len(results) == 0 {
			return reconcile.Done(v1.ReasonReconcileSucceeded, noTargets)
		}
		return reconcile.Done(v1.ReasonReconcileSucceeded, decision.Message)
	default:
		return reconcile.Wait(v1.ReasonRolloutInProgress, decision.Message, decision.After)
	}
}

// decide believes only the API server about the frontier and about a decision's witnesses. The cache may still show
// them as they were before the last write.
func (w *walk) decide(ctx context.Context) (decision rollout.Decision, err error) {
	binding := w.pass.Object
	facts := rollout.Facts{Spec: binding.Spec.Rollout, Frontier: w.status}
	if facts.Spec.Canary > 0 {
		if facts.Revision, err = revisionOf(w.results); err != nil {
			return decision, err
		}
	}
	if w.routers, err = w.observeAll(ctx, binding, w.results); err != nil {
		return decision, err
	}
	var doubted []int
	if i := slices.IndexFunc(w.routers, func(r router) bool { return r.target == w.status.LastUpdatedTarget }); i >= 0 {
		doubted = append(doubted, i)
	}
	for {
		if err := w.confirm(ctx, doubted); err != nil {
			return decision, err
		}
		facts.Now, facts.Routers = time.Now(), w.standings()
		decision = rollout.Decide(facts)
		doubted = slices.DeleteFunc(slices.Clone(decision.Witnesses), func(i int) bool { return w.confirmed[i] })
		noNews := decision.Action == rollout.Complete && meta.IsStatusConditionTrue(binding.Status.Conditions, api.ConditionReady)
		if len(doubted) == 0 || noNews {
			return decision, nil
		}
	}
}

// relabel writes labels out of turn. They change no router, so such a write must not pass for a canary's trial.
func (w *walk) relabel(ctx context.Context) error {
	for i, r := range w.routers {
		if r.config == nil {
			continue
		}
		next := relabelled(r.config, w.results[i].Config)
		if maps.Equal(next.Labels, r.config.Labels) {
			continue
		}
		// A config that has changed meanwhile wakes the binding again.
		if _, _, err := w.update(ctx, next); client.IgnoreNotFound(err) != nil && !apierrors.IsConflict(err) {
			return cannotWrite(next, err)
		}
	}
	return nil
}

// confirm reads some routers' configs again, from the API server.
func (w *walk) confirm(ctx context.Context, doubted []int) (err error) {
	binding, listed := w.pass.Object, map[string]*v1.VRouterConfig{}
	if len(doubted) > maxSingleReads {
		var configs v1.VRouterConfigList
		if err := w.Live.List(ctx, &configs, client.InNamespace(binding.Namespace)); err != nil {
			return fmt.Errorf("listing the configs: %w", err)
		}
		for i := range configs.Items {
			listed[configs.Items[i].Name] = &configs.Items[i]
		}
		for i, result := range w.results {
			w.routers[i], w.confirmed[i] = compare(binding, result, listed[render.ConfigName(binding.Name, result.Target)]), true
		}
		return nil
	}
	for _, i := range doubted {
		if w.routers[i], err = observe(ctx, w.Live, binding, w.results[i]); err != nil {
			return err
		}
		w.confirmed[i] = true
	}
	return nil
}

// standings makes the failed configs due that a reconcile-now request has not reached yet.
func (w *walk) standings() []rollout.Router {
	request := w.pass.Object.Annotations[api.AnnotationReconcileNow]
	standings := make([]rollout.Router, len(w.routers))
	for i := range w.routers {
		r := &w.routers[i]
		if r.config != nil && verdictOf(r.config) == v1.PhaseFailed && request != "" && request != r.config.Annotations[api.AnnotationReconcileNow] {
			r.retry = w.pass.Requested() || w.status.MoreRetries > 0 || slices.Contains(w.status.Retries, r.target)
			r.due = r.due || r.retry
		}
		standings[i] = r.standing()
		if target := w.targets[r.target]; target != nil {
			standings[i].Labels = target.Labels
		}
	}
	return standings
}

// revisionOf changes with anything that a target renders to, a secret's value included.
func revisionOf(results []render.Result) (string, error) {
	hash := sha256.New()
	encoder := json.NewEncoder(hash)
	for _, result := range results {
		if result.Err != nil {
			continue
		}
		if err := encoder.Encode(result.Config.Spec); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8]), nil
}

// show puts the walk into the binding's status.
func (w *walk) show() {
	w.status.Retries, w.status.MoreRetries = nil, 0
	for _, r := range w.routers {
		switch {
		case !r.retry:
		case len(w.status.Retries) < maxRetries:
			w.status.Retries = append(w.status.Retries, r.target)
		default:
			w.status.MoreRetries++
		}
	}
	status := &w.pass.Object.Status
	status.Routers, status.Rollout = count(w.routers, w.owned), nil
	if !equality.Semantic.DeepEqual(w.status, v1.RolloutStatus{}) {
		status.Rollout = w.status.DeepCopy()
	}
}

// advance stores the new batch and only then writes its configs, so that no write is ever unaccounted for.
func (w *walk) advance(ctx context.Context, decision rollout.Decision) reconcile.Outcome {
	p := w.pass
	w.status = decision.Intent
	w.show()
	progress := reconcile.Wait(v1.ReasonRolloutInProgress, decision.Message, decision.After)
	// Reported first, so that the start of a rollout does not count as falling ill, which would be a warning.
	p.Report(api.ConditionReady, progress)
	if err := p.Announce(ctx, progress); err != nil {
		return reconcile.Outcome{Err: err}
	}
	defer announceWrites(p, w.routers)
	for _, i := range decision.Write {
		r, want := &w.routers[i], w.results[i].Config
		var err error
		if r.config, r.written, err = w.write(ctx, p, want, r.retry); err != nil {
			r.fault = cannotWrite(want, err)
			if !errors.Is(err, context.Canceled) {
				p.Event(corev1.EventTypeWarning, v1.ReasonReconcileError, fmt.Sprintf("Target %q: %v", r.target, r.fault))
			}
			return reconcile.Outcome{Err: r.fault}
		}
	}
	return progress
}
