package central

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/upgrade"
)

func syncNorthd(ctx context.Context, p *pass) reconcile.Outcome {
	if !p.addressesPublished() {
		return waitForAddresses()
	}
	deployment := specs.NorthdDeployment(p.Object, workload.Image(p.record.Northd()))
	if err := p.children.ApplyWorkload(ctx, deployment); err != nil {
		return reconcile.Failed(v1alpha1.ReasonDeploymentError, fmt.Errorf("ensuring northd Deployment: %w", err))
	}
	if !rollout.DeploymentDone(deployment) {
		return reconcile.Wait(v1alpha1.ReasonDeploymentProgressing, "Waiting for the northd Deployment to become available", reconcile.RolloutInterval)
	}
	active, err := p.findActiveNorthd(ctx)
	if err != nil {
		return reconcile.Wait(v1alpha1.ReasonDeploymentProgressing, "Waiting for a northd replica to become active: "+err.Error(),
			min(p.pace(v1alpha1.ConditionNorthdReady, nil), reconcile.RolloutInterval))
	}
	if !p.databaseRolling && p.record.Upgrade == nil {
		p.recordInstalled(ctx, active)
	}
	return reconcile.Done(v1alpha1.ReasonDeploymentReady, "The northd Deployment is available").RequeueAfter(recheckInterval)
}

// recordInstalled ends the first rollout. Without an answer the version stays unknown, and the next pass asks again.
func (p *pass) recordInstalled(ctx context.Context, northd string) {
	status := &p.Object.Status
	if status.InstalledImage = p.image.Reference; status.InstalledVersion == "" {
		answer, _ := p.ask(ctx, northd, specs.NorthdContainer, specs.NorthdSocket, "version")
		status.InstalledVersion = upgrade.ParseVersion(answer)
	}
}

// findActiveNorthd exists because all replicas can be ready and on standby, with nothing being compiled.
func (p *pass) findActiveNorthd(ctx context.Context) (string, error) {
	pods, err := p.pods(ctx, specs.Northd(p.Object.Name).Labels())
	if err != nil {
		return "", err
	}
	problem := errors.New("none holds the Southbound lock")
	for _, pod := range pods {
		if !rollout.PodReady(&pod) {
			continue
		}
		answer, err := p.ask(ctx, pod.Name, specs.NorthdContainer, specs.NorthdSocket, "status")
		if err != nil {
			problem = fmt.Errorf("asking %s: %w", pod.Name, err)
		} else if strings.TrimSpace(answer) == "Status: active" {
			return pod.Name, nil
		}
	}
	return "", problem
}
