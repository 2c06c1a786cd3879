package target

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"golang.org/x/sync/semaphore"
	"k8s.io/client-go/rest"
)

// Limit returns a config whose clients, all together, wait for at most so many reads, writes and execs each. A watch or
// an exec counts until it has begun. The three are apart because admission reads on behalf of a write that waits for
// it, and because an exec hangs with its node.
func Limit(config *rest.Config, requests int) *rest.Config {
	places := func() *semaphore.Weighted { return semaphore.NewWeighted(int64(requests)) }
	reads, writes, execs := places(), places(), places()
	limited := rest.CopyConfig(config)
	limited.Wrap(func(next http.RoundTripper) http.RoundTripper { return limiter{next, reads, writes, execs} })
	return limited
}

// Limit is the package's Limit with the operator's setting, for an API server that is not registered.
func (c *Clusters) Limit(config *rest.Config) *rest.Config {
	return Limit(config, c.options.MaxRequests)
}

type limiter struct {
	next                 http.RoundTripper
	reads, writes, execs *semaphore.Weighted
}

func (l limiter) RoundTrip(request *http.Request) (*http.Response, error) {
	places := l.writes
	switch {
	case strings.HasSuffix(request.URL.Path, "/exec"):
		places = l.execs
	case request.Method == http.MethodGet:
		places = l.reads
	}
	if places.Acquire(request.Context(), 1) != nil {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, fmt.Errorf("waiting within --max-concurrent-api-requests: %w", context.Cause(request.Context()))
	}
	defer places.Release(1)
	return l.next.RoundTrip(request)
}

// WrappedRoundTripper lets client-go reach the transport, to close its connections.
func (l limiter) WrappedRoundTripper() http.RoundTripper { return l.next }
