package daemon

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/specs"
)

func syncAddress(ctx context.Context, p *pass) reconcile.Outcome {
	service, status := specs.AgentService(p.Object), &p.Object.Status
	if err := errors.Join(p.children.Apply(ctx, service), p.children.Apply(ctx, specs.ControlService(p.Object))); err != nil {
		return reconcile.Failed(v1.ReasonServiceError, err)
	}
	pods, err := p.pods(ctx)
	if err != nil {
		return reconcile.Failed(v1.ReasonServiceError, err)
	}
	last := status.AgentAddress
	status.AgentAddress = specs.AgentAddress(p.Object, service, pods)
	if last != "" && last != status.AgentAddress {
		p.Event(corev1.EventTypeWarning, v1.ReasonAddressChanged, "The address is no longer "+last+"; agents that were enrolled with it still dial it")
	}
	switch {
	case status.AgentAddress != "":
		return reconcile.Done(v1.ReasonAddressPublished, "Agents dial "+status.AgentAddress)
	case service.Spec.Type == corev1.ServiceTypeLoadBalancer:
		return reconcile.Wait(v1.ReasonAddressPending, "Waiting for Service "+service.Name+" to get a load balancer", reconcile.PollInterval)
	default:
		return reconcile.Wait(v1.ReasonAddressPending, "Waiting for a pod of the server to get a node", reconcile.RolloutInterval)
	}
}
