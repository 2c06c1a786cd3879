// Package restore is the controller of OVNRestore. It prepares the first file of a new Raft cluster beside a member's
// own, and the central's controller switches to it. Until then the database is untouched.
package restore

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/ovsdb"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// services is what all passes share.
type services struct {
	management, liveManagement client.Reader
	keeper                     *child.Keeper[*v1alpha1.OVNRestore]
	images                     specs.ImageDefaults
	appctl                     ovsdb.Appctl
	members                    ovsdb.Members
}

type pass struct {
	*reconcile.Pass[*v1alpha1.OVNRestore]
	*services
	central  *v1alpha1.OVNCentral
	children *child.Set
}

// Add adds the controller to the manager.
func Add(rt *manager.Runtime, images specs.ImageDefaults, appctl ovsdb.Appctl, members ovsdb.Members) error {
	shared := &services{
		management: rt.Loop.Client, liveManagement: rt.Loop.Live, images: images, appctl: appctl, members: members,
		keeper: &child.Keeper[*v1alpha1.OVNRestore]{Env: rt.Children, Kinds: []client.Object{&batchv1.Job{}}},
	}
	loop := &reconcile.Loop[*v1alpha1.OVNRestore]{Env: rt.Loop, Finalizer: child.Finalizer}
	loop.Sync = func(ctx context.Context, base *reconcile.Pass[*v1alpha1.OVNRestore]) reconcile.Outcome {
		return (&pass{Pass: base, services: shared}).advance(ctx)
	}
	loop.Cleanup = func(ctx context.Context, base *reconcile.Pass[*v1alpha1.OVNRestore]) reconcile.Outcome {
		// Past the point of no return, stopping would leave every chassis without its database.
		if committed(base.Object) && base.Object.Annotations[api.AnnotationAbandonChildren] != "true" {
			if outcome := loop.Sync(ctx, base); !outcome.OK {
				return outcome
			}
		}
		return shared.keeper.Cleanup(ctx, base)
	}

	builder := loop.Controller(rt.Manager).
		Watches(&v1alpha1.OVNCentral{}, handler.EnqueueRequestsFromMapFunc(shared.concernedBy)).
		Watches(&v1alpha1.OVNRestore{}, handler.EnqueueRequestsFromMapFunc(shared.concernedBy))
	if err := shared.keeper.Watch(builder, &v1alpha1.OVNRestoreList{}); err != nil {
		return err
	}
	return builder.Complete(loop)
}

// concernedBy names the unfinished restores of a central, or those that may be waiting for another restore.
func (s *services) concernedBy(ctx context.Context, changed client.Object) (requests []ctrl.Request) {
	var restores v1alpha1.OVNRestoreList
	if err := s.management.List(ctx, &restores, client.InNamespace(changed.GetNamespace()), client.UnsafeDisableDeepCopy); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot list each OVNRestore of a namespace", "namespace", changed.GetNamespace())
	}
	for _, restore := range restores.Items {
		phase := restore.Status.Phase
		concerned := restore.Spec.CentralRef.Name == changed.GetName() && phase != v1alpha1.RestoreSucceeded && phase != v1alpha1.RestoreFailed
		if _, isRestore := changed.(*v1alpha1.OVNRestore); isRestore {
			concerned = restore.Name != changed.GetName() && phase == v1alpha1.RestorePending
		}
		if concerned {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&restore)})
		}
	}
	return requests
}
