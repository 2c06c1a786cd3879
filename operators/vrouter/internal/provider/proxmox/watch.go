package proxmox

import (
	"context"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/lookup"
)

type queue = workqueue.TypedRateLimitingInterface[ctrl.Request]

// waker is a source for one controller. What comes before that starts is dropped: it begins with a pass of everything.
type waker struct{ queue atomic.Pointer[queue] }

// Start implements source.Source.
func (w *waker) Start(_ context.Context, q queue) error {
	w.queue.Store(&q)
	return nil
}

func (w *waker) String() string { return "changes in Proxmox" }

func (w *waker) wake(name types.NamespacedName) {
	if q := w.queue.Load(); q != nil {
		(*q).Add(ctrl.Request{NamespacedName: name})
	}
}

// VMChanges wakes a target when a listing shows that its VM has come, gone, moved, stopped or started anew.
func (p *Pool) VMChanges() source.Source { return &p.targets }

// HealthChanges wakes a ProxmoxCluster when a router's call finds that it has failed or recovered.
func (p *Pool) HealthChanges() source.Source { return &p.clusters }

// ClusterChanges wakes the targets of a ProxmoxCluster when it comes, goes, is edited, fails or recovers.
func (p *Pool) ClusterChanges(informers cache.Cache) source.Source {
	targets := func(ctx context.Context, cluster *v1.ProxmoxCluster) []ctrl.Request {
		return lookup.Requests(ctx, p.env.Client, &v1.VRouterTargetList{}, lookup.ReferringTo(v1.KindProxmoxCluster, cluster))
	}
	changed := predicate.TypedFuncs[*v1.ProxmoxCluster]{UpdateFunc: func(e event.TypedUpdateEvent[*v1.ProxmoxCluster]) bool {
		return e.ObjectOld.Generation != e.ObjectNew.Generation || syncReason(e.ObjectOld) != syncReason(e.ObjectNew)
	}}
	return source.Kind(informers, &v1.ProxmoxCluster{}, handler.TypedEnqueueRequestsFromMapFunc(targets), changed)
}

func syncReason(cluster *v1.ProxmoxCluster) string {
	if synced := meta.FindStatusCondition(cluster.Status.Conditions, v1.ConditionSynced); synced != nil {
		return synced.Reason
	}
	return ""
}

func (p *Pool) wakeTargets(cluster types.NamespacedName, vmids []int32) {
	for _, vmid := range vmids {
		for _, target := range lookup.Requests(p.life, p.env.Client, &v1.VRouterTargetList{}, lookup.OfRouter(v1.ProxmoxRouterID(cluster, vmid))) {
			p.targets.wake(target.NamespacedName)
		}
	}
}
