// Package operator wires the router operator together. It alone knows which providers exist.
package operator

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/runtime"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/controller/binding"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/controller/config"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/controller/finalizer"
	proxmoxcontroller "github.com/switchyard-operators/switchyard/operators/vrouter/internal/controller/proxmox"
	targetcontroller "github.com/switchyard-operators/switchyard/operators/vrouter/internal/controller/target"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/lookup"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/kubevirt"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/proxmox"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/webhook"
)

// New returns the operator with its real providers.
func New() manager.Operator { return WithProvider(nil) }

// WithProvider returns the operator with another way to reach all routers, or with the real providers for nil.
func WithProvider(newOpen func(*target.Clusters) provider.Open) manager.Operator {
	return manager.Operator{
		Name:     "vrouter-operator",
		Kinds:    []func(*runtime.Scheme) error{v1.AddToScheme, kubevirtv1.AddToScheme},
		Webhooks: webhook.Add,
		Controllers: func(ctx context.Context, rt *manager.Runtime) error {
			if err := lookup.AddIndexes(ctx, rt.Manager.GetFieldIndexer()); err != nil {
				return err
			}
			machines, err := kubevirt.Watch(rt.Clusters, rt.Loop.Client)
			if err != nil {
				return err
			}
			pool := proxmox.NewPool(ctx, rt.Loop)
			open := provider.ByType(map[v1.ProviderType]provider.Open{
				v1.ProviderKubeVirt: kubevirt.Open(rt.Clusters),
				v1.ProviderProxmox:  pool.Open,
			})
			if newOpen != nil {
				open = newOpen(rt.Clusters)
			}
			return errors.Join(
				binding.Add(rt),
				config.Add(rt, open),
				finalizer.Add(rt),
				proxmoxcontroller.Add(rt, pool),
				targetcontroller.Add(rt, open, machines, pool.VMChanges(), pool.ClusterChanges(rt.Manager.GetCache())),
			)
		},
	}
}
