package reconcile

import (
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
	watch "sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

// Serves reports whether a resource is this manager's to reconcile. The cache holds those of other shards too, since a
// resource may refer to one, or compete with one for a router or a node.
func (e Env) Serves(obj client.Object) bool {
	return e.Shard == nil || e.Shard.Matches(labels.Set(obj.GetLabels()))
}

// shardChanged passes the update by which a resource enters or leaves this manager's shard.
func (e Env) shardChanged() predicate.Predicate {
	return predicate.Funcs{UpdateFunc: func(update watch.UpdateEvent) bool { return e.Serves(update.ObjectOld) != e.Serves(update.ObjectNew) }}
}
