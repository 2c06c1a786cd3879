package central

import (
	"context"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/vpa"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

func syncAutoscalers(ctx context.Context, p *pass) reconcile.Outcome {
	northd := specs.Northd(p.Object.Name)
	workloads := []vpa.Workload{{
		Kind: "Deployment", Name: northd.Name(), Labels: northd.Labels(), Autoscaling: p.Object.Spec.Northd.Deployment.VerticalAutoscaling,
	}}
	if spec, relay := p.Object.Spec.Relay, specs.Relay(p.Object.Name); spec != nil {
		workloads = append(workloads, vpa.Workload{Kind: "Deployment", Name: relay.Name(), Labels: relay.Labels(), Autoscaling: spec.VerticalAutoscaling})
	}
	for _, db := range specs.Databases(p.Object) {
		workloads = append(workloads, vpa.Workload{
			Kind: "StatefulSet", Name: db.Name(), Labels: db.Labels(), Autoscaling: db.Spec.VerticalAutoscaling,
			Floor: specs.DatabaseRequestFloor(),
		})
	}
	return vpa.Sync(ctx, p.children, workloads...)
}
