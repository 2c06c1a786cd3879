package target

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
)

// callTimeout bounds each call that is made to connect to a cluster or to check on it.
const callTimeout = 10 * time.Second

// forDiscovery copies the client and gives it a time limit. Discovery takes no context, and the limit would cut watches.
func forDiscovery(client *http.Client) *http.Client {
	return &http.Client{Transport: client.Transport, Timeout: callTimeout}
}

// dialer makes one connection to a registered cluster.
type dialer struct {
	clusters   *Clusters
	name       string
	config     *rest.Config
	namespaces []string

	discovery *discovery.DiscoveryClient
}

// connect checks that the cluster answers and grants what the watches need, then starts its cache, which runs
// until the context ends.
func (d *dialer) connect(ctx context.Context) (*Cluster, error) {
	direct, err := rest.HTTPClientFor(d.config)
	if err != nil {
		return nil, err
	}
	// Discovery is outside the limit on requests, or a busy cluster would pass for a lost one.
	if d.discovery, err = discovery.NewDiscoveryClientForConfigAndClient(d.config, forDiscovery(direct)); err != nil {
		return nil, err
	}
	if err := d.ping(ctx); err != nil {
		return nil, err
	}

	runtime, err := cluster.New(d.clusters.Limit(d.config), func(o *cluster.Options) {
		o.Scheme = d.clusters.local.runtime.GetScheme()
		o.Logger = ctrl.LoggerFrom(ctx)
		o.Cache = Within(d.namespaces, d.clusters.options.Cache())
		o.MapperProvider = func(config *rest.Config, _ *http.Client) (meta.RESTMapper, error) { return NewMapper(config, direct) }
	})
	if err != nil {
		return nil, err
	}
	if err := d.checkAccess(ctx, runtime); err != nil {
		return nil, err
	}
	go func() {
		if err := runtime.Start(ctx); err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "The target cluster's cache stopped")
		}
	}()
	if !runtime.GetCache().WaitForCacheSync(ctx) {
		return nil, fmt.Errorf("starting the cache: %w", context.Cause(ctx))
	}
	return newCluster(d.name, runtime, d.namespaces), nil
}

// ping asks for something that only an authenticated client may read, so that revoked credentials show too.
func (d *dialer) ping(ctx context.Context) error {
	return d.discovery.RESTClient().Get().AbsPath("/api").Do(ctx).Error()
}

// Within narrows a cache to the namespaces, unless they are nil.
func Within(namespaces []string, options cache.Options) cache.Options {
	if namespaces != nil {
		options.DefaultNamespaces = map[string]cache.Config{}
		for _, namespace := range namespaces {
			options.DefaultNamespaces[namespace] = cache.Config{}
		}
	}
	return options
}

// checkAccess lists each watched kind once. A forbidden informer would only retry for ever and say nothing.
func (d *dialer) checkAccess(ctx context.Context, runtime cluster.Cluster) error {
	for _, kind := range d.clusters.watchedKinds() {
		served, err := serves(runtime, kind)
		if err != nil {
			return err
		}
		if !served {
			continue
		}
		namespaced, err := runtime.GetClient().IsObjectNamespaced(kind)
		if err != nil {
			return err
		}
		namespaces := d.namespaces
		if !namespaced || namespaces == nil {
			namespaces = []string{metav1.NamespaceAll}
		}
		for _, namespace := range namespaces {
			if err := listOne(ctx, runtime, kind, namespace); err != nil {
				return err
			}
		}
	}
	return nil
}

func listOne(ctx context.Context, runtime cluster.Cluster, kind client.Object, namespace string) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	gvk, err := apiutil.GVKForObject(kind, runtime.GetScheme())
	if err != nil {
		return err
	}
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(gvk)
	return runtime.GetAPIReader().List(ctx, list, client.InNamespace(namespace), client.Limit(1))
}
