package daemontest

import (
	"context"
	"encoding/json"
	"testing"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/agentconfig"
	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/agent"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
)

// Agent is a vrouter-agent within the test's process.
type Agent struct {
	// CertDir holds its credentials.
	CertDir string
	Log     *Log
	Stop    func()
}

// QuickPace spares a test the waits of a real agent.
func QuickPace() agent.Pace {
	return agent.Pace{FirstRetry: 20 * time.Millisecond, LastRetry: 200 * time.Millisecond, Poll: 30 * time.Millisecond, Settle: 30 * time.Millisecond}
}

// StartAgent starts an agent that dials the address, in plaintext if the credentials are empty. It does not wait.
func StartAgent(t testing.TB, address, id string, files Files, router *Router, adjust ...func(*agent.Options)) *Agent {
	a := &Agent{CertDir: files.Write(t, t.TempDir()), Log: &Log{}}
	options := agent.Options{
		Config:  agentconfig.Config{Server: address, AgentID: id, Plaintext: files.Cert == nil},
		CertDir: a.CertDir, Version: "test", Runner: router.Run, Pace: QuickPace(), Log: a.Log.logger(),
	}
	for _, change := range adjust {
		change(&options)
	}
	started, err := agent.New(options)
	Must(t, err)
	a.Stop = background(t, started.Run)
	return a
}

// StartAgent starts an agent with fitting credentials, and waits until it is connected.
func (s *Server) StartAgent(id string, router *Router, adjust ...func(*agent.Options)) *Agent {
	s.t.Helper()
	var files Files
	if s.ca != nil {
		files = s.ca.Agent(id)
	}
	a := StartAgent(s.t, s.AgentAddress, id, files, router, adjust...)
	s.AwaitConnected(id, true)
	return a
}

// StartOriginalAgent connects a stand-in for the original agent, which gives each change to apply in turn. The server
// must be in plaintext. stop drops the connection.
func (s *Server) StartOriginalAgent(id string, apply func(pb.ApplyPayload) pb.ConfigAck) (stop func()) {
	s.t.Helper()
	ctx, stop := context.WithCancel(s.t.Context())
	stream, err := pb.NewAgentServiceClient(Dial(s.t, s.AgentAddress, identity.RoleAgent, Files{})).Connect(ctx)
	Must(s.t, err)
	register, err := json.Marshal(pb.Register{AgentID: id, Version: "original"})
	Must(s.t, err)
	Must(s.t, stream.Send(&pb.AgentMessage{Type: pb.TypeRegister, Payload: register}))
	go func() {
		for message, err := stream.Recv(); err == nil; message, err = stream.Recv() {
			var change pb.ApplyPayload
			if message.GetType() != pb.TypeApplyConfig || json.Unmarshal(message.GetPayload(), &change) != nil {
				continue
			}
			ack := apply(change)
			ack.ID = change.ID
			payload, _ := json.Marshal(ack)                                             // It holds nothing that could fail.
			_ = stream.Send(&pb.AgentMessage{Type: pb.TypeConfigAck, Payload: payload}) // Recv reports a broken stream.
		}
	}()
	s.AwaitConnected(id, true)
	return stop
}
