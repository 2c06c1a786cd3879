package server

import (
	"context"
	"crypto/x509"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
)

const maxStatusSize = 16 << 10

// session is the stream of one agent.
type session struct {
	pb.Register
	// chain is the agent's certificates, which were last verified against vouchedBy. Both are nil without TLS.
	chain     []*x509.Certificate
	vouchedBy *x509.CertPool

	ctx    context.Context
	end    context.CancelCauseFunc
	outbox chan *pb.ServerMessage
	// applying is full from an apply_config until its config_ack.
	applying chan struct{}

	mu         sync.Mutex
	requests   map[string]*request
	statusJSON []byte
}

// request is a message that awaits its reply.
type request struct {
	// ctx has a deadline, and ends when nobody waits any more.
	ctx     context.Context
	replies chan reply
}

// reply has the part that fits its request.
type reply struct {
	output *pb.Output
	ack    pb.ConfigAck
}

func newSession(ctx context.Context) *session {
	s := &session{outbox: make(chan *pb.ServerMessage), applying: make(chan struct{}, 1), requests: map[string]*request{}}
	s.ctx, s.end = context.WithCancelCause(ctx)
	return s
}

// yieldTo ends the session if a newcomer with its ID is the same router. Two routers with one ID must not take turns.
func (s *session) yieldTo(bootID string) error {
	if s.ctx.Err() == nil && (bootID == "" || bootID != s.BootID) {
		return status.Errorf(codes.AlreadyExists, "agent %q is already connected", s.AgentID)
	}
	s.end(status.Error(codes.Aborted, "the agent has connected again"))
	return nil
}

func (s *session) busy() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.requests) > 0
}

// send hands a request to the stream. Unless it fails, the caller must forget the ID in the end.
func (s *session) send(ctx context.Context, message *pb.ServerMessage) (<-chan reply, error) {
	if size := proto.Size(message); size > pb.MaxMessageSize {
		return nil, status.Errorf(codes.ResourceExhausted, "the agent would get %d bytes, more than the limit of %d MiB", size, pb.MaxMessageSize>>20)
	}
	if timeLeft(ctx) == 0 {
		return nil, s.gaveUp(ctx)
	}
	waiting := &request{ctx: ctx, replies: make(chan reply, 1)}
	s.mu.Lock()
	s.requests[message.GetId()] = waiting
	s.mu.Unlock()
	var err error
	select {
	case s.outbox <- message:
		return waiting.replies, nil
	case <-ctx.Done():
		err = s.gaveUp(ctx)
	case <-s.ctx.Done():
		err = notConnected(s.AgentID)
	}
	s.forget(message.GetId())
	return nil, err
}

func (s *session) forget(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.requests, id)
}

// await returns false if the stream ends first.
func (s *session) await(ctx context.Context, replies <-chan reply) (reply, bool) {
	select {
	case got := <-replies:
		return got, true
	case <-ctx.Done():
	case <-s.ctx.Done():
	}
	// A reply may have come just before the end.
	select {
	case got := <-replies:
		return got, true
	default:
		return reply{}, false
	}
}

func (s *session) gaveUp(ctx context.Context) error {
	return timeoutError(ctx, "agent %q gave no answer in time", s.AgentID)
}

// receive takes any message after the first. Its error ends the stream.
func (s *session) receive(message *pb.AgentMessage) error {
	switch message.GetType() {
	case pb.TypeStatus:
		return s.setStatus(message.GetPayload())
	case pb.TypeClaim:
		s.grant(message.GetId())
	case pb.TypeOutput:
		if message.GetOutput() == nil {
			return status.Error(codes.InvalidArgument, "the output message has no output")
		}
		s.deliver(message.GetId(), reply{output: message.GetOutput()})
	case pb.TypeConfigAck:
		var ack pb.ConfigAck
		if err := json.Unmarshal(message.GetPayload(), &ack); err != nil {
			return status.Errorf(codes.InvalidArgument, "the config_ack message is malformed: %v", err)
		}
		s.deliver(ack.ID, reply{ack: ack})
	}
	return nil
}

func (s *session) setStatus(payload []byte) error {
	if len(payload) > maxStatusSize {
		return status.Errorf(codes.ResourceExhausted, "the status message is larger than the limit of %d KiB", maxStatusSize>>10)
	}
	if !json.Valid(payload) {
		return status.Error(codes.InvalidArgument, "the status message is not JSON")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.statusJSON = payload
	return nil
}

func (s *session) request(id string) *request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests[id]
}

func (s *session) grant(id string) {
	grant := &pb.ServerMessage{Type: pb.TypeGrant, Id: id}
	if waiting := s.request(id); waiting != nil {
		grant.GrantedMillis = timeLeft(waiting.ctx).Milliseconds()
	}
	select {
	case s.outbox <- grant:
	case <-s.ctx.Done():
	}
}

func (s *session) deliver(id string, got reply) {
	if waiting := s.request(id); waiting != nil {
		select {
		case waiting.replies <- got:
		default:
		}
	}
}

// timeLeft is zero for a context that has ended, or whose timer is merely late.
func timeLeft(ctx context.Context) time.Duration {
	deadline, _ := ctx.Deadline()
	if ctx.Err() != nil {
		return 0
	}
	return max(0, time.Until(deadline))
}

func timeoutError(ctx context.Context, format string, args ...any) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return status.Error(codes.Canceled, "the caller has gone")
	}
	return status.Errorf(codes.DeadlineExceeded, format, args...)
}
