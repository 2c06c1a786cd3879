// Package target reconciles VRouterTargets: it reports whether each router runs and answers, and notices reboots.
package target

import (
	"context"
	"fmt"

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

// Add adds the controller. Each of machines wakes a target when its provider sees its router change.
func Add(rt *manager.Runtime, open provider.Open, machines ...source.Source) error {
	loop := &reconcile.Loop[*v1.VRouterTarget]{Env: rt.Loop, Sync: controller{open}.sync}
	builder := loop.Controller(rt.Manager).WatchesRawSource(rt.Clusters.Changes(rt.Clusters.PlacedOn(&v1.VRouterTargetList{})))
	for _, changes := range machines {
		builder = builder.WatchesRawSource(changes)
	}
	return builder.Complete(loop)
}

func (c controller) sync(ctx context.Context, p *pass) reconcile.Outcome {
	health := c.open.Glance(ctx, p.Object)
	if health.Outcome.Postponed() {
		return health.Outcome
	}
	noteRouter(p)
	p.Object.Status.VMRunning = nil
	if health.Router != nil {
		p.Object.Status.VMRunning = new(health.State.Running)
		noteNode(p, health.State.Node)
	}
	noteBoot(p, health.State.BootID)
	if health.Outcome.OK {
		return health.Outcome.RequeueAfter(health.State.NextProbe())
	}
	return health.Outcome
}

// noteRouter keeps another router's boot and node from being taken for a reboot and a migration.
func noteRouter(p *pass) {
	status, id := &p.Object.Status, p.Object.RouterID()
	if status.RouterID != "" && status.RouterID != id {
		status.BootID, status.LastRebootTime, status.ProxmoxNode = "", nil, ""
	}
	status.RouterID = id
}

func noteNode(p *pass, node string) {
	status := &p.Object.Status
	if node != "" && status.ProxmoxNode != "" && node != status.ProxmoxNode {
		p.Event(corev1.EventTypeNormal, v1.ReasonRouterMoved, fmt.Sprintf("The VM has moved from node %q to node %q", status.ProxmoxNode, node))
	}
	status.ProxmoxNode = node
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
