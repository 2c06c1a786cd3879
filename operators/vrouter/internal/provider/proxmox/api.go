package proxmox

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	pve "github.com/luthermonson/go-proxmox"
)

const (
	dialTimeout      = 3 * time.Second
	handshakeTimeout = 5 * time.Second
	// requestTimeout outlasts the 3s that Proxmox gives its ping of a guest agent, and the 5s for the call after it.
	requestTimeout = 10 * time.Second
	// idleTimeout outlasts the time between probes, so that only the server ends a connection at rest.
	idleTimeout = 5 * time.Minute
	// maxIdleConnections keeps all that the highest spec.maxConcurrentRequests can open.
	maxIdleConnections = 256
	// maxReply holds a listing of 20,000 VMs. It keeps a server or a guest from filling the operator's memory.
	maxReply = 16 << 20
)

// request is one call of the API. go-proxmox's own retry and failover stay off, because they repeat an exec.
type request struct {
	send func(context.Context, *pve.Client) error
	// repeatable is true if sending it twice does no harm.
	repeatable bool
	// anyNode moves on after a refusal too: every healthy node gives the same answer, so the refusal may be one node's.
	anyNode bool
}

type endpoint struct{ name, root string }

// endpoints is the API of one cluster, over connections that are kept.
type endpoints struct {
	all       []endpoint
	transport *http.Transport
	timeout   time.Duration
	calls     tally
	token     atomic.Pointer[token]
	// active is the index of the endpoint that answered last. Calls start there, so a dead one delays only the sync.
	active atomic.Int64
}

func newEndpoints(way route, timeout time.Duration, calls tally) *endpoints {
	return &endpoints{all: way.endpoints, timeout: timeout, calls: calls, transport: &http.Transport{
		DialContext:         (&net.Dialer{Timeout: dialTimeout}).DialContext,
		TLSClientConfig:     way.trust(),
		TLSHandshakeTimeout: handshakeTimeout,
		MaxIdleConnsPerHost: maxIdleConnections,
		IdleConnTimeout:     idleTimeout,
	}}
}

// refusal is an answer of Proxmox that is no success.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return fmt.Sprintf("Proxmox answered %d: %s", r.status, r.message) }

// fromOnTheWay is true if a proxy, or a node that stands in for the VM's own, could not pass the request on.
func (r *refusal) fromOnTheWay() bool { return r.status > http.StatusNotImplemented }

// do sends a request to one endpoint after another, and names the one that answered. A request that is not
// repeatable moves on only if it never had a connection to leave by.
func (e *endpoints) do(ctx context.Context, r request) (string, error) {
	first := int(e.active.Load())
	var failures error
	for offset := range e.all {
		i := (first + offset) % len(e.all)
		connected, err := e.try(ctx, e.all[i], r)
		e.calls.count(err)
		if refused, ok := errors.AsType[*refusal](err); err == nil || ok && !refused.fromOnTheWay() && !r.anyNode {
			e.active.Store(int64(i))
			return e.all[i].name, err
		}
		if err = fmt.Errorf("%s: %w", e.all[i].name, err); failures != nil {
			err = fmt.Errorf("%w; %w", failures, err)
		}
		failures = err
		if ctx.Err() != nil && r.anyNode {
			// More endpoints may hang than one caller has time for, so the next goes on from here.
			e.active.Store(int64(i))
		}
		if ctx.Err() != nil || connected && !r.repeatable {
			break
		}
	}
	return "", failures
}

// failBack makes the first endpoint that answers the active one, if it comes before that.
func (e *endpoints) failBack(ctx context.Context, r request) {
	ctx, cancel := context.WithTimeout(ctx, 2*e.timeout)
	defer cancel()
	for i := int64(0); i < e.active.Load() && ctx.Err() == nil; i++ {
		_, err := e.try(ctx, e.all[i], r)
		if e.calls.count(err); err == nil {
			e.active.Store(i)
		}
	}
}

func (e *endpoints) try(ctx context.Context, at endpoint, r request) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, e.timeout)
	defer cancel()
	// net/http asks for a second connection for a POST only if it wrote nothing to the first.
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GetConn: func(string) { connected.Store(false) },
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	})
	token := e.token.Load()
	client := pve.NewClient(at.root, pve.WithAPIToken(token.id, token.secret), pve.WithHTTPClient(&http.Client{
		Transport: cappedReplies{e.transport},
		// Following a redirect would send the request again, and the token elsewhere.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}))
	err := r.send(ctx, client)
	return connected.Load(), explain(err, token)
}

// explain words an error for status: short, without the token, and the same each time for the same fault.
func explain(err error, token *token) error {
	clean := func(text string) string {
		return fmt.Sprintf("%.300s", strings.Join(strings.Fields(strings.ReplaceAll(text, token.secret, "***")), " "))
	}
	if err == nil {
		return nil
	}
	if answer, ok := pve.AsAPIError(err); ok {
		return &refusal{status: answer.StatusCode, message: clean(answer.Message)}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("no answer in time")
	}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	if wrapper, ok := errors.AsType[*net.OpError](err); ok {
		err = wrapper.Err
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return errors.New(clean(err.Error()) + " (see spec.caSecretRef)")
	}
	return errors.New(clean(err.Error()))
}

type cappedReplies struct{ next http.RoundTripper }

func (c cappedReplies) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := c.next.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxReply)
	}
	return response, err
}
