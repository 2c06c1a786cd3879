package testenv

import (
	"context"
	"flag"
	"net"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"k8s.io/client-go/rest"

	"github.com/switchyard-operators/switchyard/internal/common/manager"
)

// Run runs an operator against this management cluster until the test ends or stop is called. Its webhooks are on
// if the cluster was started with their manifests.
func (c *Cluster) Run(t testing.TB, operator manager.Operator, adjust ...func(*manager.Options)) (stop func()) {
	t.Helper()
	hooks := c.env.WebhookInstallOptions
	var options manager.Options
	options.BindFlags(flag.NewFlagSet(operator.Name, flag.ContinueOnError))
	options.MetricsAddress, options.ProbeAddress, options.LeaderElect = "0", "0", false
	options.ClustersNamespace, options.ClusterProbeInterval = ClustersNamespace, 250*time.Millisecond
	options.Webhooks = len(hooks.Paths) > 0
	options.WebhookHost, options.WebhookPort, options.WebhookCertDir = hooks.LocalServingHost, hooks.LocalServingPort, hooks.LocalServingCertDir
	for _, change := range adjust {
		change(&options)
	}

	config := rest.CopyConfig(c.Config)
	config.Wrap(c.writes.wrap)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		if err := manager.Run(ctx, config, operator, options); err != nil && ctx.Err() == nil {
			t.Errorf("%s stopped: %v", operator.Name, err)
		}
	}()
	stop = sync.OnceFunc(func() {
		cancel()
		<-ended
	})
	t.Cleanup(stop)

	if options.Webhooks {
		Eventually(t, "the webhooks listen", func() error {
			address := net.JoinHostPort(options.WebhookHost, strconv.Itoa(options.WebhookPort))
			conn, err := (&net.Dialer{}).DialContext(ctx, "tcp", address)
			if err != nil {
				return err
			}
			return conn.Close()
		})
	}
	return stop
}

// Writes counts the requests, other than reads, that operators have made of this cluster as their management cluster.
func (c *Cluster) Writes() int64 { return c.writes.count.Load() }

type writeCounter struct{ count atomic.Int64 }

func (w *writeCounter) wrap(next http.RoundTripper) http.RoundTripper {
	return roundTripFunc(func(request *http.Request) (*http.Response, error) {
		if request.Method != http.MethodGet {
			w.count.Add(1)
		}
		return next.RoundTrip(request)
	})
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }
