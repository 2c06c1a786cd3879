package reconcile

import (
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

// Names of the step metrics, which follow an operator's prefix and an underscore.
const (
	MetricDuration = "reconcile_duration_seconds"
	MetricErrors   = "reconcile_errors_total"
)

// Metrics times and counts the steps of one operator.
type Metrics struct {
	duration *prometheus.HistogramVec
	errors   *prometheus.CounterVec
}

// NewMetrics registers the step metrics under a prefix such as "ovn_operator".
func NewMetrics(prefix string, registry prometheus.Registerer) (*Metrics, error) {
	duration, durationErr := register(registry, prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Namespace: prefix,
		Name:      MetricDuration,
		Help:      "Time that one step of a reconcile pass took.",
		Buckets:   prometheus.ExponentialBuckets(0.001, 4, 9),
	}, []string{"sub_reconciler"}))
	failures, failuresErr := register(registry, prometheus.NewCounterVec(prometheus.CounterOpts{
		Namespace: prefix,
		Name:      MetricErrors,
		Help:      "Steps of a reconcile pass that ended in an error.",
	}, []string{"sub_reconciler", "condition_type"}))
	return &Metrics{duration: duration, errors: failures}, errors.Join(durationErr, failuresErr)
}

// register shares the collector of an earlier manager in the same process.
func register[C prometheus.Collector](registry prometheus.Registerer, collector C) (C, error) {
	err := registry.Register(collector)
	if taken, ok := errors.AsType[prometheus.AlreadyRegisteredError](err); ok {
		if existing, ok := taken.ExistingCollector.(C); ok {
			return existing, nil
		}
	}
	return collector, err
}

func (m *Metrics) observe(step, condition string, took time.Duration, err error) {
	m.duration.WithLabelValues(step).Observe(took.Seconds())
	// The series exists from the first pass on, so that a rate sees the first error.
	failures := m.errors.WithLabelValues(step, condition)
	if err != nil {
		failures.Inc()
	}
}
