package target

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
	mcmanager "sigs.k8s.io/multicluster-runtime/pkg/manager"
	"sigs.k8s.io/multicluster-runtime/pkg/multicluster"
)

// Options configure the connections to registered clusters.
type Options struct {
	// Namespace holds the registration Secrets. Empty turns target clusters off.
	Namespace string
	// Watched are the namespaces that the operator serves on the management cluster. Nil is all.
	Watched []string
	// ProbeInterval paces health checks, reconnections and the look-out for optional kinds.
	ProbeInterval time.Duration
	// MaxRequests is the Limit of each cluster.
	MaxRequests int
	// Cache returns the cache options of one cluster.
	Cache    func() cache.Options
	Recorder events.EventRecorder
}

// Clusters is the multicluster-runtime provider. Each registered cluster has a goroutine of its own, so one that is
// slow, broken or lacks a right holds up no other.
type Clusters struct {
	options Options
	manager mcmanager.Manager
	local   *Cluster

	mu          sync.RWMutex
	synced      bool
	connections map[string]*connection
	watched     []client.Object
	listeners   []func(name string)
}

var (
	_ multicluster.Provider         = &Clusters{}
	_ multicluster.ProviderRunnable = &Clusters{}
)

// New makes a manager multicluster-aware. Start the manager that it returns, in place of the given one.
func New(local ctrl.Manager, options Options) (*Clusters, mcmanager.Manager, error) {
	clusters := &Clusters{options: options, local: newCluster("", local, options.Watched), connections: map[string]*connection{}}
	var err error
	clusters.manager, err = mcmanager.WithMultiCluster(local, clusters)
	return clusters, clusters.manager, err
}

// Resolve returns the named cluster, or the management cluster for "", for use by a resource in the namespace.
func (c *Clusters) Resolve(name, namespace string) (*Cluster, error) {
	if name == "" {
		if !c.local.Allows(namespace) {
			return nil, fmt.Errorf("%s is not open to namespace %q: add it to --watch-namespaces", c.local, namespace)
		}
		return c.local, nil
	}
	resolved, err := c.lookUp(name)
	if err != nil {
		return nil, fmt.Errorf("%s %w", Describe(name), err)
	}
	if !resolved.Allows(namespace) {
		return nil, fmt.Errorf("%s is not open to namespace %q: add it to the key %q of Secret %s/%s",
			resolved, namespace, NamespacesKey, c.options.Namespace, name)
	}
	return resolved, nil
}

func (c *Clusters) lookUp(name string) (*Cluster, error) {
	if c.options.Namespace == "" {
		return nil, fmt.Errorf("%w: target clusters are turned off by an empty --clusters-namespace", ErrNotRegistered)
	}
	c.mu.RLock()
	defer c.mu.RUnlock()
	conn, found := c.connections[name]
	switch {
	case found:
		return conn.cluster, conn.err
	case !c.synced:
		return nil, ErrConnecting
	default:
		return nil, fmt.Errorf("%w: there is no Secret %s/%s with the label %s=true",
			ErrNotRegistered, c.options.Namespace, name, RegistrationLabel)
	}
}

// Get implements multicluster.Provider.
func (c *Clusters) Get(_ context.Context, name multicluster.ClusterName) (cluster.Cluster, error) {
	resolved, err := c.lookUp(name.String())
	if err != nil {
		return nil, errors.Join(multicluster.ErrClusterNotFound, fmt.Errorf("%s %w", Describe(name.String()), err))
	}
	return resolved.runtime, nil
}

// IndexField implements multicluster.Provider. An index would start an informer before the cluster's rights and kinds
// are known, so registered clusters have none.
func (c *Clusters) IndexField(_ context.Context, _ client.Object, field string, _ client.IndexerFunc) error {
	return fmt.Errorf("cannot index %q on target clusters: use the local manager's indexer", field)
}

// Start follows the registration Secrets until the context ends. The manager calls it on the leader.
func (c *Clusters) Start(ctx context.Context, aware multicluster.Aware) error {
	if c.options.Namespace == "" {
		return nil
	}
	local := c.local.runtime
	secrets, err := cache.New(local.GetConfig(), cache.Options{
		HTTPClient:           local.GetHTTPClient(),
		Scheme:               local.GetScheme(),
		Mapper:               local.GetRESTMapper(),
		DefaultNamespaces:    map[string]cache.Config{c.options.Namespace: {}},
		DefaultLabelSelector: labels.SelectorFromSet(labels.Set{RegistrationLabel: "true"}),
	})
	if err != nil {
		return fmt.Errorf("watching cluster registrations: %w", err)
	}
	informer, err := secrets.GetInformer(ctx, &corev1.Secret{})
	if err != nil {
		return fmt.Errorf("watching cluster registrations: %w", err)
	}
	handler, err := informer.AddEventHandler(c.secretHandler(ctx, aware))
	if err != nil {
		return fmt.Errorf("watching cluster registrations: %w", err)
	}
	go func() {
		synced := toolscache.WaitForCacheSync(ctx.Done(), handler.HasSynced)
		c.mu.Lock()
		defer c.mu.Unlock()
		c.synced = synced
	}()
	return secrets.Start(ctx)
}

func (c *Clusters) secretHandler(ctx context.Context, aware multicluster.Aware) toolscache.ResourceEventHandler {
	register := func(obj any) {
		if secret, ok := obj.(*corev1.Secret); ok {
			c.register(ctx, aware, secret)
		}
	}
	return toolscache.ResourceEventHandlerFuncs{
		AddFunc:    register,
		UpdateFunc: func(_, obj any) { register(obj) },
		DeleteFunc: func(obj any) {
			if name, err := toolscache.DeletionHandlingObjectToName(obj); err == nil {
				c.unregister(name.Name)
			}
		},
	}
}

func (c *Clusters) register(ctx context.Context, aware multicluster.Aware, secret *corev1.Secret) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old, found := c.connections[secret.Name]; found {
		if registrationOf(old.secret) == registrationOf(secret) {
			return
		}
		old.stop()
	}
	ctx, stop := context.WithCancel(ctx)
	conn := &connection{clusters: c, aware: aware, secret: secret, stop: stop, err: ErrConnecting}
	c.connections[secret.Name] = conn
	go conn.run(ctx)
}

func (c *Clusters) unregister(name string) {
	c.mu.Lock()
	if conn, found := c.connections[name]; found {
		conn.stop()
		delete(c.connections, name)
	}
	c.mu.Unlock()
	c.notify(name)
}

func (c *Clusters) notify(name string) {
	c.mu.RLock()
	listeners := c.listeners
	c.mu.RUnlock()
	for _, listener := range listeners {
		listener(name)
	}
}
