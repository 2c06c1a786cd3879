package daemon

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/specs"
)

func syncServer(ctx context.Context, p *pass) reconcile.Outcome {
	image, named := p.images.Resolve(p.Object)
	if !named {
		return reconcile.Blocked(v1.ReasonImageRequired, "No image is named for the server: set spec.image, or the manager's --default-daemon-image")
	}
	deployment := specs.Deployment(p.Object, image)
	if err := errors.Join(p.children.Apply(ctx, deployment), p.children.Apply(ctx, specs.Server(p.Object).DisruptionBudget())); err != nil {
		return reconcile.Failed(v1.ReasonDeploymentError, err)
	}
	p.Object.Status.ReadyReplicas = deployment.Status.ReadyReplicas
	if rollout.DeploymentDone(deployment) {
		return reconcile.Done(v1.ReasonDeploymentReady, "The server's Deployment is available")
	}
	return p.explainWait(ctx)
}

// explainWait looks for what keeps a pod from starting.
func (p *pass) explainWait(ctx context.Context) reconcile.Outcome {
	for _, ref := range p.Object.RedisSecrets() {
		secret := &corev1.Secret{}
		err := p.children.Cluster.Live.Get(ctx, client.ObjectKey{Namespace: p.Object.Namespace, Name: ref.Name}, secret)
		if client.IgnoreNotFound(err) != nil {
			return reconcile.Failed(v1.ReasonDeploymentError, fmt.Errorf("reading Secret %s: %w", ref.Name, err))
		}
		if _, found := secret.Data[ref.Key]; !found {
			return reconcile.Wait(v1.ReasonRedisSecretMissing, fmt.Sprintf("spec.redis needs a Secret %q with the key %q on %s",
				ref.Name, ref.Key, p.children.Cluster), reconcile.PollInterval).AsWarning()
		}
	}
	pods, err := p.pods(ctx)
	if err != nil {
		return reconcile.Failed(v1.ReasonDeploymentError, err)
	}
	message := "Waiting for the server's Deployment to become available"
	if failure := rollout.Failure(pods); failure != "" {
		return reconcile.Wait(v1.ReasonDeploymentProgressing, message+": "+failure, reconcile.RolloutInterval).AsWarning()
	}
	return reconcile.Wait(v1.ReasonDeploymentProgressing, message, reconcile.RolloutInterval)
}
