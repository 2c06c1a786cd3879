// Package server is vrouter-daemon: it holds the streams of agents, and routes the operator's requests to them.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/store"
)

const (
	// greetingTimeout bounds a handshake, and then the wait for an agent's first message.
	greetingTimeout = 20 * time.Second
	// controlConnectionAge makes a control client show its certificate again, and spreads clients over the replicas.
	controlConnectionAge = 10 * time.Minute
	drainPoll            = 20 * time.Millisecond
)

// Options are a replica's settings.
type Options struct {
	// CertDir is a folder of credentials. It is not read if Plaintext is set.
	CertDir   string
	Plaintext bool
	// Redis has no address for a replica that is alone.
	Redis store.Options
	// DrainDelay lets load balancers notice that the replica is unready. DrainTimeout bounds the wait for requests.
	DrainDelay, DrainTimeout time.Duration
	Log                      *slog.Logger
}

// Listeners are a replica's sockets. Metrics and Health may be nil.
type Listeners struct{ Agent, Control, Metrics, Health net.Listener }

// Server is one replica.
type Server struct {
	options  Options
	log      *slog.Logger
	metrics  *collectors
	sessions *registry
	// guard is nil without TLS, and relay without Redis.
	guard    *guard
	relay    *relay
	health   *health.Server
	draining atomic.Bool
}

// New reads the files that the options name.
func New(options Options) (*Server, error) {
	s := &Server{options: options, log: options.Log, health: health.NewServer(), sessions: newRegistry()}
	s.metrics = newCollectors(s.sessions)
	if options.Plaintext {
		s.log.Warn("TLS is off: whoever reaches the control port is root on every router")
	} else {
		var err error
		if s.guard, err = newGuard(options.CertDir, s.refuse); err != nil {
			return nil, fmt.Errorf("reading the certificates (--plaintext needs none): %w", err)
		}
		options.Redis.Prefix += ":" + s.guard.current.Load().Identity.Realm
		s.metrics.watchCertificates(s.guard, s.sessions)
	}
	if options.Redis.Address != "" {
		bus, err := store.New(options.Redis, s.log)
		if err != nil {
			return nil, err
		}
		s.relay = newRelay(bus, s.sessions, s.log)
		s.metrics.watchRedis(bus)
	}
	return s, nil
}

// Serve runs until the context ends, and then drains. It closes the listeners.
func (s *Server) Serve(ctx context.Context, listeners Listeners) error {
	agents, control := s.agentServer(), s.controlServer()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	// The chores outlast ctx, since a draining replica still needs them.
	chores, stopChores := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { fail(agents.Serve(listeners.Agent)) })
	running.Go(func() { fail(control.Serve(listeners.Control)) })
	running.Go(func() { serveHTTP(chores, listeners.Metrics, s.metrics.handler(), fail) })
	running.Go(func() { serveHTTP(chores, listeners.Health, s.probes(), fail) })
	if s.guard != nil {
		running.Go(func() { s.guard.watch(chores, s.sessions, s.log) })
	}
	if s.relay != nil {
		running.Go(func() { s.relay.run(chores) })
	}
	s.log.Info("Serving", "agents", listeners.Agent.Addr().String(), "control", listeners.Control.Addr().String())

	<-ctx.Done()
	s.drain(agents, control)
	stopChores()
	running.Wait()
	if err := context.Cause(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func (s *Server) agentServer() *grpc.Server {
	server := s.grpcServer(pb.AgentService_ServiceDesc.ServiceName,
		keepalive.ServerParameters{MaxConnectionIdle: time.Minute},
		// Connections are many and mostly idle, so gRPC's usual buffers would be most of the memory.
		grpc.ReadBufferSize(0), grpc.WriteBufferSize(4<<10), grpc.MaxConcurrentStreams(4))
	pb.RegisterAgentServiceServer(server, agentService{Server: s})
	return server
}

func (s *Server) controlServer() *grpc.Server {
	server := s.grpcServer(pb.ControlService_ServiceDesc.ServiceName,
		keepalive.ServerParameters{MaxConnectionAge: controlConnectionAge}, grpc.UnaryInterceptor(s.interceptControl))
	pb.RegisterControlServiceServer(server, controlService{Server: s})
	return server
}

func (s *Server) grpcServer(service string, alive keepalive.ServerParameters, options ...grpc.ServerOption) *grpc.Server {
	alive.Time, alive.Timeout = pb.Keepalive().Time, pb.Keepalive().Timeout
	options = append(options,
		grpc.KeepaliveParams(alive),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 10 * time.Second, PermitWithoutStream: true}),
		grpc.MaxRecvMsgSize(pb.MaxMessageSize), grpc.MaxHeaderListSize(16<<10), grpc.ConnectionTimeout(greetingTimeout))
	if s.guard != nil {
		options = append(options, grpc.Creds(s.guard))
	}
	server := grpc.NewServer(options...)
	grpc_health_v1.RegisterHealthServer(server, s.health)
	s.health.SetServingStatus(service, grpc_health_v1.HealthCheckResponse_SERVING)
	return server
}

// probes do not depend on Redis: without it, agents must still reach a replica, or they would undo their changes.
func (s *Server) probes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if s.draining.Load() {
			http.Error(w, "draining", http.StatusServiceUnavailable)
		}
	})
	return mux
}

func serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler, fail func(error)) {
	if listener == nil {
		return
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: greetingTimeout, IdleTimeout: 2 * time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	fail(server.Serve(listener))
}

// drain lets requests end, and sends each agent away as soon as it is idle.
func (s *Server) drain(agents, control *grpc.Server) {
	s.log.Info("Draining")
	s.draining.Store(true)
	s.health.Shutdown()
	time.Sleep(s.options.DrainDelay)

	ctx, cancel := context.WithTimeout(context.Background(), s.options.DrainTimeout)
	defer cancel()
	context.AfterFunc(ctx, func() {
		agents.Stop()
		control.Stop()
	})
	var stopping sync.WaitGroup
	stopping.Go(control.GracefulStop)
	for ctx.Err() == nil && (s.sessions.dismissIdle() > 0 || s.relay != nil && s.relay.answering.Load() > 0) {
		time.Sleep(drainPoll)
	}
	// The port stayed open until now, since a busy agent needs a new connection to confirm its change.
	agents.GracefulStop()
	stopping.Wait()
}

// refuse counts and logs a peer that is turned away, and returns the error.
func (s *Server) refuse(reason string, from net.Addr, err error) error {
	s.metrics.Refusals.WithLabelValues(reason).Inc()
	s.log.Warn("Refused a peer", "reason", reason, "address", from.String(), "error", err)
	return err
}
