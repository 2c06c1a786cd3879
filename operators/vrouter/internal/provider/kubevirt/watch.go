package kubevirt

import (
	"context"
	"slices"

	kubevirtv1 "kubevirt.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/switchyard-operators/switchyard/internal/common/target"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/lookup"
)

// Watch returns a source that wakes the targets of a VM when it starts, stops or moves, or its agent comes or goes.
func Watch(clusters *target.Clusters, cache client.Reader) (source.Source, error) {
	targets := func(ctx context.Context, cluster string, vmi client.Object) []ctrl.Request {
		router := v1.KubeVirtRouterID(cluster, client.ObjectKeyFromObject(vmi))
		return lookup.Requests(ctx, cache, &v1.VRouterTargetList{}, lookup.OfRouter(router))
	}
	return clusters.Watch(&kubevirtv1.VirtualMachineInstance{}, targets, predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return !slices.Equal(vitals(e.ObjectOld), vitals(e.ObjectNew))
	}})
}

// vitals is the part of a VMI that bears on reaching its guest.
func vitals(obj client.Object) []string {
	vmi, ok := obj.(*kubevirtv1.VirtualMachineInstance)
	if !ok {
		return nil
	}
	vitals := []string{string(vmi.UID), string(vmi.Status.Phase), vmi.Status.NodeName}
	for _, condition := range vmi.Status.Conditions {
		vitals = append(vitals, string(condition.Type), string(condition.Status))
	}
	return vitals
}
