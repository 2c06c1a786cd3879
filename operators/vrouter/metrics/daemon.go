// Package metrics defines the metrics of the router programs.
package metrics

import "github.com/prometheus/client_golang/prometheus"

const daemonPrefix = "vrouter_daemon_"

// Names of vrouter-daemon's metrics.
const (
	DaemonAgents            = daemonPrefix + "agents"
	DaemonRefusals          = daemonPrefix + "refusals_total"
	DaemonRequests          = daemonPrefix + "requests_total"
	DaemonRequestDuration   = daemonPrefix + "request_duration_seconds"
	DaemonRedisUp           = daemonPrefix + "redis_up"
	DaemonCertificateExpiry = daemonPrefix + "certificate_expiration_timestamp_seconds"
)

// Labels of vrouter-daemon's metrics, and the values of LabelRefusal.
const (
	LabelMethod  = "method"
	LabelCode    = "code"
	LabelRole    = "role"
	LabelRefusal = "reason"

	RefusalHandshake = "handshake"
	RefusalIdentity  = "identity"
	RefusalDuplicate = "duplicate"
	RefusalMessage   = "message"
)

// Daemon holds the metrics that every daemon has. None has series for single agents, so a scrape does not grow with the fleet.
type Daemon struct {
	Agents             prometheus.GaugeFunc
	Refusals, Requests *prometheus.CounterVec
	Durations          *prometheus.HistogramVec
}

// NewDaemon takes the function that counts the connected agents.
func NewDaemon(agents func() float64) Daemon {
	d := Daemon{
		Agents: prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: DaemonAgents, Help: "Agents that are connected to this replica."}, agents),
		Refusals: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: DaemonRefusals, Help: "Peers turned away for their handshake, identity or message, or as a duplicate. The log has the cause.",
		}, []string{LabelRefusal}),
		Requests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: DaemonRequests, Help: "Requests to ControlService that have ended.",
		}, []string{LabelMethod, LabelCode}),
		Durations: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: DaemonRequestDuration, Help: "Time that requests to ControlService took.", Buckets: prometheus.ExponentialBuckets(0.001, 4, 10),
		}, []string{LabelMethod}),
	}
	for _, reason := range []string{RefusalHandshake, RefusalIdentity, RefusalDuplicate, RefusalMessage} {
		d.Refusals.WithLabelValues(reason)
	}
	return d
}

// Collectors are what a registry needs.
func (d Daemon) Collectors() []prometheus.Collector {
	return []prometheus.Collector{d.Agents, d.Refusals, d.Requests, d.Durations}
}

// NewRedisUp is DaemonRedisUp.
func NewRedisUp(value func() float64) prometheus.Collector {
	return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: DaemonRedisUp, Help: "1 while this replica is subscribed in Redis. Absent without Redis."}, value)
}

// NewCertificateExpiry is one role's series of DaemonCertificateExpiry.
func NewCertificateExpiry(role string, value func() float64) prometheus.Collector {
	return prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name:        DaemonCertificateExpiry,
		Help:        "When the server's certificate expires, and the first of a connected agent. +Inf with no agent.",
		ConstLabels: prometheus.Labels{LabelRole: role},
	}, value)
}
