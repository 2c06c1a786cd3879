package server

import (
	"math"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	standard "github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc/status"

	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/store"
	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

type collectors struct {
	metrics.Daemon
	registry *prometheus.Registry
}

func newCollectors(sessions *registry) *collectors {
	c := &collectors{metrics.NewDaemon(func() float64 { return float64(len(sessions.all())) }), prometheus.NewRegistry()}
	c.registry.MustRegister(append(c.Collectors(), standard.NewGoCollector(), standard.NewProcessCollector(standard.ProcessCollectorOpts{}))...)
	return c
}

func (c *collectors) watchRedis(bus *store.Bus) {
	c.registry.MustRegister(metrics.NewRedisUp(func() float64 {
		if bus.Up() {
			return 1
		}
		return 0
	}))
}

func (c *collectors) watchCertificates(guard *guard, sessions *registry) {
	expiry := func(role identity.Role, value func() float64) {
		c.registry.MustRegister(metrics.NewCertificateExpiry(string(role), value))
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
	c.Requests.WithLabelValues(method, status.Code(err).String()).Inc()
	c.Durations.WithLabelValues(method).Observe(took.Seconds())
}

func (c *collectors) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(c.registry, promhttp.HandlerOpts{}))
	return mux
}
