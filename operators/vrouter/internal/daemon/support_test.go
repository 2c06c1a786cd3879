package daemon_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/agent"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/daemontest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

const realm = "edge.routers"

var (
	must  = daemontest.Must
	await = daemontest.Await
)

// operator drives one agent as the provider does.
type operator struct {
	t       *testing.T
	control pb.ControlServiceClient
	agentID string
}

func (o operator) run(timeout time.Duration, work *pb.Work) (*pb.Output, error) {
	ctx, cancel := context.WithTimeout(o.t.Context(), timeout)
	defer cancel()
	response, err := o.control.Run(ctx, &pb.RunRequest{AgentId: o.agentID, Work: work})
	return response.GetOutput(), err
}

func (o operator) startWork(attempt vyos.Attempt) *pb.Work {
	var err error
	attempt.Change, err = vyos.ParseChange("", "set system host-name r1")
	must(o.t, err)
	calls, err := attempt.StartCalls()
	must(o.t, err)
	return pb.NewWork(calls...)
}

// start tries until the router has taken the attempt.
func (o operator) start(attempt vyos.Attempt) {
	o.t.Helper()
	await(o.t, "the attempt has started", func() bool {
		output, err := o.run(10*time.Second, o.startWork(attempt))
		return err == nil && output.GetExitCode() == 0
	})
}

// await tries until the attempt is in the state, and fails if it ends in another.
func (o operator) await(id vyos.AttemptID, want vyos.State) {
	o.t.Helper()
	call, err := vyos.ResultCall(id)
	must(o.t, err)
	await(o.t, fmt.Sprintf("attempt %s is in state %d", id, want), func() bool {
		output, err := o.run(10*time.Second, pb.NewWork(call))
		if err != nil {
			return false
		}
		result, err := vyos.ParseResult(string(output.GetStdout()))
		must(o.t, err)
		if result.Finished() && result.State != want {
			o.t.Fatalf("attempt %s ended as %+v, want state %d", id, result, want)
		}
		return result.State == want
	})
}

// ping fails the test unless the agent runs a program at the first try.
func (o operator) ping() {
	o.t.Helper()
	output, err := o.run(time.Minute, shell("echo here"))
	if err != nil || string(output.GetStdout()) != "here\n" {
		o.t.Fatalf("agent %s answers %v, %v", o.agentID, output, err)
	}
}

func (o operator) applyConfig(payload string, seconds int32) (*pb.ApplyConfigResponse, error) {
	return o.control.ApplyConfig(o.t.Context(), &pb.ApplyConfigRequest{AgentId: o.agentID, ConfigPayload: []byte(payload), TimeoutSeconds: seconds})
}

// shell is a script that finds the router's folder in $ROUTER.
func shell(script string) *pb.Work {
	return pb.NewWork(vyos.Call{Args: []string{"/bin/sh", "-c", script}})
}

func grace(period time.Duration) func(*agent.Options) {
	return func(options *agent.Options) { options.GracePeriod = period }
}

func wantStatus(t *testing.T, err error, code codes.Code, words string) {
	t.Helper()
	if status.Code(err) != code || !strings.Contains(status.Convert(err).Message(), words) {
		t.Errorf("got the error %v, want %s with %q", err, code, words)
	}
}

func wantIDs(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func awaitLog(t *testing.T, of *daemontest.Log, words string) {
	t.Helper()
	defer func() {
		if t.Failed() {
			t.Log(of.String())
		}
	}()
	await(t, "the log says "+words, func() bool { return strings.Contains(of.String(), words) })
}

func awaitMetric(t *testing.T, of *daemontest.Server, pattern string) {
	t.Helper()
	await(t, "a metric matches "+pattern, func() bool { return regexp.MustCompile("(?m)^" + pattern + "$").MatchString(of.Metrics()) })
}

func awaitRefusal(t *testing.T, of *daemontest.Server, reason string) {
	t.Helper()
	awaitMetric(t, of, fmt.Sprintf(`%s\{reason="%s"\} [1-9]\d*`, metrics.DaemonRefusals, reason))
}

// network is the way to a server: a load balancer that a test can break.
type network struct {
	address string
	// refusing stops new connections, as a firewall does. Those that stand go on.
	refusing atomic.Bool
	// delayed, while it is locked, holds back what the server sends.
	delayed sync.RWMutex

	mu    sync.Mutex
	conns []net.Conn
}

// newNetwork connects each client to the first backend that answers.
func newNetwork(t *testing.T, backends ...string) *network {
	listener := daemontest.Listen(t)
	n := &network{address: listener.Addr().String()}
	t.Cleanup(n.cut)
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go n.carry(t.Context(), client, backends)
		}
	}()
	return n
}

func (n *network) carry(ctx context.Context, client net.Conn, backends []string) {
	defer client.Close()
	for _, address := range backends {
		if n.refusing.Load() {
			return
		}
		backend, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		if err != nil {
			continue
		}
		n.mu.Lock()
		n.conns = append(n.conns, client)
		n.mu.Unlock()
		go func() {
			defer backend.Close()
			_, _ = io.Copy(backend, client)
		}()
		_, _ = io.Copy(delayedWriter{client, &n.delayed}, backend)
		return
	}
}

// cut closes the connections that stand.
func (n *network) cut() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, conn := range n.conns {
		_ = conn.Close()
	}
}

type delayedWriter struct {
	to   io.Writer
	gate *sync.RWMutex
}

func (w delayedWriter) Write(data []byte) (int, error) {
	w.gate.RLock()
	defer w.gate.RUnlock()
	return w.to.Write(data)
}
