package binding

import (
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/rollout"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/secrets"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

const (
	// blockedInterval is the fallback for a fault that a person must cure.
	blockedInterval = time.Minute
	// maxListed bounds how many targets a message names.
	maxListed = 5
	// noTargets keeps a mistyped selector from reading as a finished rollout.
	noTargets = "spec.targetSelector selects no target"
)

func faultsOf(routers []router) []string {
	var faults []string
	for _, r := range routers {
		if r.fault != nil {
			faults = append(faults, fmt.Sprintf("target %q: %v", r.target, r.fault))
		}
	}
	return faults
}

// reasonOf sets apart the faults that only Secrets cause, since nobody who renders without those can find them.
func reasonOf(routers []router) string {
	for _, r := range routers {
		if _, unusable := errors.AsType[*secrets.UnusableError](r.fault); r.fault != nil && !unusable {
			return v1.ReasonReconcileError
		}
	}
	return v1.ReasonSecretUnavailable
}

func count(routers []router, owned inventory) *v1.RouterCounts {
	counts := &v1.RouterCounts{Total: int32(len(routers)), Drifted: owned.drifted}
	for _, r := range routers {
		switch r.phase() {
		case v1.PhaseApplied:
			counts.Applied++
		case v1.PhaseFailed:
			counts.Failed++
		default:
			counts.Pending++
		}
	}
	return counts
}

// summarize makes Ready mean that every config is written. The message tells of routers that refused theirs.
func summarize(routers []router) reconcile.Outcome {
	faults := faultsOf(routers)
	var refusals []string
	for _, r := range routers {
		switch {
		case r.fault != nil, r.due:
		case r.phase() == v1.PhaseFailed:
			refusals = append(refusals, fmt.Sprintf("VRouterConfig %q is Failed", r.config.Name))
		case r.standing().State == rollout.Held:
			refusals = append(refusals, fmt.Sprintf("VRouterConfig %q is held until a person acts", r.config.Name))
		}
	}
	switch {
	case slices.ContainsFunc(routers, func(r router) bool { return r.transient }):
		return reconcile.Failed(v1.ReasonReconcileError, errors.New(list(faults, "; ")))
	case slices.ContainsFunc(routers, func(r router) bool { return r.due }):
		return reconcile.Wait(v1.ReasonRolloutInProgress, "The configs are being written", time.Millisecond)
	case len(faults) > 0:
		// No watch tells of a foreign config that frees its name.
		return reconcile.Blocked(reasonOf(routers), list(faults, "; ")).RequeueAfter(blockedInterval)
	case len(routers) == 0:
		return reconcile.Done(v1.ReasonReconcileSucceeded, noTargets)
	case len(refusals) > 0:
		return reconcile.Done(v1.ReasonReconcileSucceeded, "Every config is written, but "+list(refusals, "; "))
	default:
		return reconcile.Done(v1.ReasonReconcileSucceeded, "Every config is written")
	}
}

// announceWrites gives one event for all the configs that a pass wrote, however many routers there are.
func announceWrites(p *pass, routers []router) {
	var written, reset []string
	for _, r := range routers {
		if r.fault != nil || !r.written {
			continue
		}
		written = append(written, r.target)
		if render.StartsFromFactoryDefaults(r.config.Spec) {
			reset = append(reset, r.target)
		}
	}
	if len(written) > 0 {
		p.Event(corev1.EventTypeNormal, v1.ReasonConfigWritten, "Wrote the config of "+list(written, ", "))
	}
	if len(reset) > 0 {
		p.Event(corev1.EventTypeWarning, v1.ReasonFactoryDefaults, "For "+list(reset, ", ")+", "+render.FactoryDefaultsWarning)
	}
}

func list(items []string, separator string) string {
	return reconcile.List(items, separator, maxListed)
}
