package binding

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// gatherPerRouter is how long news of configs is gathered. A pass looks at every router, so one for each piece of news
// would cost the square of the fleet.
const gatherPerRouter = 500 * time.Microsecond

type queue = workqueue.TypedRateLimitingInterface[ctrl.Request]

// ownerOfConfig wakes the binding that controls a config.
func (c controller) ownerOfConfig() handler.EventHandler {
	wake := func(ctx context.Context, config client.Object, q queue) {
		owner := metav1.GetControllerOfNoCopy(config)
		if owner == nil || owner.Kind != v1.KindBinding {
			return
		}
		key := client.ObjectKey{Namespace: config.GetNamespace(), Name: owner.Name}
		var binding v1.VRouterBinding
		var delay time.Duration
		if c.Client.Get(ctx, key, &binding, client.UnsafeDisableDeepCopy) == nil && binding.Status.Routers != nil {
			delay = time.Duration(binding.Status.Routers.Total) * gatherPerRouter
		}
		q.AddAfter(ctrl.Request{NamespacedName: key}, delay)
	}
	return handler.Funcs{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, q queue) { wake(ctx, e.Object, q) },
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, q queue) { wake(ctx, e.Object, q) },
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, q queue) {
			wake(ctx, e.ObjectOld, q)
			wake(ctx, e.ObjectNew, q)
		},
	}
}
