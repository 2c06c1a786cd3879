package daemon

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/daemontest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// secrets holds the one Secret that a target may name.
type secrets struct {
	client.Reader
	files daemontest.Files
}

func (s *secrets) Get(_ context.Context, _ client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	obj.(*corev1.Secret).Data = map[string][]byte{identity.CAFile: s.files.CA, identity.CertFile: s.files.Cert, identity.KeyFile: s.files.Key}
	return nil
}

// bench is a provider with one target, whose agent is "a".
type bench struct {
	*testing.T
	provider *Provider
	target   *v1.VRouterTarget
	secrets  *secrets
}

func newBench(t *testing.T, address string) *bench {
	b := &bench{T: t, secrets: &secrets{}, target: &v1.VRouterTarget{}}
	b.provider = New(t.Context(), reconcile.Env{Live: b.secrets}, nil)
	b.target.Spec.Provider = v1.ProviderConfig{Type: v1.ProviderVRouterDaemon, Daemon: &v1.DaemonConfig{Address: address, AgentID: "a"}}
	return b
}

func (b *bench) secure(files daemontest.Files) *bench {
	b.secrets.files, b.target.Agent().TLS = files, &v1.DaemonTLS{SecretRef: v1.NameRef{Name: "control"}}
	return b
}

func (b *bench) open() provider.Provider {
	b.Helper()
	router, err := b.provider.Open(b.Context(), b.target)
	daemontest.Must(b, err)
	return router
}

func (b *bench) probe() provider.State {
	b.Helper()
	state, err := b.open().Probe(b.Context())
	daemontest.Must(b, err)
	return state
}

func (b *bench) attempt(id vyos.AttemptID) vyos.Attempt {
	change, err := vyos.ParseChange("system {\n host-name a\n}", "set a b $(c)")
	daemontest.Must(b, err)
	return vyos.Attempt{ID: id, Change: change, Save: true, Timeout: time.Minute}
}

func (b *bench) start(attempt vyos.Attempt) {
	b.Helper()
	daemontest.Must(b, b.open().Start(b.Context(), attempt))
}

func (b *bench) wantBusy() {
	b.Helper()
	b.want("a second start", b.open().Start(b.Context(), b.attempt("second")), provider.ErrBusy)
}

func (b *bench) await(id vyos.AttemptID, state vyos.State, words string) {
	b.Helper()
	var result vyos.Result
	daemontest.Await(b, fmt.Sprintf("attempt %s is in state %d", id, state), func() bool {
		var err error
		result, err = b.open().Result(b.Context(), id)
		return err == nil && (result.State == state || result.Finished())
	})
	if result.State != state || !strings.Contains(result.Output, words) {
		b.Fatalf("attempt %s: got %+v, want state %d with %q", id, result, state, words)
	}
}

