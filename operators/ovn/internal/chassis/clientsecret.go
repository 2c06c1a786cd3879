package chassis

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// syncClientSecret settles the Secret that the pods mount: the central's own, or a copy if that is on another cluster.
func syncClientSecret(ctx context.Context, p *pass) reconcile.Outcome {
	key := client.ObjectKey{Namespace: p.Object.Namespace, Name: p.central.Status.ClientSecretName}
	if p.central.TargetCluster() == p.Object.TargetCluster() {
		return p.mount(key.Name)
	}

	home, err := p.clusters.Resolve(p.central.TargetCluster(), key.Namespace)
	if err != nil {
		return target.Unavailable(err)
	}
	source := &corev1.Secret{}
	switch err := home.Live.Get(ctx, key, source); {
	case apierrors.IsNotFound(err):
		return reconcile.Wait(v1alpha1.ReasonClientSecretPending,
			fmt.Sprintf("Waiting for the OVN client Secret %s the OVNCentral publishes", key), reconcile.PollInterval)
	case err != nil:
		return reconcile.Failed(v1alpha1.ReasonClientSecretReadError, fmt.Errorf("reading OVN client Secret %s: %w", key, err))
	}
	if missing := workload.MissingKey(source); missing != "" {
		return reconcile.Wait(v1alpha1.ReasonClientSecretIncomplete,
			fmt.Sprintf("OVN client Secret %s carries no %s yet", key, missing), reconcile.PollInterval)
	}

	secret := specs.ClientSecretCopy(p.Object.Name, source)
	if err := p.writeCopy(ctx, secret); err != nil {
		return reconcile.Failed(v1alpha1.ReasonClientSecretCopyFailed,
			fmt.Errorf("updating the OVN client Secret copy %s/%s: %w", key.Namespace, secret.Name, err))
	}
	return p.mount(secret.Name)
}

// writeCopy also drops the keys that others added, which an apply leaves alone.
func (p *pass) writeCopy(ctx context.Context, secret *corev1.Secret) error {
	wanted := secret.Data
	if err := p.children.Apply(ctx, secret); err != nil || len(secret.Data) == len(wanted) {
		return err
	}
	drifted := secret.DeepCopy()
	secret.Data = wanted
	return p.children.Cluster.Client.Patch(ctx, secret, client.MergeFrom(drifted))
}

func (p *pass) mount(secret string) reconcile.Outcome {
	p.Object.Status.ClientSecretName = secret
	return reconcile.Done(v1alpha1.ReasonCentralResolved, "The pods mount Secret "+secret)
}
