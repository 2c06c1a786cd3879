package server

import (
	"context"
	"encoding/json"
	"log/slog"
	"net"
	"strings"
	"time"
	"unicode"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"

	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

const (
	maxRegisterSize = 4 << 10
	maxAgentID      = 253
)

type agentService struct {
	pb.UnimplementedAgentServiceServer
	*Server
}

// Ping implements pb.AgentServiceServer.
func (s agentService) Ping(ctx context.Context, _ *pb.PingRequest) (*pb.PingResponse, error) {
	if s.guard != nil {
		if _, _, err := s.guard.admit(ctx, identity.RoleAgent); err != nil {
			return nil, err
		}
	}
	return &pb.PingResponse{}, nil
}

// Connect implements pb.AgentServiceServer. It is the only sender on its stream.
func (s agentService) Connect(stream pb.AgentService_ConnectServer) error {
	session := newSession(stream.Context())
	defer session.end(nil)
	// Checking a certificate needs a deep stack, which a goroutine that stays would keep.
	go func() {
		if err := s.greet(stream, session); err != nil {
			session.end(err)
			return
		}
		s.logOf(session).Info("An agent connected", "version", session.Version)
		go s.listen(stream, session)
	}()
	for {
		select {
		case <-session.ctx.Done():
			return context.Cause(session.ctx)
		case message := <-session.outbox:
			if err := stream.Send(message); err != nil {
				return err
			}
		}
	}
}

// listen is the only reader of a stream. The agent is known to others until it ends.
func (s agentService) listen(stream pb.AgentService_ConnectServer, session *session) {
	for session.ctx.Err() == nil {
		message, err := stream.Recv()
		if err == nil {
			err = session.receive(message)
		}
		if err != nil {
			session.end(s.judge(addressOf(session.ctx), err))
		}
	}
	s.sessions.remove(session)
	s.logOf(session).Info("An agent disconnected", "cause", context.Cause(session.ctx))
}

func (s agentService) logOf(session *session) *slog.Logger {
	log := s.log.With("agent", session.AgentID, "address", addressOf(session.ctx).String())
	if len(session.chain) > 0 {
		log = log.With("certificateExpires", session.chain[0].NotAfter)
	}
	return log
}

func (s agentService) greet(stream pb.AgentService_ConnectServer, session *session) (err error) {
	from := addressOf(stream.Context())
	var certified identity.Identity
	if s.guard != nil {
		session.vouchedBy = s.guard.current.Load().CAs
		if certified, session.chain, err = s.guard.admit(stream.Context(), identity.RoleAgent); err != nil {
			return err
		}
	}
	silence := time.AfterFunc(greetingTimeout, func() { session.end(status.Error(codes.DeadlineExceeded, "no register message came")) })
	first, err := stream.Recv()
	silence.Stop()
	if err == nil {
		session.Register, err = parseRegister(first)
	}
	if err != nil {
		return s.judge(from, err)
	}
	if s.guard != nil && session.AgentID != certified.AgentID {
		return s.refuse(metrics.RefusalIdentity, from,
			status.Errorf(codes.PermissionDenied, "the certificate is for agent %q, and not for %q", certified.AgentID, session.AgentID))
	}
	if s.relay != nil {
		err = s.relay.announce(session.ctx, session.Register)
	}
	if err == nil {
		err = s.sessions.add(session)
	}
	if status.Code(err) == codes.AlreadyExists {
		return s.refuse(metrics.RefusalDuplicate, from, err)
	}
	return err
}

// judge tells a bad message from a stream that merely ended.
func (s agentService) judge(from net.Addr, err error) error {
	switch status.Code(err) {
	case codes.InvalidArgument, codes.ResourceExhausted, codes.Internal:
		return s.refuse(metrics.RefusalMessage, from, err)
	default:
		return status.Errorf(codes.Unavailable, "the stream ended: %s", status.Convert(err).Message())
	}
}

func parseRegister(message *pb.AgentMessage) (pb.Register, error) {
	var register pb.Register
	if message.GetType() != pb.TypeRegister {
		return register, status.Errorf(codes.InvalidArgument, "the first message must be of type %q, not %.64q", pb.TypeRegister, message.GetType())
	}
	if len(message.GetPayload()) > maxRegisterSize {
		return register, status.Errorf(codes.ResourceExhausted, "the register message is larger than the limit of %d KiB", maxRegisterSize>>10)
	}
	if err := json.Unmarshal(message.GetPayload(), &register); err != nil {
		return register, status.Errorf(codes.InvalidArgument, "the register message is malformed: %v", err)
	}
	return register, checkAgentID(register.AgentID)
}

// checkAgentID is looser than a certificate, since the original agent takes any text.
func checkAgentID(id string) error {
	switch {
	case id == "":
		return status.Error(codes.InvalidArgument, "agent_id is required")
	case len(id) > maxAgentID || strings.ContainsFunc(id, unicode.IsControl):
		return status.Errorf(codes.InvalidArgument, "agent_id must be at most %d bytes, with no control character", maxAgentID)
	}
	return nil
}

func addressOf(ctx context.Context) net.Addr {
	sender, _ := peer.FromContext(ctx)
	return sender.Addr
}
