package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
)

// answer serves a question about an agent of this replica. The context must have a deadline.
func (s *session) answer(ctx context.Context, question *pb.Question) (*pb.Answer, error) {
	var answer pb.Answer
	var err error
	switch kind := question.GetKind().(type) {
	case *pb.Question_Locate:
		answer.Presence = s.presence()
	case *pb.Question_Arrival:
		err = s.yieldTo(kind.Arrival.GetBootId())
	case *pb.Question_Run:
		answer.Output, err = s.run(ctx, kind.Run)
	case *pb.Question_Apply:
		answer.Applied, err = s.apply(ctx, kind.Apply)
	default:
		err = status.Error(codes.Unimplemented, "the agent's replica is too old for this request")
	}
	return &answer, err
}

func (s *session) canRun() bool { return slices.Contains(s.Capabilities, pb.CapabilityRun) }

func (s *session) presence() *pb.Presence {
	s.mu.Lock()
	defer s.mu.Unlock()
	presence := &pb.Presence{Version: s.Version, StatusJson: s.statusJSON}
	if s.canRun() {
		presence.Capabilities = []string{pb.CapabilityRun}
	}
	return presence
}

func (s *session) run(ctx context.Context, work *pb.Work) (*pb.Output, error) {
	if !s.canRun() {
		return nil, status.Errorf(codes.FailedPrecondition, "agent %q is the original agent, which can only take ApplyConfig", s.AgentID)
	}
	id := rand.Text()
	replies, err := s.send(ctx, &pb.ServerMessage{Type: pb.TypeRun, Id: id, Work: work, NeedsClaim: true})
	if err != nil {
		return nil, err
	}
	defer s.forget(id)
	got, _ := s.await(ctx, replies)
	switch {
	case got.output != nil:
		return got.output, nil
	case ctx.Err() != nil:
		return nil, s.gaveUp(ctx)
	}
	return nil, status.Errorf(codes.Unavailable, "agent %q disconnected before it answered", s.AgentID)
}

// apply sends one change at a time. The original agent would queue a second one, and run it however late.
func (s *session) apply(ctx context.Context, change *pb.Change) (*pb.ApplyConfigResponse, error) {
	id := rand.Text()
	payload, err := json.Marshal(pb.ApplyPayload{
		ID: id, Config: change.GetConfig(), Commands: change.GetCommands(), DisconnectPolicy: change.GetDisconnectPolicy(),
	})
	if err != nil {
		return nil, status.Errorf(codes.Internal, "encoding the change: %v", err)
	}
	select {
	case s.applying <- struct{}{}:
	case <-s.ctx.Done():
		return nil, notConnected(s.AgentID)
	case <-ctx.Done():
		return nil, timeoutError(ctx, "agent %q is still at an earlier change, so this one was not sent", s.AgentID)
	}
	replies, err := s.send(ctx, &pb.ServerMessage{Type: pb.TypeApplyConfig, Id: id, Payload: payload, NeedsClaim: s.canRun()})
	if err != nil {
		<-s.applying
		return nil, err
	}
	verdicts := make(chan *pb.ApplyConfigResponse, 1)
	go func() {
		got, answered := s.await(s.ctx, replies)
		if !answered {
			got.ack.Error = fmt.Sprintf("agent %q disconnected before it answered, so the router may have changed", s.AgentID)
		}
		s.forget(id)
		<-s.applying
		verdicts <- verdict(got.ack)
	}()
	select {
	case response := <-verdicts:
		return response, nil
	case <-ctx.Done():
		return nil, s.gaveUp(ctx)
	}
}

// verdict makes success and the exit code agree, since the original operator reads only the latter.
func verdict(ack pb.ConfigAck) *pb.ApplyConfigResponse {
	response := &pb.ApplyConfigResponse{Success: ack.Success && ack.ExitCode == 0, Stdout: ack.Stdout, Stderr: ack.Stderr, ErrorMessage: ack.Error}
	if !response.GetSuccess() {
		response.ExitCode = cmp.Or(ack.ExitCode, 1)
		response.Stderr = cmp.Or(ack.Stderr, ack.Error)
	}
	return response
}
