package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/switchyard-operators/switchyard/operators/vrouter/agentconfig"
	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
)

const (
	defaultApplyTimeout = 30 * time.Second
	maxRunTime          = time.Minute
)

type controlService struct {
	pb.UnimplementedControlServiceServer
	*Server
}

// interceptControl admits and counts every request on the control port, except health checks.
func (s *Server) interceptControl(ctx context.Context, request any, info *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (_ any, err error) {
	if info.FullMethod == grpc_health_v1.Health_Check_FullMethodName {
		return handler(ctx, request)
	}
	defer func(began time.Time) { s.metrics.countRequest(path.Base(info.FullMethod), err, time.Since(began)) }(time.Now())
	if s.guard != nil {
		if _, _, err := s.guard.admit(ctx, identity.RoleControl); err != nil {
			return nil, err
		}
	}
	return handler(ctx, request)
}

// ask puts a question to whichever replica holds the agent.
func (s controlService) ask(ctx context.Context, timeout time.Duration, question *pb.Question) (*pb.Answer, error) {
	if err := checkAgentID(question.GetAgentId()); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if session := s.sessions.find(question.GetAgentId()); session != nil {
		return session.answer(ctx, question)
	}
	if s.relay == nil {
		return nil, notConnected(question.GetAgentId())
	}
	return s.relay.forward(ctx, question)
}

// locate returns nil for an agent that is not connected.
func (s controlService) locate(ctx context.Context, agentID string) (*pb.Presence, error) {
	answer, err := s.ask(ctx, locateTimeout, locateQuestion(agentID))
	if status.Code(err) == codes.NotFound {
		return nil, nil
	}
	return answer.GetPresence(), err
}

// IsConnected implements pb.ControlServiceServer.
func (s controlService) IsConnected(ctx context.Context, request *pb.IsConnectedRequest) (*pb.IsConnectedResponse, error) {
	presence, err := s.locate(ctx, request.GetAgentId())
	return &pb.IsConnectedResponse{Connected: presence != nil, Capabilities: presence.GetCapabilities()}, err
}

// GetStatus implements pb.ControlServiceServer.
func (s controlService) GetStatus(ctx context.Context, request *pb.GetStatusRequest) (*pb.GetStatusResponse, error) {
	presence, err := s.locate(ctx, request.GetAgentId())
	return &pb.GetStatusResponse{
		HasStatus: len(presence.GetStatusJson()) > 0, StatusJson: presence.GetStatusJson(), AgentVersion: presence.GetVersion(),
	}, err
}

// Run implements pb.ControlServiceServer.
func (s controlService) Run(ctx context.Context, request *pb.RunRequest) (*pb.RunResponse, error) {
	work := request.GetWork()
	if len(work.GetCalls()) == 0 || slices.ContainsFunc(work.GetCalls(), func(call *pb.Call) bool { return len(call.GetArgs()) == 0 }) {
		return nil, status.Error(codes.InvalidArgument, "work needs calls, and each call needs args")
	}
	if err := checkPolicy(work.GetDisconnectPolicy()); err != nil {
		return nil, err
	}
	answer, err := s.ask(ctx, maxRunTime, &pb.Question{AgentId: request.GetAgentId(), Kind: &pb.Question_Run{Run: work}})
	return &pb.RunResponse{Output: answer.GetOutput()}, err
}

// ApplyConfig implements pb.ControlServiceServer.
func (s controlService) ApplyConfig(ctx context.Context, request *pb.ApplyConfigRequest) (*pb.ApplyConfigResponse, error) {
	change, err := parseChange(request.GetConfigPayload())
	if err != nil {
		return nil, err
	}
	if request.GetTimeoutSeconds() < 0 {
		return nil, status.Error(codes.InvalidArgument, "timeout_seconds is negative")
	}
	timeout := cmp.Or(time.Duration(request.GetTimeoutSeconds())*time.Second, defaultApplyTimeout)
	answer, err := s.ask(ctx, timeout, &pb.Question{AgentId: request.GetAgentId(), Kind: &pb.Question_Apply{Apply: change}})
	return answer.GetApplied(), err
}

// parseChange refuses what the original daemon would pass on as a reset to factory defaults: broken JSON, or no change.
func parseChange(payload []byte) (*pb.Change, error) {
	var fields struct {
		pb.ApplyPayload
		Save *bool `json:"save"`
	}
	if !utf8.Valid(payload) {
		return nil, status.Error(codes.InvalidArgument, "config_payload is not text in UTF-8")
	}
	payload = bytes.TrimPrefix(payload, []byte("\ufeff"))
	if !json.Valid(payload) && !bytes.HasPrefix(bytes.TrimSpace(payload), []byte("{")) {
		fields.Commands = string(payload)
	} else if err := json.Unmarshal(payload, &fields); err != nil {
		return nil, status.Errorf(codes.InvalidArgument, "config_payload is malformed: %v", err)
	}
	switch {
	case strings.TrimSpace(fields.Config) == "" && strings.TrimSpace(fields.Commands) == "":
		return nil, status.Error(codes.InvalidArgument, "config_payload needs config or commands")
	case fields.Save != nil && !*fields.Save:
		return nil, status.Error(codes.InvalidArgument, "ApplyConfig always saves, so it cannot take save: false")
	}
	return &pb.Change{Config: fields.Config, Commands: fields.Commands, DisconnectPolicy: fields.DisconnectPolicy}, checkPolicy(fields.DisconnectPolicy)
}

func checkPolicy(policy string) error {
	if err := agentconfig.DisconnectPolicy(policy).Check(); err != nil {
		return status.Error(codes.InvalidArgument, err.Error())
	}
	return nil
}
