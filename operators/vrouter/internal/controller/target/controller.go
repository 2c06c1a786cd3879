// Package target reconciles VRouterTargets: it reports whether each router runs and answers, and notices reboots.
package target

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
)

type pass = reconcile.Pass[*v1.VRouterTarget]

type controller struct{ open provider.Open }

// Add adds the controller. machines wakes a target when its provider sees its VM change.
func Add(rt *manager.Runtime, open provider.Open, machines source.Source) error {
	loop := &reconcile.Loop[*v1.VRouterTarget]{Env: rt.Loop, Sync: controller{open}.sync}
	return loop.Controller(rt.Manager).
		WatchesRawSource(machines).
		WatchesRawSource(rt.Clusters.Changes(rt.Clusters.PlacedOn(&v1.VRouterTargetList{}))).
		Complete(loop)
}

func (c controller) sync(ctx context.Context, p *pass) reconcile.Outcome {
	health := c.open.Check(ctx, p.Object)
	if health.Outcome.Postponed() {
		return health.Outcome
	}
	p.Object.Status.VMRunning = nil
	if health.Router != nil {
		p.Object.Status.VMRunning = new(health.State.Running)
	}
	noteBoot(p, health.State.BootID)
	if health.Outcome.OK {
		return health.Outcome.RequeueAfter(provider.ProbeInterval)
	}
	return health.Outcome
}

// noteBoot records the boot ID. The change of status wakes the router's configs.
func noteBoot(p *pass, bootID string) {
	status := &p.Object.Status
	if bootID == "" || bootID == status.BootID {
		return
	}
	if status.BootID != "" {
		status.LastRebootTime = new(metav1.Now())
		p.Event(corev1.EventTypeNormal, v1.ReasonRouterRebooted, "The router has a new boot ID, "+bootID)
	}
	status.BootID = bootID
}
