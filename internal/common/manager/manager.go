// Package manager starts an operator: flags, logs, leader election, probes, metrics, webhooks and target clusters.
package manager

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/metrics/filters"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/target"
)

const startUpCallTimeout = 30 * time.Second

// Operator is what differs between the operators.
type Operator struct {
	// Name, such as "ovn-operator", names the lease and the source of events, and prefixes the metrics.
	Name string
	// Kinds add to the scheme what client-go does not know.
	Kinds []func(*runtime.Scheme) error
	// Cache, if set, narrows what is cached of built-in kinds, on every cluster. It must return a new map each time.
	// Secrets are narrowed to children unless it says otherwise.
	Cache func() map[client.Object]cache.ByObject
	// Controllers adds the operator's controllers.
	Controllers func(context.Context, *Runtime) error
	// Webhooks adds the operator's webhooks, unless they are turned off.
	Webhooks func(*Runtime) error
}

// Runtime is what controllers and webhooks are built from.
type Runtime struct {
	// Manager runs on the management cluster.
	Manager  ctrl.Manager
	Clusters *target.Clusters
	// Loop goes into each reconcile.Loop.
	Loop reconcile.Env
	// Children goes into each child.Keeper.
	Children child.Env

	watched []string
}

// Run runs an operator until the context ends.
func Run(ctx context.Context, cfg *rest.Config, operator Operator, options Options) error {
	if options.ClusterProbeInterval <= 0 || options.Workers <= 0 || options.MaxRequests <= 0 {
		return errors.New("--cluster-probe-interval, --max-concurrent-reconciles and --max-concurrent-api-requests must be greater than zero")
	}
	local, err := newLocalManager(cfg, operator, options)
	if err != nil {
		return fmt.Errorf("creating the manager: %w", err)
	}
	recorder := local.GetEventRecorder(operator.Name)
	clusters, multicluster, err := target.New(local, target.Options{
		Namespace:     options.ClustersNamespace,
		Watched:       options.WatchNamespaces,
		ProbeInterval: options.ClusterProbeInterval,
		MaxRequests:   options.MaxRequests,
		Cache:         operator.cacheOptions,
		Recorder:      recorder,
	})
	if err != nil {
		return err
	}
	prefix := strings.ReplaceAll(operator.Name, "-", "_")
	loopMetrics := reconcile.NewMetrics(prefix)
	withdraw, err := publish(append(loopMetrics.Collectors(), clusters.Collector(prefix))...)
	if err != nil {
		return err
	}
	defer withdraw()
	id, err := managementID(ctx, local.GetAPIReader(), options.ManagementClusterID)
	if err != nil {
		return err
	}

	rt := &Runtime{
		Manager:  local,
		Clusters: clusters,
		Loop: reconcile.Env{
			Client: local.GetClient(), Live: liveReader(local, options.WatchNamespaces), Recorder: recorder, Metrics: loopMetrics, Shard: options.Shard,
		},
		Children: child.Env{Clusters: clusters, ManagementID: id, Started: time.Now()},
		watched:  options.WatchNamespaces,
	}
	if err := operator.Controllers(ctx, rt); err != nil {
		return fmt.Errorf("adding controllers: %w", err)
	}
	ready := healthz.Ping
	if options.Webhooks && operator.Webhooks != nil {
		if err := operator.Webhooks(rt); err != nil {
			return fmt.Errorf("adding webhooks: %w", err)
		}
		ready = local.GetWebhookServer().StartedChecker()
	}
	if err := errors.Join(local.AddHealthzCheck("ping", healthz.Ping), local.AddReadyzCheck("serving", ready)); err != nil {
		return err
	}
	return multicluster.Start(ctx)
}

// Scheme holds the built-in kinds and the operator's.
func (o Operator) Scheme() (*runtime.Scheme, error) {
	scheme := runtime.NewScheme()
	kinds := append(runtime.NewSchemeBuilder(clientgoscheme.AddToScheme), o.Kinds...)
	return scheme, kinds.AddToScheme(scheme)
}

func (o Operator) cacheOptions() cache.Options {
	byObject := map[client.Object]cache.ByObject{}
	if o.Cache != nil {
		byObject = o.Cache()
	}
	narrowsSecrets := false
	for kind := range byObject {
		if _, ok := kind.(*corev1.Secret); ok {
			narrowsSecrets = true
		}
	}
	if !narrowsSecrets {
		byObject[&corev1.Secret{}] = cache.ByObject{Label: child.Selector()}
	}
	return cache.Options{ByObject: byObject, DefaultTransform: cache.TransformStripManagedFields()}
}

func newLocalManager(cfg *rest.Config, operator Operator, options Options) (ctrl.Manager, error) {
	scheme, err := operator.Scheme()
	if err != nil {
		return nil, err
	}
	return ctrl.NewManager(target.Limit(cfg, options.MaxRequests), ctrl.Options{
		Scheme:         scheme,
		MapperProvider: target.NewMapper,
		Cache:          target.Within(options.WatchNamespaces, operator.cacheOptions()),
		// A process may run an operator again after it has stopped, and the names of its controllers repeat.
		Controller: config.Controller{MaxConcurrentReconciles: options.Workers, SkipNameValidation: new(true)},
		Metrics: metricsserver.Options{
			BindAddress:    options.MetricsAddress,
			CertDir:        options.MetricsCertDir,
			SecureServing:  true,
			FilterProvider: filters.WithAuthenticationAndAuthorization,
		},
		WebhookServer: webhook.NewServer(webhook.Options{
			Host: options.WebhookHost, Port: options.WebhookPort, CertDir: options.WebhookCertDir,
		}),
		HealthProbeBindAddress:        options.ProbeAddress,
		PprofBindAddress:              options.ProfileAddress,
		LeaderElection:                options.LeaderElect,
		LeaderElectionID:              cmp.Or(options.LeaderElectionID, operator.Name+".switchyard.io"),
		LeaderElectionNamespace:       options.LeaderElectionNamespace,
		LeaderElectionReleaseOnCancel: true,
		// The lease must not wait behind other requests.
		LeaderElectionConfig: rest.CopyConfig(cfg),
	})
}

func managementID(ctx context.Context, reader client.Reader, configured string) (string, error) {
	if configured != "" {
		if problems := validation.IsValidLabelValue(configured); len(problems) > 0 {
			return "", fmt.Errorf("--management-cluster-id: %s", strings.Join(problems, "; "))
		}
		return configured, nil
	}
	ctx, cancel := context.WithTimeout(ctx, startUpCallTimeout)
	defer cancel()
	var namespace corev1.Namespace
	if err := reader.Get(ctx, client.ObjectKey{Name: "kube-system"}, &namespace); err != nil {
		return "", fmt.Errorf("identifying the management cluster: %w", err)
	}
	return string(namespace.UID), nil
}
