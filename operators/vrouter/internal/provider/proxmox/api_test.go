package proxmox

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	certutil "k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/proxmox/proxmoxtest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

// shortDeadline ends a call that hangs, and still leaves a busy machine time for one that does not.
const shortDeadline = 3 * time.Second

// afterActing lets the request take effect, and then fails its reply.
func afterActing(fault proxmoxtest.Fault) proxmoxtest.Fault {
	return func(w http.ResponseWriter, r *http.Request, api http.Handler) {
		api.ServeHTTP(httptest.NewRecorder(), r)
		fault(w, r, api)
	}
}

func hangingUp(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) }

func hanging(_ http.ResponseWriter, r *http.Request, _ http.Handler) { <-r.Context().Done() }

func (r *rig) session() *session {
	session, err := r.pool.connect(r.Context(), r.cluster)
	testenv.Must(r, err)
	return session
}

func TestAnExecThatMayHaveLeftIsNotSentAgain(t *testing.T) {
	for name, fault := range map[string]proxmoxtest.Fault{
		"the reply is lost":  hangingUp,
		"no reply comes":     hanging,
		"the reply is cut":   replying(`{"data":{"p`),
		"a node is lost":     answering(596, "Connection timed out"),
		"a node is not seen": answering(595, "No route to host"),
		"a proxy gives up":   answering(http.StatusBadGateway, "Bad Gateway"),
		"the agent is slow":  answering(500, "VM 100 qga command 'guest-exec' failed - got timeout"),
		"it is redirected": func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
			http.Redirect(w, r, r.URL.Path, http.StatusTemporaryRedirect)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.sync()
			r.session().api.timeout = shortDeadline
			r.first.Break(on("/exec$", afterActing(fault)))
			err := r.start("set a b")
			if calls := r.TakeCalls(); err == nil || strings.Count(calls, "exec") != 1 {
				t.Errorf("got %v after the calls %q", err, calls)
			}
		})
	}
}

func TestAnExecThatNeverLeftMovesOn(t *testing.T) {
	r := newRig(t)
	r.cluster.Spec.Endpoints[0] = proxmoxtest.Refusing(t)
	r.sync()
	r.TakeCalls()
	r.session().api.active.Store(0)
	testenv.Must(t, r.start("set a b"))
	r.wantCalls("exec exec-status exec exec-status")
}

func TestReadsMoveOnAndOnlyTheSyncGoesBack(t *testing.T) {
	for name, fault := range map[string]proxmoxtest.Fault{
		"hangs up": hangingUp, "hangs": hanging, "is cut off": answering(595, "No route to host"), "is a web page": replying("<html>"),
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.sync()
			r.session().api.timeout = shortDeadline
			r.first.Break(fault)
			r.want(r.vm(100).Probe, "boot-1", "file-read exec exec-status")
			r.first.Break(func(http.ResponseWriter, *http.Request, http.Handler) { t.Error("a router tried the failed endpoint") })
			r.want(r.vm(101).Probe, "boot-1", "file-read exec exec-status")
			r.first.Break(nil)
			if got := r.sync(); got != (Summary{Endpoint: r.first.URL, VMs: 2}) {
				t.Errorf("the sync found %+v", got)
			}
		})
	}
}

func TestSyncsGetPastMoreHungEndpointsThanOneHasTimeFor(t *testing.T) {
	r := newRig(t)
	r.cluster.Spec.Endpoints = append(slices.Repeat([]string{r.first.URL}, 6), r.second.URL)
	r.sync()
	session := r.session()
	session.api.timeout = 200 * time.Millisecond
	r.first.Break(func(_ http.ResponseWriter, request *http.Request, _ http.Handler) { <-request.Context().Done() })
	testenv.Eventually(t, "a sync reaches the last endpoint", func() error {
		ctx, cancel := context.WithTimeout(t.Context(), 5*session.api.timeout)
		defer cancel()
		_, err := session.sync(ctx)
		return err
	})
}

func TestTheSyncPassesANodeThatIsIll(t *testing.T) {
	r := newRig(t)
	for _, status := range []int{http.StatusInternalServerError, http.StatusUnauthorized} {
		r.first.Break(answering(status, "ipcc_send_rec[1] failed"))
		if got := r.sync(); got.Endpoint != r.second.URL {
			t.Errorf("after a %d the sync found %+v", status, got)
		}
	}
}

