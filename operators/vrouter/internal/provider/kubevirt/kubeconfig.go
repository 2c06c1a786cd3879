package kubevirt

import (
	"context"
	"crypto/sha256"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/target"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// kubeconfigs makes clients from Secrets, and keeps them by the hash of the kubeconfig.
type kubeconfigs struct {
	clients *lru.Cache
	limit   func(*rest.Config) *rest.Config
}

// open reads the Secret afresh, so that no Secret is cached or watched and new credentials count at once.
func (k kubeconfigs) open(ctx context.Context, management *target.Cluster, router *v1.VRouterTarget) (cluster, error) {
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	ref, secret := router.Kubeconfig(), &corev1.Secret{}
	if err := management.Live.Get(ctx, client.ObjectKey{Namespace: router.Namespace, Name: ref.Name}, secret); err != nil {
		return cluster{}, fmt.Errorf("reading the kubeconfig: %w", err)
	}
	remote, err := k.connect(management, secret.Data[ref.Key])
	if err != nil {
		return cluster{}, fmt.Errorf("key %q of Secret %q: %w", ref.Key, ref.Name, err)
	}
	remote.description = fmt.Sprintf("the cluster of Secret %q", ref.Name)
	return remote, nil
}

// connect does not call the cluster.
func (k kubeconfigs) connect(management *target.Cluster, kubeconfig []byte) (cluster, error) {
	hash := sha256.Sum256(kubeconfig)
	kept, _ := k.clients.Get(hash)
	if remote, ok := kept.(cluster); ok {
		return remote, nil
	}
	config, err := target.RESTConfig(kubeconfig)
	if err != nil {
		return cluster{}, err
	}
	config = k.limit(config)
	// Discovery takes no context, so the reader has a timeout of its own, which must not cut an exec.
	bounded := rest.CopyConfig(config)
	bounded.Timeout = lookUpTimeout
	live, err := client.New(bounded, client.Options{Scheme: management.Client.Scheme()})
	if err != nil {
		return cluster{}, err
	}
	remote := cluster{live: live, config: config}
	k.clients.Add(hash, remote)
	return remote, nil
}
