// Package chassis is the controller of OVNChassis.
package chassis

import (
	"context"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	vpav1 "k8s.io/autoscaler/vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	"github.com/switchyard-operators/switchyard/internal/common/vpa"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/ovsdb"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
	"github.com/switchyard-operators/switchyard/operators/ovn/metrics"
)

type step = reconcile.Step[*pass]

func stages() [][]step {
	return [][]step{
		{{Name: "Central", Condition: v1alpha1.ConditionCentralReady, Run: resolveCentral}},
		{{Name: "ClientSecret", Condition: v1alpha1.ConditionCentralReady, Run: syncClientSecret}},
		{{Name: "Nodes", Condition: v1alpha1.ConditionNodesReady, Run: syncNodes}},
		{{Name: "OVS", Condition: v1alpha1.ConditionOVSReady, Run: syncOVS}},
		{{Name: "Controller", Condition: v1alpha1.ConditionControllerReady, Run: syncController}},
		{{Name: "Rollout", Condition: v1alpha1.ConditionRolloutReady, Run: roll}},
		{{Name: "ChassisVPA", Condition: vpa.Condition, Run: syncAutoscalers}},
		{{Name: "Maintenance", Condition: v1alpha1.ConditionMaintenanceReady, Run: maintain}},
	}
}

// services is what all passes share.
type services struct {
	management, liveManagement client.Reader
	clusters                   *target.Clusters
	images                     specs.ImageDefaults
	findChassis                ovsdb.FindChassis
	appctl                     ovsdb.Appctl
	// admission is held while a chassis takes new nodes.
	admission sync.Mutex
}

// pass is what the steps share.
type pass struct {
	*reconcile.Pass[*v1alpha1.OVNChassis]
	*services
	children *child.Set
	image    workload.Image

	// The Central step sets these.
	central     *v1alpha1.OVNCentral
	addresses   addresses
	holdRollout bool

	// The Nodes step sets these.
	census        nodes.Census
	members       []nodes.Member
	down, tainted map[string]bool

	// The OVS and Controller steps leave the stored DaemonSets here.
	ovs, controller *appsv1.DaemonSet
}

// Add adds the controller to the manager.
func Add(rt *manager.Runtime, images specs.ImageDefaults, appctl ovsdb.Appctl, findChassis ovsdb.FindChassis) error {
	keeper := &child.Keeper[*v1alpha1.OVNChassis]{Env: rt.Children, Kinds: []client.Object{
		&appsv1.DaemonSet{}, &batchv1.Job{}, &vpav1.VerticalPodAutoscaler{}, &corev1.ConfigMap{}, &corev1.Secret{},
	}}
	shared := &services{management: rt.Loop.Client, liveManagement: rt.Loop.Live, clusters: rt.Clusters, images: images, appctl: appctl, findChassis: findChassis}
	loop := &reconcile.Loop[*v1alpha1.OVNChassis]{Env: rt.Loop, Cleanup: keeper.Cleanup, Finalizer: child.Finalizer, Measure: measureRollout, Gone: metrics.ForgetRollout}
	loop.Sync = func(ctx context.Context, base *reconcile.Pass[*v1alpha1.OVNChassis]) reconcile.Outcome {
		children, outcome := keeper.Open(ctx, base)
		if children == nil {
			return reconcile.HoldAt(base, v1alpha1.ConditionCentralReady, outcome)
		}
		p := &pass{Pass: base, services: shared, children: children, image: images.Resolve(base.Object.Spec.Image)}
		defer p.learnVersion(ctx, base.Object.Status.InstalledImage)
		return reconcile.RunStages(ctx, p, stages()...)
	}

	builder := loop.Controller(rt.Manager)
	if err := keeper.Watch(builder, &v1alpha1.OVNChassisList{}); err != nil {
		return err
	}
	if err := watchInputs(builder, rt); err != nil {
		return err
	}
	return builder.Complete(loop)
}

func syncAutoscalers(ctx context.Context, p *pass) reconcile.Outcome {
	var workloads []vpa.Workload
	for _, component := range []workload.Component{specs.OVS(p.Object.Name), specs.Controller(p.Object.Name)} {
		workloads = append(workloads, vpa.Workload{
			Kind: "DaemonSet", Name: component.Name(), Labels: component.Labels(), Autoscaling: p.Object.Spec.VerticalAutoscaling,
		})
	}
	return vpa.Sync(ctx, p.children, workloads...)
}