func TestANewTokenCountsAtOnceOnTheSameConnection(t *testing.T) {
	r := newRig(t)
	r.want(r.vm(100).Probe, "boot-1", "resources file-read exec exec-status")
	r.With(func(s *proxmoxtest.State) { s.Secret = "rotated" })
	if _, err := r.pool.Sync(t.Context(), r.cluster); !errors.Is(err, ErrUnauthorized) {
		t.Errorf("with a revoked token: %v", err)
	}
	r.store(v1.KeyProxmoxTokenSecret, "\ufeffrotated\r\n")
	r.want(r.vm(100).Probe, "boot-1", "resources file-read")
	if first, second := r.first.Connections.Load(), r.second.Connections.Load(); first != 1 || second != 1 {
		t.Errorf("the endpoints got %d and %d connections", first, second)
	}
}

func TestCallsAreCountedWhileTheClusterExists(t *testing.T) {
	r := newRig(t)
	r.cluster.Name, r.cluster.Spec.Endpoints = "counted", []string{proxmoxtest.Refusing(t), r.first.URL, r.second.URL}
	r.first.Break(answering(595, "No route to host"))
	r.sync()
	r.want(r.vm(100).Probe, "boot-1", "file-read "+script)
	counts := func() map[string]float64 {
		families, err := ctrlmetrics.Registry.Gather()
		testenv.Must(t, err)
		found := map[string]float64{}
		for _, family := range families {
			for _, series := range family.GetMetric() {
				if labels := series.GetLabel(); family.GetName() == metrics.ProxmoxRequests && labels[1].GetValue() == "counted" {
					found[labels[2].GetValue()] = series.GetCounter().GetValue()
				}
			}
		}
		return found
	}
	if got := counts(); !maps.Equal(got, map[string]float64{"succeeded": 4, "refused": 1, "unanswered": 1}) {
		t.Errorf("counted %v", got)
	}
	if r.pool.Forget(client.ObjectKeyFromObject(r.cluster)); len(counts()) > 0 {
		t.Errorf("%v is left", counts())
	}
}

func TestTrust(t *testing.T) {
	r := newRig(t)
	syncError := func() error {
		_, err := r.pool.Sync(t.Context(), r.cluster)
		return err
	}
	other, _, err := certutil.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	testenv.Must(t, err)
	r.sync()
	r.TakeCalls()
	r.store("ca.crt", string(other))
	r.wantError(syncError(), "unknown authority")
	r.store("ca.crt", "not a certificate")
	r.wantError(syncError(), `key "ca.crt" of Secret "pve" holds no PEM certificate`)
	r.wantCalls("")

	r.store("ca.crt", "\ufeff"+strings.ReplaceAll(string(other)+"\n"+string(r.first.CA), "\n", "\r\n"))
	r.sync()
	r.cluster.Spec.InsecureSkipTLSVerify = true
	r.wantError(syncError(), "must not be set together")
	r.cluster.Spec.CASecretRef = nil
	r.sync()
	r.cluster.Spec.InsecureSkipTLSVerify = false
	r.wantError(syncError(), "see spec.caSecretRef")
}

func TestErrorsAreShortAndHoldNoToken(t *testing.T) {
	r := newRig(t)
	r.cluster.Spec.Endpoints = r.cluster.Spec.Endpoints[:1]
	for want, fault := range map[string]proxmoxtest.Fault{
		"answered 401: bad token ***": answering(http.StatusUnauthorized, "bad\ntoken "+secretValue+strings.Repeat("!", 5000)),
		"too large":                   replying(strings.Repeat(" ", maxReply+1)),
	} {
		r.first.Break(fault)
		_, err := r.pool.Sync(t.Context(), r.cluster)
		if r.wantError(err, want); err != nil && len(err.Error()) > 400 {
			t.Errorf("the error has %d bytes", len(err.Error()))
		}
	}
	for want, value := range map[string]string{"is missing or empty": " \n", "must be one word": secretValue + "\nX-Header: 1"} {
		r.store(v1.KeyProxmoxTokenSecret, value)
		_, err := r.vm(100).Probe(t.Context())
		r.wantError(err, `key "api-token-secret" of Secret "pve" `+want)
	}
}

func TestRoutersShareOneReadOfTheSecret(t *testing.T) {
	r := newRig(t)
	r.pool.accessLife = time.Hour
	r.sync()
	r.store(v1.KeyProxmoxTokenSecret, "")
	r.want(r.vm(100).Probe, "boot-1", "file-read exec exec-status")
	_, err := r.pool.Sync(t.Context(), r.cluster)
	r.wantError(err, "missing or empty")

	r.cluster.Spec.Endpoints = r.cluster.Spec.Endpoints[1:]
	_, err = r.vm(100).Probe(t.Context())
	r.wantError(err, "missing or empty")
}
