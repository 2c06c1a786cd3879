package kube

import (
	"context"
	"fmt"
	"net/http"
	"time"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/paged"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// requestTimeout bounds each call, unless --request-timeout does.
const requestTimeout = 30 * time.Second

// Cluster is a client whose every call has a deadline.
type Cluster struct {
	client.Client
	// Config has no timeout, which would cut a stream.
	Config *rest.Config
	// Namespace is that of --namespace, or of the context.
	Namespace string

	watcher client.WithWatch
}

// Open makes a client. It calls nothing yet.
func Open(ctx context.Context, config *rest.Config) (*Cluster, error) {
	timeout := config.Timeout
	if timeout == 0 {
		timeout = requestTimeout
	}
	// Discovery takes no context.
	if deadline, bounded := ctx.Deadline(); bounded {
		timeout = min(timeout, max(time.Until(deadline), time.Second))
	}
	config = rest.CopyConfig(config)
	config.Timeout, config.QPS = 0, -1
	if config.WarningHandler == nil {
		config.WarningHandler = rest.NoWarnings{}
	}
	streaming, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	scheme := runtime.NewScheme()
	kinds := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, certmanagerv1.AddToScheme, v1.AddToScheme, v1alpha1.AddToScheme)
	if err := kinds.AddToScheme(scheme); err != nil {
		return nil, err
	}
	bounded, err := client.New(config, client.Options{Scheme: scheme, HTTPClient: &http.Client{Transport: streaming.Transport, Timeout: timeout}})
	if err != nil {
		return nil, err
	}
	watcher, err := client.NewWithWatch(config, client.Options{Scheme: scheme, HTTPClient: streaming, Mapper: bounded.RESTMapper()})
	return &Cluster{Client: bounded, Config: config, watcher: watcher}, err
}

// Fetch reads an object of the cluster's namespace.
func (c *Cluster) Fetch(ctx context.Context, name string, obj client.Object) error {
	err := c.Get(ctx, client.ObjectKey{Namespace: c.Namespace, Name: name}, obj)
	if meta.IsNoMatchError(err) {
		return fmt.Errorf("the operator of this kind is not installed: %w", err)
	}
	return err
}

// Index reads a list into a map.
func Index[T client.Object](ctx context.Context, cluster client.Reader, namespace string, empty client.ObjectList, byName map[string]T) error {
	return paged.Each(ctx, cluster, empty, client.InNamespace(namespace), func(obj T) { byName[obj.GetName()] = obj })
}

// Names lists objects without reading their content.
func (c *Cluster) Names(ctx context.Context, kind schema.GroupVersionKind, options ...client.ListOption) ([]string, error) {
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(kind)
	err := c.List(ctx, list, options...)
	var names []string
	for i := range list.Items {
		names = append(names, list.Items[i].Name)
	}
	return names, err
}

// Request asks the operator for something, by giving an annotation a new value. It leaves the stored object in obj.
func (c *Cluster) Request(ctx context.Context, obj client.Object, annotation string) (value string, err error) {
	value = time.Now().UTC().Format(time.RFC3339Nano)
	patch := fmt.Appendf(nil, `{"metadata":{"annotations":{%q:%q}}}`, annotation, value)
	return value, c.Patch(ctx, obj, client.RawPatch(types.MergePatchType, patch))
}
