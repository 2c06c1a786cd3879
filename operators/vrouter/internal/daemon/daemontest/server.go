package daemontest

import (
	"context"
	"io"
	"net"
	"net/http"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/server"
)

// Server is a replica of the daemon, within the test's process.
type Server struct {
	AgentAddress, ControlAddress string
	// CertDir holds its credentials.
	CertDir string
	Log     *Log
	Control pb.ControlServiceClient
	// Stop drains the replica, and returns when it has ended.
	Stop func()

	t         testing.TB
	ca        *CA
	listeners server.Listeners
}

// StartServer starts a replica, in plaintext if ca is nil.
func StartServer(t testing.TB, ca *CA, adjust ...func(*server.Options)) *Server {
	s := &Server{Log: &Log{}, t: t, ca: ca, listeners: server.Listeners{Agent: Listen(t), Control: Listen(t), Metrics: Listen(t), Health: Listen(t)}}
	s.AgentAddress, s.ControlAddress = s.listeners.Agent.Addr().String(), s.listeners.Control.Addr().String()
	var control Files
	if ca != nil {
		s.CertDir, control = ca.Server().Write(t, t.TempDir()), ca.Control()
	}
	options := server.Options{CertDir: s.CertDir, Plaintext: ca == nil, DrainTimeout: time.Second, Log: s.Log.logger()}
	for _, change := range adjust {
		change(&options)
	}
	replica, err := server.New(options)
	Must(t, err)
	s.Stop = background(t, func(ctx context.Context) {
		if err := replica.Serve(ctx, s.listeners); err != nil {
			t.Error(err)
		}
	})
	s.Control = pb.NewControlServiceClient(Dial(t, s.ControlAddress, identity.RoleControl, control))
	return s
}

// Dial connects with credentials of the role, or in plaintext if they are empty.
func Dial(t testing.TB, address string, role identity.Role, files Files) *grpc.ClientConn {
	transport := insecure.NewCredentials()
	if files.Cert != nil {
		own, err := identity.Parse(role, files.CA, files.Cert, files.Key)
		Must(t, err)
		transport = credentials.NewTLS(own.ClientTLS())
	}
	conn, err := grpc.NewClient("passthrough:///"+address, grpc.WithTransportCredentials(transport), grpc.WithNoProxy())
	Must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// AwaitConnected waits until the replica says so of an agent.
func (s *Server) AwaitConnected(agentID string, want bool) {
	s.t.Helper()
	Await(s.t, "IsConnected answers as expected for "+agentID, func() bool {
		response, err := s.Control.IsConnected(s.t.Context(), &pb.IsConnectedRequest{AgentId: agentID})
		return err == nil && response.GetConnected() == want
	})
}

// Metrics returns the page /metrics.
func (s *Server) Metrics() string {
	_, page := s.get(s.listeners.Metrics, "/metrics")
	return page
}

// Probe returns the HTTP status of /healthz or /readyz.
func (s *Server) Probe(path string) int {
	code, _ := s.get(s.listeners.Health, path)
	return code
}

func (s *Server) get(listener net.Listener, path string) (int, string) {
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodGet, "http://"+listener.Addr().String()+path, nil)
	Must(s.t, err)
	response, err := http.DefaultClient.Do(request)
	Must(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	Must(s.t, err)
	return response.StatusCode, string(body)
}

// Listen takes a free port on loopback.
func Listen(t testing.TB) net.Listener {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	Must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

// Await fails the test unless something comes true. It and Must stand in for testenv, which would link Kubernetes.
func Await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// background calls run in a goroutine. The function that it returns, or the end of the test, stops it and waits.
func background(t testing.TB, run func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { run(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	return stop
}
