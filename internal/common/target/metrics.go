package target

import (
	"errors"

	"github.com/prometheus/client_golang/prometheus"
)

// MetricUp follows an operator's prefix and an underscore. Its label is not "cluster", which many set for the cluster
// that Prometheus scrapes.
const MetricUp = "target_cluster_up"

type collector struct {
	clusters *Clusters
	up       *prometheus.Desc
}

// Collector reports each registered cluster, from the end of the first try to connect.
func (c *Clusters) Collector(prefix string) prometheus.Collector {
	return collector{c, prometheus.NewDesc(prefix+"_"+MetricUp,
		"1 while a registered cluster can be used, else 0.", []string{"target_cluster"}, nil)}
}

func (c collector) Describe(out chan<- *prometheus.Desc) { out <- c.up }

func (c collector) Collect(out chan<- prometheus.Metric) {
	c.clusters.mu.RLock()
	defer c.clusters.mu.RUnlock()
	for name, conn := range c.clusters.connections {
		switch {
		case conn.err == nil:
			out <- prometheus.MustNewConstMetric(c.up, prometheus.GaugeValue, 1, name)
		case !errors.Is(conn.err, ErrConnecting):
			out <- prometheus.MustNewConstMetric(c.up, prometheus.GaugeValue, 0, name)
		}
	}
}
