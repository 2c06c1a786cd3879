package reconcile

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

// Names of the step metrics, which follow an operator's prefix and an underscore.
const (
	MetricDuration = "reconcile_duration_seconds"
	MetricErrors   = "reconcile_errors_total"
)

// Metrics times and counts the steps of one operator, and reports the state of its resources.
type Metrics struct {
	duration *prometheus.HistogramVec
	errors   *prometheus.CounterVec
	states   *states
}

// NewMetrics names the metrics with a prefix such as "ovn_operator".
func NewMetrics(prefix string) *Metrics {
	return &Metrics{
		duration: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Namespace: prefix,
			Name:      MetricDuration,
			Help:      "Time that one step of a reconcile pass took. A kind without steps is one step of its own name.",
			Buckets:   prometheus.ExponentialBuckets(0.001, 4, 9),
		}, []string{"sub_reconciler"}),
		errors: prometheus.NewCounterVec(prometheus.CounterOpts{
			Namespace: prefix,
			Name:      MetricErrors,
			Help:      "Steps of a reconcile pass that ended in an error.",
		}, []string{"sub_reconciler", "condition_type"}),
		states: newStates(prefix),
	}
}

// Collectors are what a registry needs.
func (m *Metrics) Collectors() []prometheus.Collector {
	return []prometheus.Collector{m.duration, m.errors, m.states}
}

func (m *Metrics) observe(step, condition string, took time.Duration, err error) {
	m.duration.WithLabelValues(step).Observe(took.Seconds())
	// The series exists from the first pass on, so that a rate sees the first error.
	failures := m.errors.WithLabelValues(step, condition)
	if err != nil {
		failures.Inc()
	}
}
