package binding

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/rollout"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

// router is how one target came out of a pass.
type router struct {
	target string
	// config holds the present render, unless there is a fault or it is due.
	config  *v1.VRouterConfig
	written bool
	// due marks a config that waits for its turn in a rollout, and retry one whose turn is for a failure's retry.
	due, retry bool
	fault      error
	// transient marks a fault that a retry may cure.
	transient bool
}

// observeAll holds each render against the config that the cache has.
func (c controller) observeAll(ctx context.Context, binding *v1.VRouterBinding, results []render.Result) (routers []router, err error) {
	routers = make([]router, len(results))
	for i, result := range results {
		if routers[i], err = observe(ctx, c.Client, binding, result); err != nil {
			return nil, err
		}
	}
	return routers, nil
}

func observe(ctx context.Context, reader client.Reader, binding *v1.VRouterBinding, rendered render.Result) (router, error) {
	stored := &v1.VRouterConfig{}
	err := reader.Get(ctx, client.ObjectKey{Namespace: binding.Namespace, Name: render.ConfigName(binding.Name, rendered.Target)}, stored,
		client.UnsafeDisableDeepCopy)
	if apierrors.IsNotFound(err) {
		stored, err = nil, nil
	}
	return compare(binding, rendered, stored), err
}

// compare holds a render against the stored config, which is nil if there is none.
func compare(binding *v1.VRouterBinding, rendered render.Result, stored *v1.VRouterConfig) router {
	r := router{target: rendered.Target, fault: rendered.Err}
	switch {
	case r.fault != nil:
	case stored == nil:
		r.due = true
	case !metav1.IsControlledBy(stored, binding):
		r.fault = cannotWrite(stored, errForeign)
	default:
		r.config, r.due = stored, !unchanged(relabelled(stored, rendered.Config), withRender(stored, rendered.Config))
	}
	return r
}

// phase is how the router stands to the present render.
func (r router) phase() v1.Phase {
	switch {
	case r.fault != nil:
		return v1.PhaseFailed
	case r.due:
		return v1.PhasePending
	default:
		return verdictOf(r.config)
	}
}

// standing is the router as a rollout sees it.
func (r router) standing() rollout.Router {
	standing := rollout.Router{Target: r.target, Due: r.due}
	if r.config == nil {
		return standing
	}
	standing.Config, standing.State = r.config.Name, rollout.InFlight
	switch phase := verdictOf(r.config); {
	case phase == v1.PhaseApplied:
		standing.State, standing.AppliedAt = rollout.Applied, present(r.config, v1.ConditionApplied).LastTransitionTime.Time
	case phase == v1.PhaseFailed:
		standing.State = rollout.Failed
	case present(r.config, api.ConditionStalled) != nil && !retrying(r.config):
		standing.State = rollout.Held
	}
	return standing
}

// verdictOf counts a verdict only if it is about the config's present spec, and is not about to be retried.
func verdictOf(config *v1.VRouterConfig) v1.Phase {
	if present(config, v1.ConditionApplied) == nil || retrying(config) || !config.DeletionTimestamp.IsZero() {
		return v1.PhasePending
	}
	return config.Status.Phase
}

// present is a condition of the config, or nil if there is none about its present spec.
func present(config *v1.VRouterConfig, name string) *metav1.Condition {
	condition := meta.FindStatusCondition(config.Status.Conditions, name)
	if condition == nil || condition.ObservedGeneration != config.Generation {
		return nil
	}
	return condition
}

func retrying(config *v1.VRouterConfig) bool {
	return config.Status.Phase == v1.PhaseFailed && hasOpenRequest(config)
}

func hasOpenRequest(config *v1.VRouterConfig) bool {
	request := config.Annotations[api.AnnotationReconcileNow]
	return request != "" && request != config.Status.LastHandledReconcileAt
}
