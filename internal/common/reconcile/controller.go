package reconcile

import (
	"time"

	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

const (
	firstBackoff = 100 * time.Millisecond
	maxBackoff   = 30 * time.Second
)

// Controller starts a builder for the loop's kind. Add the watches, then call Complete with the loop.
// A resource's own status writes do not wake it.
func (l *Loop[T]) Controller(mgr ctrl.Manager) *builder.Builder {
	changed := predicate.Or(predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{}, l.shardChanged())
	return ctrl.NewControllerManagedBy(mgr).
		For(NewObject[T](), builder.WithPredicates(changed)).
		WithOptions(controller.Options{
			RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](firstBackoff, maxBackoff),
		})
}
