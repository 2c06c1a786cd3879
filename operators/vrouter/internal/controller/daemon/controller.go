// Package daemon reconciles VRouterDaemons: it runs the server that agents dial.
package daemon

import (
	"context"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	vpav1 "k8s.io/autoscaler/vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/vpa"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/specs"
)

type step = reconcile.Step[*pass]

func stages() [][]step {
	return [][]step{
		{{Name: "TLS", Condition: v1.ConditionTLSReady, Run: syncTLS}},
		{
			{Name: "Server", Condition: v1.ConditionServerReady, Run: syncServer},
			{Name: "Address", Condition: v1.ConditionAddressReady, Run: syncAddress},
			{Name: "VPA", Condition: vpa.Condition, Run: syncAutoscaler},
		},
	}
}

// pass is what the steps share.
type pass struct {
	*reconcile.Pass[*v1.VRouterDaemon]
	children *child.Set
	images   specs.ImageDefaults
}

// Add adds the controller.
func Add(rt *manager.Runtime, images specs.ImageDefaults) error {
	keeper := &child.Keeper[*v1.VRouterDaemon]{Env: rt.Children, Kinds: []client.Object{
		&appsv1.Deployment{}, &policyv1.PodDisruptionBudget{}, &vpav1.VerticalPodAutoscaler{}, &corev1.Service{},
		&certmanagerv1.Certificate{}, &certmanagerv1.Issuer{}, &corev1.Secret{},
	}}
	loop := &reconcile.Loop[*v1.VRouterDaemon]{Env: rt.Loop, Finalizer: child.Finalizer, Cleanup: keeper.Cleanup}
	loop.Sync = func(ctx context.Context, base *reconcile.Pass[*v1.VRouterDaemon]) reconcile.Outcome {
		children, outcome := keeper.Open(ctx, base)
		if children == nil {
			return reconcile.HoldAt(base, v1.ConditionTLSReady, outcome)
		}
		return reconcile.RunStages(ctx, &pass{Pass: base, children: children, images: images}, stages()...)
	}
	builder := loop.Controller(rt.Manager)
	if err := keeper.Watch(builder, &v1.VRouterDaemonList{}); err != nil {
		return err
	}
	return builder.Complete(loop)
}

func syncAutoscaler(ctx context.Context, p *pass) reconcile.Outcome {
	server := specs.Server(p.Object)
	return vpa.Sync(ctx, p.children, vpa.Workload{
		Kind: "Deployment", Name: server.Name(), Labels: server.Labels(), Autoscaling: p.Object.Spec.VerticalAutoscaling,
	})
}

func (p *pass) pods(ctx context.Context) ([]corev1.Pod, error) {
	return p.children.Cluster.Pods(ctx, p.Object.Namespace, specs.Server(p.Object).Labels())
}