func (b *bench) want(what string, got, want any) {
	b.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		b.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestAppliesOnceOverTLS(t *testing.T) {
	t.Parallel()
	ca, machine := daemontest.NewCA(t, "edge.demo"), daemontest.NewRouter(t)
	server := daemontest.StartServer(t, ca)
	b := newBench(t, server.ControlAddress).secure(ca.Control())
	state := b.probe()
	b.want("with no agent", []bool{state.Away, state.Running}, []bool{true, false})
	agent := server.StartAgent("a", machine)
	b.want("the probe", b.probe(), provider.State{Running: true, Probe: vyos.Probe{BootID: machine.BootID()}})

	resume, attempt := machine.Pause(), b.attempt("first")
	attempt.Save = false
	b.await("first", vyos.NeverStarted, "")
	b.start(attempt)
	b.wantBusy()
	agent.Stop()
	server.AwaitConnected("a", false)
	if result, err := b.open().Result(t.Context(), "first"); err == nil {
		t.Errorf("with the agent away, the result is %+v", result)
	}
	resume()
	server.StartAgent("a", machine)

	b = newBench(t, server.ControlAddress).secure(ca.Control())
	b.start(attempt)
	b.await("first", vyos.Applied, "")
	b.want("started and saved", [][]string{machine.Started(), machine.Saved()}, "[[first] []]")
}

func TestDisconnectPolicyKeep(t *testing.T) {
	t.Parallel()
	server, machine := daemontest.StartServer(t, nil), daemontest.NewRouter(t)
	agent, resume := server.StartAgent("a", machine), machine.Pause()
	b := newBench(t, "dns:///"+server.ControlAddress)
	b.target.Agent().DisconnectPolicy = "Keep"
	b.start(b.attempt("first"))
	agent.Stop()
	resume()
	daemontest.Await(t, "the change is saved with no agent", func() bool { return len(machine.Saved()) == 1 })
}

func TestTLSNeverFallsBack(t *testing.T) {
	t.Parallel()
	ca := daemontest.NewCA(t, "edge.demo")
	secure, plain := daemontest.StartServer(t, ca).ControlAddress, daemontest.StartServer(t, nil).ControlAddress
	for want, b := range map[string]*bench{
		"handshake":         newBench(t, plain).secure(ca.Control()),
		"unknown authority": newBench(t, secure).secure(daemontest.NewCA(t, "edge.demo").Control()),
		"edge.next":         newBench(t, secure).secure(ca.Issue(identity.Control("edge.next"), time.Hour)),
		`role "control"`:    newBench(t, secure).secure(ca.Agent("a")),
		"no certificate":    newBench(t, secure).secure(daemontest.Files{}),
		"Unavailable":       newBench(t, secure),
	} {
		outcome := provider.Open(b.provider.Open).Check(t.Context(), b.target).Outcome
		if outcome.Reason != v1.ReasonProviderUnavailable || !strings.Contains(outcome.Message, want) {
			t.Errorf("want a failure with %q, got %+v", want, outcome)
		}
	}
}

func TestRenewedCertificateGetsItsOwnConnection(t *testing.T) {
	t.Parallel()
	ca := daemontest.NewCA(t, "edge.demo")
	b := newBench(t, daemontest.StartServer(t, ca).ControlAddress).secure(ca.Issue(identity.Control(ca.Realm), -time.Minute))
	if _, err := b.open().Probe(t.Context()); err == nil {
		t.Error("an expired certificate was accepted")
	}
	b.secure(ca.Control())
	b.probe()
	b.probe()
	b.want("connections", len(b.provider.links.all), 2)
	b.provider.links.closeIdle(time.Now().Add(2 * maxIdle))
	b.want("connections after a rest", len(b.provider.links.all), 0)
	b.probe()
}

func TestOneCallerWaitsForASilentDaemon(t *testing.T) {
	t.Parallel()
	double := startOriginalDaemon(t)
	b := newBench(t, double.address)
	b.probe()
	probe := func(ctx context.Context) error {
		_, err := b.open().Probe(ctx)
		return err
	}
	double.mute.Store(true)
	silence := probe(t.Context())
	b.want("the error", silence, "the daemon at "+double.address+" does not answer within 5s")

	var waiter sync.WaitGroup
	waiter.Go(func() { _ = probe(t.Context()) })
	daemontest.Await(t, "one caller waits", func() bool { return double.asked.Load() == 3 })
	b.want("the next error", probe(t.Context()), silence)
	b.want("questions", double.asked.Load(), 3)
	waiter.Wait()
	double.mute.Store(false)
	b.probe()
}

func TestADaemonThatLostOneAgentIsNotSilent(t *testing.T) {
	t.Parallel()
	double := startOriginalDaemon(t)
	b := newBench(t, double.address)
	double.lost.Store(true)
	_, err := b.open().Probe(t.Context())
	b.want("the error", err, "the daemon at "+double.address+": DeadlineExceeded: the agent's replica does not answer")
}
