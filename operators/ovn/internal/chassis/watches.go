package chassis

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// nodeKind is watched as metadata: a change of labels is all that has to wake a chassis.
var nodeKind = metav1.TypeMeta{APIVersion: "v1", Kind: "Node"}

// watchInputs wakes a chassis for what it reads but does not own: its central, that one's client Secret, nodes, its
// DaemonSets' pods, and the other chassis of its cluster.
func watchInputs(b *builder.Builder, rt *manager.Runtime) error {
	attached := func(ctx context.Context, namespace string, wanted func(central string) bool) []ctrl.Request {
		var list v1alpha1.OVNChassisList
		if err := rt.Loop.Client.List(ctx, &list, client.InNamespace(namespace), client.UnsafeDisableDeepCopy); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "Cannot list the OVNChassis of a namespace", "namespace", namespace)
		}
		var requests []ctrl.Request
		for _, chassis := range list.Items {
			if wanted(chassis.Spec.CentralRef.Name) {
				requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&chassis)})
			}
		}
		return requests
	}
	b.Watches(&v1alpha1.OVNCentral{}, handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, changed client.Object) []ctrl.Request {
		return attached(ctx, changed.GetNamespace(), func(central string) bool { return central == changed.GetName() })
	}))

	secrets, err := rt.Clusters.Watch(&corev1.Secret{}, func(ctx context.Context, _ string, secret client.Object) []ctrl.Request {
		return attached(ctx, secret.GetNamespace(), func(central string) bool { return specs.ClientSecretName(central) == secret.GetName() })
	})
	if err != nil {
		return err
	}

	// A node matters to the chassis that lost it as much as to the one that gained it.
	placedOn := rt.Clusters.PlacedOn(&v1alpha1.OVNChassisList{})
	nodes, err := rt.Clusters.Watch(&metav1.PartialObjectMetadata{TypeMeta: nodeKind},
		func(ctx context.Context, cluster string, _ client.Object) []ctrl.Request {
			return placedOn(ctx, cluster)
		},
		predicate.LabelChangedPredicate{})
	if err != nil {
		return err
	}
	b.Watches(&v1alpha1.OVNChassis{}, handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, changed client.Object) []ctrl.Request {
		return slices.DeleteFunc(placedOn(ctx, asChassis(changed).TargetCluster()), func(request ctrl.Request) bool {
			return request.NamespacedName == client.ObjectKeyFromObject(changed)
		})
	}), builder.WithPredicates(predicate.Funcs{UpdateFunc: claimsChanged}))

	pods, err := rt.Clusters.Watch(&corev1.Pod{}, func(ctx context.Context, cluster string, pod client.Object) []ctrl.Request {
		return slices.DeleteFunc(placedOn(ctx, cluster), func(request ctrl.Request) bool {
			return request.Namespace != pod.GetNamespace() || request.Name != pod.GetLabels()[workload.LabelInstance]
		})
	}, predicate.Funcs{UpdateFunc: servingChanged})
	if err != nil {
		return err
	}
	b.WatchesRawSource(secrets).WatchesRawSource(nodes).WatchesRawSource(pods)
	return nil
}

// servingChanged reports whether a pod has become ready, or has stopped being so.
func servingChanged(update event.UpdateEvent) bool {
	before, wasPod := update.ObjectOld.(*corev1.Pod)
	after, isPod := update.ObjectNew.(*corev1.Pod)
	return wasPod && isPod && serves(before) != serves(after)
}

// claimsChanged reports whether a chassis may now select, hold or release other nodes than before.
func claimsChanged(update event.UpdateEvent) bool {
	before, after := asChassis(update.ObjectOld), asChassis(update.ObjectNew)
	return before.Generation != after.Generation || !slices.EqualFunc(before.Status.Nodes, after.Status.Nodes, func(a, b v1alpha1.OVNChassisNodeStatus) bool {
		return a.Name == b.Name && a.Leaving == b.Leaving && a.Released == b.Released
	})
}

func asChassis(obj client.Object) *v1alpha1.OVNChassis {
	return obj.(*v1alpha1.OVNChassis) //nolint:forcetypeassert // the watch is of this kind
}
