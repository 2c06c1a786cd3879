package proxmox

import (
	"errors"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/types"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

var requests = metrics.NewProxmoxRequests()

func init() { ctrlmetrics.Registry.MustRegister(requests) }

// tally counts one cluster's calls. Its series start at zero, and a call that ends late does not bring them back.
type tally struct{ succeeded, refused, unanswered prometheus.Counter }

func tallyOf(cluster types.NamespacedName) tally {
	series := func(result string) prometheus.Counter {
		return requests.WithLabelValues(cluster.Namespace, cluster.Name, result)
	}
	return tally{series(metrics.ProxmoxSucceeded), series(metrics.ProxmoxRefused), series(metrics.ProxmoxUnanswered)}
}

func (t tally) count(err error) {
	switch _, refused := errors.AsType[*refusal](err); {
	case err == nil:
		t.succeeded.Inc()
	case refused:
		t.refused.Inc()
	default:
		t.unanswered.Inc()
	}
}

func dropTally(cluster types.NamespacedName) {
	requests.DeletePartialMatch(prometheus.Labels{"namespace": cluster.Namespace, "proxmoxcluster": cluster.Name})
}
