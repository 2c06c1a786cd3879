package server

import (
	"math"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	standard "github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc/status"

	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/store"
	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

// collectors has no series for single agents, so that its size does not grow with the fleet.
type collectors struct {
	registry           *prometheus.Registry
	refusals, requests *prometheus.CounterVec
	durations          *prometheus.HistogramVec
}

func newCollectors(sessions *registry) *collectors {
	c := &collectors{registry: prometheus.NewRegistry()}
	c.registry.MustRegister(standard.NewGoCollector(), standard.NewProcessCollector(standard.ProcessCollectorOpts{}))
	with := promauto.With(c.registry)
	c.refusals = with.NewCounterVec(prometheus.CounterOpts{
		Name: metrics.DaemonRefusals, Help: "Connections, streams and requests that were turned away.",
	}, []string{metrics.LabelRefusal})
	for _, reason := range []string{metrics.RefusalHandshake, metrics.RefusalIdentity, metrics.RefusalDuplicate, metrics.RefusalMessage} {
		c.refusals.WithLabelValues(reason)
	}
	c.requests = with.NewCounterVec(prometheus.CounterOpts{
		Name: metrics.DaemonRequests, Help: "Requests to ControlService that have ended.",
	}, []string{metrics.LabelMethod, metrics.LabelCode})
	c.durations = with.NewHistogramVec(prometheus.HistogramOpts{
		Name: metrics.DaemonRequestDuration, Help: "Time that requests to ControlService took.", Buckets: prometheus.ExponentialBuckets(0.001, 4, 10),
	}, []string{metrics.LabelMethod})
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: metrics.DaemonAgents, Help: "Agents that are connected to this replica."},
		func() float64 { return float64(len(sessions.all())) })
	return c
}

func (c *collectors) watchRedis(bus *store.Bus) {
	promauto.With(c.registry).NewGaugeFunc(prometheus.GaugeOpts{Name: metrics.DaemonRedisUp, Help: "1 while this replica is subscribed in Redis."},
		func() float64 {
			if bus.Up() {
				return 1
			}
			return 0
		})
}

func (c *collectors) watchCertificates(guard *guard, sessions *registry) {
	expiry := func(role identity.Role, value func() float64) {
		promauto.With(c.registry).NewGaugeFunc(prometheus.GaugeOpts{
			Name: metrics.DaemonCertificateExpiry, Help: "When the server's certificate expires, and the first of its connected agents'.",
			ConstLabels: prometheus.Labels{metrics.LabelRole: string(role)},
		}, value)
	}
	expiry(identity.RoleServer, func() float64 { return float64(guard.current.Load().Certificate.Leaf.NotAfter.Unix()) })
	expiry(identity.RoleAgent, func() float64 {
		first := math.Inf(1)
		for _, session := range sessions.all() {
			first = min(first, float64(session.chain[0].NotAfter.Unix()))
		}
		return first
	})
}

func (c *collectors) countRequest(method string, err error, took time.Duration) {
	c.requests.WithLabelValues(method, status.Code(err).String()).Inc()
	c.durations.WithLabelValues(method).Observe(took.Seconds())
}

func (c *collectors) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(c.registry, promhttp.HandlerOpts{}))
	return mux
}
