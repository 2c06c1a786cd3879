package config

import (
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

var driftedRouters, attempts = metrics.NewDriftedRouters(), metrics.NewAttempts()

func init() { ctrlmetrics.Registry.MustRegister(driftedRouters, attempts) }

// driftGauge keeps the series of each namespace that has configs.
type driftGauge struct {
	mu         sync.Mutex
	namespaces map[string]*namespaceDrift
}

type namespaceDrift struct {
	configs sets.Set[string]
	// targets are those of the drifted configs, by config.
	targets map[string]string
}

func (g *driftGauge) measure(config *v1.VRouterConfig) {
	g.update(config.Namespace, func(n *namespaceDrift) {
		n.configs.Insert(config.Name)
		delete(n.targets, config.Name)
		if config.Status.Drift != nil {
			n.targets[config.Name] = config.Spec.TargetRef.Name
		}
	})
}

func (g *driftGauge) forget(name types.NamespacedName) {
	g.update(name.Namespace, func(n *namespaceDrift) {
		n.configs.Delete(name.Name)
		delete(n.targets, name.Name)
	})
}

func (g *driftGauge) update(namespace string, change func(*namespaceDrift)) {
	g.mu.Lock()
	defer g.mu.Unlock()
	n := g.namespaces[namespace]
	if n == nil {
		n = &namespaceDrift{configs: sets.New[string](), targets: map[string]string{}}
		g.namespaces[namespace] = n
		// A counter that begins at one would hide its first increase.
		attempts.WithLabelValues(namespace, v1.ReasonApplied)
		attempts.WithLabelValues(namespace, v1.ReasonReverted)
	}
	change(n)
	if n.configs.Len() == 0 {
		delete(g.namespaces, namespace)
		driftedRouters.DeleteLabelValues(namespace)
		attempts.DeletePartialMatch(prometheus.Labels{"namespace": namespace})
		return
	}
	routers := sets.New[string]()
	for _, target := range n.targets {
		routers.Insert(target)
	}
	driftedRouters.WithLabelValues(namespace).Set(float64(routers.Len()))
}
