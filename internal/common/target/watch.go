package target

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"
	"sigs.k8s.io/multicluster-runtime/pkg/multicluster"
)

type queue = workqueue.TypedRateLimitingInterface[ctrl.Request]

// MapFunc names the resources that care about an object on a cluster. The management cluster's name is "".
type MapFunc func(ctx context.Context, cluster string, obj client.Object) []ctrl.Request

// Watch returns a source, for one controller, of a kind's events on the management cluster and on every registered
// one. Where the kind is missing, the watch starts once it is installed.
func (c *Clusters) Watch(kind client.Object, toRequests MapFunc, predicates ...predicate.Predicate) (source.Source, error) {
	c.mu.Lock()
	if !slices.ContainsFunc(c.watched, func(k client.Object) bool { return reflect.TypeOf(k) == reflect.TypeOf(kind) }) {
		c.watched = append(c.watched, kind)
	}
	c.mu.Unlock()

	w := &watch{clusters: c, kind: kind, toRequests: toRequests, predicates: predicates, started: make(chan struct{})}
	if err := c.manager.Add(w); err != nil {
		return nil, fmt.Errorf("watching %T: %w", kind, err)
	}
	return source.Func(func(_ context.Context, q queue) error {
		w.queue = q
		close(w.started)
		return nil
	}), nil
}

// Changes returns a source that fires whenever a registered cluster becomes usable or stops being so.
func (c *Clusters) Changes(toRequests func(ctx context.Context, cluster string) []ctrl.Request) source.Source {
	return source.Func(func(ctx context.Context, q queue) error {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.listeners = append(c.listeners, func(name string) {
			for _, request := range toRequests(ctx, name) {
				q.Add(request)
			}
		})
		return nil
	})
}

func (c *Clusters) watchedKinds() []client.Object {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.watched
}

// watch feeds one controller's queue from each cluster that is engaged. Unlike multicluster-runtime's own source it
// never blocks or fails an engagement, which would hold up every other cluster or end the manager.
type watch struct {
	clusters   *Clusters
	kind       client.Object
	toRequests MapFunc
	predicates []predicate.Predicate

	started chan struct{}
	queue   queue
}

// Start implements manager.Runnable, and covers the management cluster.
func (w *watch) Start(ctx context.Context) error {
	w.follow(ctx, "", w.clusters.local.runtime)
	return nil
}

// Engage implements multicluster.Aware.
func (w *watch) Engage(ctx context.Context, name multicluster.ClusterName, cl cluster.Cluster) error {
	go w.follow(ctx, name.String(), cl)
	return nil
}

func (w *watch) follow(ctx context.Context, name string, cl cluster.Cluster) {
	select {
	case <-ctx.Done():
	case <-w.started:
	}
	for late := false; ctx.Err() == nil; late = true {
		attached, err := w.attach(ctx, name, cl)
		if attached {
			if late {
				w.clusters.notify(name)
			}
			return
		}
		if err != nil && ctx.Err() == nil {
			ctrl.LoggerFrom(ctx).Error(err, "Cannot start a watch", "kind", fmt.Sprintf("%T", w.kind))
		}
		sleep(ctx, w.clusters.options.ProbeInterval)
	}
}

func (w *watch) attach(ctx context.Context, name string, cl cluster.Cluster) (bool, error) {
	if served, err := serves(cl, w.kind); !served {
		return false, err
	}
	informer, err := cl.GetCache().GetInformer(ctx, w.kind, cache.BlockUntilSynced(false))
	if err != nil {
		return false, err
	}
	events := &source.Informer{
		Informer:   informer,
		Predicates: w.predicates,
		Handler: handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, obj client.Object) []ctrl.Request {
			// A child may outlive its namespace's place in --watch-namespaces, and its owner can then not be read.
			return slices.DeleteFunc(w.toRequests(ctx, name, obj), func(r ctrl.Request) bool { return !w.clusters.local.Allows(r.Namespace) })
		}),
	}
	err = events.Start(ctx, w.queue)
	return err == nil, err
}
