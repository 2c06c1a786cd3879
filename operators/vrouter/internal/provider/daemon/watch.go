package daemon

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/lookup"
)

// Watch returns a source that wakes the targets of a VRouterDaemon when that changes, as when a pod becomes available.
func Watch(cache cache.Cache) source.Source {
	return source.Kind(cache, &v1.VRouterDaemon{}, handler.TypedEnqueueRequestsFromMapFunc(func(ctx context.Context, daemon *v1.VRouterDaemon) []ctrl.Request {
		return lookup.Requests(ctx, cache, &v1.VRouterTargetList{}, lookup.ReferringTo(v1.KindDaemon, daemon))
	}))
}
