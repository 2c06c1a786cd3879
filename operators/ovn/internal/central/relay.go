package central

import (
	"context"
	"errors"
	"fmt"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

func syncRelay(ctx context.Context, p *pass) reconcile.Outcome {
	central, status := p.Object, &p.Object.Status
	status.RelayDBAddress = specs.LastRelayNodeAddress(central)
	if central.Spec.Relay == nil {
		status.RelayAddress = ""
		return p.removeRelay(ctx)
	}
	if status.Southbound.InternalDBAddress == "" {
		return reconcile.Wait(v1alpha1.ReasonWaitingForEndpoints, "Waiting for the Southbound database address to be published", reconcile.PollInterval)
	}

	deployment, service := specs.RelayDeployment(central, workload.Image(p.record.Relays())), specs.RelayService(central)
	if err := errors.Join(p.children.ApplyWorkload(ctx, deployment), p.children.Apply(ctx, service)); err != nil {
		return reconcile.Failed(v1alpha1.ReasonDeploymentError, err)
	}
	if status.RelayAddress = specs.RelayAddress(central, service); status.RelayAddress == "" {
		return reconcile.Wait(v1alpha1.ReasonServicePending,
			fmt.Sprintf("Waiting for Service %s to be assigned a cluster IP", service.Name), reconcile.PollInterval)
	}
	if central.Spec.Relay.ExternallyReachable {
		pods, err := p.pods(ctx, specs.Relay(central.Name).Labels())
		if err != nil {
			return reconcile.Failed(v1alpha1.ReasonDeploymentError, err)
		}
		status.RelayDBAddress = specs.RelayNodeAddress(central, pods)
	}
	if !rollout.DeploymentDone(deployment) {
		return reconcile.Wait(v1alpha1.ReasonDeploymentProgressing, "Waiting for the sb-relay Deployment to become available", reconcile.RolloutInterval)
	}

	message := "The sb-relay Deployment is available at " + status.RelayAddress
	if status.RelayDBAddress != "" {
		message += " and at " + status.RelayDBAddress + " outside the cluster"
	}
	return reconcile.Done(v1alpha1.ReasonDeploymentReady, message)
}

func (p *pass) removeRelay(ctx context.Context) reconcile.Outcome {
	// The Certificate goes before the Secret that it would make again.
	for _, obj := range []client.Object{&corev1.Service{}, &appsv1.Deployment{}, &certmanagerv1.Certificate{}, &corev1.Secret{}} {
		obj.SetName(specs.Relay(p.Object.Name).Name())
		if err := p.children.Delete(ctx, obj); err != nil {
			return reconcile.Failed(v1alpha1.ReasonDeploymentError, fmt.Errorf("removing the relay: %w", err))
		}
	}
	return reconcile.Done(v1alpha1.ReasonRelayNotRequired, "spec.relay is not set; clients connect to the Southbound database directly")
}
