// Package proxmox reconciles ProxmoxClusters: it lists each one's VMs at its interval, and reports whether that works.
package proxmox

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/proxmox"
)

type pass = reconcile.Pass[*v1.ProxmoxCluster]

type controller struct{ pool *proxmox.Pool }

// Add adds the controller. It writes no target's status: the pool wakes the targets, which report for themselves.
func Add(rt *manager.Runtime, pool *proxmox.Pool) error {
	loop := &reconcile.Loop[*v1.ProxmoxCluster]{Env: rt.Loop, Sync: controller{pool}.sync, Gone: pool.Forget, Summary: v1.ConditionSynced}
	return loop.Controller(rt.Manager).WatchesRawSource(pool.HealthChanges()).Complete(loop)
}

func (c controller) sync(ctx context.Context, p *pass) reconcile.Outcome {
	status, interval := &p.Object.Status, p.Object.Spec.Interval()
	found, err := c.pool.Sync(ctx, p.Object)
	if err != nil {
		status.ActiveEndpoint, status.VMs = "", nil
		if errors.Is(err, proxmox.ErrInvalid) {
			return reconcile.Blocked(v1.ReasonInvalidSpec, err.Error())
		}
		// No watch tells of a Secret that was put right.
		return reconcile.Wait(reasonOf(err), err.Error(), min(interval, reconcile.PollInterval)).AsWarning()
	}
	if status.ActiveEndpoint != "" && status.ActiveEndpoint != found.Endpoint {
		p.Event(corev1.EventTypeNormal, v1.ReasonEndpointChanged, fmt.Sprintf("Using %s in place of %s", found.Endpoint, status.ActiveEndpoint))
	}
	status.LastSyncTime, status.ActiveEndpoint, status.VMs = new(metav1.Now()), found.Endpoint, &found.VMs
	message := "The VMs are listed"
	if found.VMs == 0 {
		message = "The token sees no VM: it needs VM.Audit on each router"
	}
	return reconcile.Done(v1.ReasonSyncSucceeded, message).RequeueAfter(interval)
}

func reasonOf(err error) string {
	switch {
	case errors.Is(err, proxmox.ErrCredentials):
		return v1.ReasonCredentialsUnavailable
	case errors.Is(err, proxmox.ErrUnauthorized):
		return v1.ReasonUnauthorized
	default:
		return v1.ReasonSyncFailed
	}
}
