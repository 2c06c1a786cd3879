// Package operator puts the ovn-operator together.
package operator

import (
	"context"
	"errors"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/runtime"
	vpav1 "k8s.io/autoscaler/vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/central"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/chassis"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/ovsdb"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/restore"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/webhook"
)

// New describes the operator. images is read when the manager starts, so flags may still change it.
func New(images *specs.ImageDefaults, appctl ovsdb.Appctl, members ovsdb.Members, findChassis ovsdb.FindChassis) manager.Operator {
	return manager.Operator{
		Name:  "ovn-operator",
		Kinds: []func(*runtime.Scheme) error{v1alpha1.AddToScheme, certmanagerv1.AddToScheme, vpav1.AddToScheme},
		Cache: onlyChildren,
		Controllers: func(_ context.Context, rt *manager.Runtime) error {
			return errors.Join(
				central.Add(rt, *images, appctl, members), chassis.Add(rt, *images, appctl, findChassis), restore.Add(rt, *images, appctl, members),
			)
		},
		Webhooks: func(rt *manager.Runtime) error { return webhook.Add(rt.Manager) },
	}
}

func onlyChildren() map[client.Object]cache.ByObject {
	narrowed := child.Only(
		&appsv1.DaemonSet{}, &appsv1.Deployment{}, &appsv1.StatefulSet{}, &batchv1.CronJob{}, &batchv1.Job{},
		&corev1.ConfigMap{}, &corev1.PersistentVolumeClaim{}, &corev1.Service{}, &policyv1.PodDisruptionBudget{},
	)
	narrowed[&corev1.Pod{}] = chassis.PodCache()
	return narrowed
}
