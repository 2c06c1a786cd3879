// Package operator wires the router operator together. It alone knows which providers exist.
package operator

import (
	"context"
	"errors"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/runtime"
	vpav1 "k8s.io/autoscaler/vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/controller/binding"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/controller/config"
	daemoncontroller "github.com/switchyard-operators/switchyard/operators/vrouter/internal/controller/daemon"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/controller/finalizer"
	proxmoxcontroller "github.com/switchyard-operators/switchyard/operators/vrouter/internal/controller/proxmox"
	targetcontroller "github.com/switchyard-operators/switchyard/operators/vrouter/internal/controller/target"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/lookup"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/daemon"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/kubevirt"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/proxmox"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/secrets"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/specs"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/webhook"
)

// New returns the operator with its real providers.
func New() manager.Operator { return WithImages(&specs.ImageDefaults{}) }

// WithImages is New with defaults for daemons. They are read when the manager starts, so flags may still change them.
func WithImages(images *specs.ImageDefaults) manager.Operator { return assemble(images, nil) }

// WithProvider returns the operator with another way to reach all routers.
func WithProvider(newOpen func(*target.Clusters) provider.Open) manager.Operator {
	return assemble(&specs.ImageDefaults{}, newOpen)
}

func assemble(images *specs.ImageDefaults, newOpen func(*target.Clusters) provider.Open) manager.Operator {
	return manager.Operator{
		Name:  "vrouter-operator",
		Kinds: []func(*runtime.Scheme) error{v1.AddToScheme, kubevirtv1.AddToScheme, certmanagerv1.AddToScheme, vpav1.AddToScheme},
		Cache: func() map[client.Object]cache.ByObject {
			return child.Only(&appsv1.Deployment{}, &corev1.Service{}, &policyv1.PodDisruptionBudget{})
		},
		Webhooks: webhook.Add,
		Controllers: func(ctx context.Context, rt *manager.Runtime) error {
			if err := lookup.AddIndexes(ctx, rt.Manager.GetFieldIndexer()); err != nil {
				return err
			}
			machines, err := kubevirt.Watch(rt.Clusters, rt.Loop.Client)
			if err != nil {
				return err
			}
			labelled, err := secrets.NewStore(rt)
			if err != nil {
				return err
			}
			pool := proxmox.NewPool(ctx, rt.Loop)
			open := provider.ByType(map[v1.ProviderType]provider.Open{
				v1.ProviderKubeVirt:      kubevirt.Open(ctx, rt.Clusters),
				v1.ProviderProxmox:       pool.Open,
				v1.ProviderVRouterDaemon: daemon.New(ctx, rt.Loop, rt.Clusters).Open,
			})
			if newOpen != nil {
				open = newOpen(rt.Clusters)
			}
			return errors.Join(
				binding.Add(rt, labelled),
				config.Add(rt, open, labelled),
				daemoncontroller.Add(rt, *images),
				finalizer.Add(rt),
				proxmoxcontroller.Add(rt, pool),
				targetcontroller.Add(rt, open, machines, pool.VMChanges(), pool.ClusterChanges(rt.Manager.GetCache()), daemon.Watch(rt.Manager.GetCache())),
			)
		},
	}
}
