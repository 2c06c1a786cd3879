package target

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
)

// Cluster is a cluster that the operator can act on.
type Cluster struct {
	// Name is "" for the management cluster.
	Name string
	// Client reads from the cache.
	Client client.Client
	// Live reads from the API server.
	Live   client.Reader
	Config *rest.Config

	runtime    cluster.Cluster
	namespaces []string
}

func newCluster(name string, runtime cluster.Cluster, namespaces []string) *Cluster {
	return &Cluster{
		Name:       name,
		Client:     runtime.GetClient(),
		Live:       runtime.GetAPIReader(),
		Config:     runtime.GetConfig(),
		runtime:    runtime,
		namespaces: namespaces,
	}
}

// Remote reports whether this is a registered cluster rather than the management cluster.
func (c *Cluster) Remote() bool { return c.Name != "" }

// String names the cluster in a message.
func (c *Cluster) String() string { return Describe(c.Name) }

// Describe names a cluster in a message.
func Describe(name string) string {
	if name == "" {
		return "the management cluster"
	}
	return fmt.Sprintf("target cluster %q", name)
}

// Allows reports whether the registration opens the namespace to the operator.
func (c *Cluster) Allows(namespace string) bool {
	return c.namespaces == nil || slices.Contains(c.namespaces, namespace)
}

// Serves reports whether the cluster has the object's kind. A kind that is installed later is found then.
func (c *Cluster) Serves(kind client.Object) (bool, error) {
	return serves(c.runtime, kind)
}

func serves(cl cluster.Cluster, kind client.Object) (bool, error) {
	gvk, err := apiutil.GVKForObject(kind, cl.GetScheme())
	if err != nil {
		return false, err
	}
	_, err = cl.GetRESTMapper().RESTMapping(gvk.GroupKind(), gvk.Version)
	switch {
	case meta.IsNoMatchError(err):
		return false, nil
	case err != nil:
		return false, fmt.Errorf("looking for the %s kind: %w", gvk.Kind, err)
	default:
		return true, nil
	}
}
