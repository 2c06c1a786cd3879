package daemon

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/status"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/daemontest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
)

// originalDaemon is a double of the original daemon with one agent, "a". It knows no newer method, and a timeout
// cancels nothing.
type originalDaemon struct {
	pb.UnimplementedControlServiceServer
	address string
	stop    func()
	// answers are the agent's, one for each apply.
	answers          chan *pb.ApplyConfigResponse
	away, mute, lost atomic.Bool
	asked            atomic.Int32

	mu       sync.Mutex
	received []*pb.ApplyConfigRequest
}

func startOriginalDaemon(t *testing.T) *originalDaemon {
	listener := daemontest.Listen(t)
	server := grpc.NewServer(grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 10 * time.Second, PermitWithoutStream: true}))
	d := &originalDaemon{address: listener.Addr().String(), stop: server.Stop, answers: make(chan *pb.ApplyConfigResponse, 1)}
	pb.RegisterControlServiceServer(server, d)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return d
}

func (d *originalDaemon) IsConnected(ctx context.Context, request *pb.IsConnectedRequest) (*pb.IsConnectedResponse, error) {
	d.asked.Add(1)
	if d.lost.Load() {
		return nil, status.Error(codes.DeadlineExceeded, "the agent's replica does not answer")
	}
	if d.mute.Load() {
		<-ctx.Done()
		return nil, status.FromContextError(ctx.Err()).Err()
	}
	return &pb.IsConnectedResponse{Connected: request.GetAgentId() == "a" && !d.away.Load()}, nil
}

func (d *originalDaemon) ApplyConfig(_ context.Context, request *pb.ApplyConfigRequest) (*pb.ApplyConfigResponse, error) {
	switch {
	case request.GetAgentId() == "" || len(request.GetConfigPayload()) == 0:
		return nil, status.Error(codes.InvalidArgument, "agent_id and config_payload are required")
	case request.GetAgentId() != "a" || d.away.Load():
		return nil, status.Errorf(codes.NotFound, "agent %q not connected", request.GetAgentId())
	}
	d.mu.Lock()
	d.received = append(d.received, request)
	d.mu.Unlock()
	select {
	case answer := <-d.answers:
		return answer, nil
	case <-time.After(time.Duration(cmp.Or(request.GetTimeoutSeconds(), 30)) * time.Second):
		return nil, status.Error(codes.DeadlineExceeded, "timeout")
	}
}

func (d *originalDaemon) requests() []*pb.ApplyConfigRequest {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.received)
}
