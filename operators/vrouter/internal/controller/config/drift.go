package config

import (
	"context"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/apply"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// overdueInterval paces the tries at a router that was busy when its turn came.
const overdueInterval = 5 * time.Second

// turns holds when each config's router was last compared. That is not stored, so a router at rest costs no write.
type turns struct{ last sync.Map }

// next counts a config that it has not seen as compared now, so that a restart brings no rush. An apply has just read
// the router, so a turn soon after one is left out.
func (t *turns) next(config *v1.VRouterConfig) time.Time {
	stored, _ := t.last.LoadOrStore(client.ObjectKeyFromObject(config), time.Now())
	last, period := stored.(time.Time), config.Spec.Drift.Period() //nolint:forcetypeassert // nothing else is stored
	if fresh := config.Status.LastAppliedTime.Add(period / 2); !last.IsZero() && fresh.After(last) {
		last = fresh
	}
	return apply.NextComparison(string(config.UID), period, last)
}

func (t *turns) set(config *v1.VRouterConfig, last time.Time) {
	t.last.Store(client.ObjectKeyFromObject(config), last)
}

func (t *turns) forget(name types.NamespacedName) { t.last.Delete(name) }

func watchesDrift(config *v1.VRouterConfig, seen *observation) bool {
	return config.Spec.Drift.EffectivePolicy() != v1.DriftIgnore && seen.Purpose == "" && seen.Hold.Reason == "" && !seen.original
}

// compare adds the router's drift if it is the config's turn, or someone asks.
func (c controller) compare(ctx context.Context, p *pass, seen *observation) {
	config := p.Object
	corrects := config.Spec.Drift.Policy == v1.DriftCorrect
	if !watchesDrift(config, seen) || config.Status.LastAppliedTime == nil || !seen.Comparable() {
		return
	}
	if p.Requested() || corrects && config.Status.Drift != nil && config.Status.Phase == v1.PhaseApplied {
		c.turns.set(config, time.Time{})
	}
	if time.Now().Before(c.turns.next(config)) {
		return
	}
	drift, err := seen.router.Drift(ctx, seen.standing.Owner)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot compare the router with its baseline")
	}
	if err != nil || drift.Busy {
		return
	}
	c.turns.set(config, time.Now())
	drift.Diff = seen.change.MaskDiff(drift.Diff)
	seen.drift, seen.Corrects = &drift, corrects && drift.Diff != nil && drift.Diff.Total > 0
}

// awaitTurn asks for a pass at the config's next comparison. While the router is not ready, its target wakes the config.
func (c controller) awaitTurn(config *v1.VRouterConfig, seen *observation, outcome reconcile.Outcome) reconcile.Outcome {
	if !watchesDrift(config, seen) || config.Status.LastAppliedTime == nil {
		return outcome
	}
	wait := time.Until(c.turns.next(config))
	switch {
	case wait > 0:
	case seen.Comparable():
		wait = overdueInterval
	default:
		wait = config.Spec.Drift.Period()
	}
	return noLaterThan(outcome, wait)
}

// showDrift keeps the Drifted condition.
func showDrift(p *pass, seen *observation) {
	config := p.Object
	status := &config.Status
	switch {
	case !watchesDrift(config, seen):
		dropDrift(status)
	case seen.drift == nil:
		if condition := meta.FindStatusCondition(status.Conditions, v1.ConditionDrifted); condition != nil {
			condition.ObservedGeneration = config.Generation
		}
	case seen.drift.Diff == nil:
		setDrifted(config, metav1.ConditionUnknown, v1.ReasonNoBaseline, "The router has nothing to be compared with until the next apply", nil)
	case seen.drift.Diff.Total == 0:
		if status.Drift != nil {
			p.Event(corev1.EventTypeNormal, v1.ReasonInSync, "The router is again as it was after the last apply")
		}
		setInSync(config)
	default:
		message := "The router has changed since the last apply: " + apply.NameLines(seen.drift.Diff)
		if status.Drift == nil || status.Drift.Digest != seen.drift.Diff.Digest {
			p.Event(corev1.EventTypeWarning, v1.ReasonDriftDetected, message)
		}
		setDrifted(config, metav1.ConditionTrue, v1.ReasonDriftDetected, message, seen.drift.Diff)
	}
}

func setInSync(config *v1.VRouterConfig) {
	setDrifted(config, metav1.ConditionFalse, v1.ReasonInSync, "The router is as it was after the last apply", nil)
}

func setDrifted(config *v1.VRouterConfig, value metav1.ConditionStatus, reason, message string, diff *vyos.Diff) {
	config.Status.Drift = diffStatus(diff, maxRecordLines)
	meta.SetStatusCondition(&config.Status.Conditions, metav1.Condition{
		Type: v1.ConditionDrifted, Status: value, Reason: reason, Message: message, ObservedGeneration: config.Generation,
	})
}

func dropDrift(status *v1.VRouterConfigStatus) {
	status.Drift = nil
	meta.RemoveStatusCondition(&status.Conditions, v1.ConditionDrifted)
}
