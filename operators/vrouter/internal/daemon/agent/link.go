package agent

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
)

const (
	// maxRequests bounds the requests that are served at once.
	maxRequests = 16
	// unclaimedTime is the time of a request from the original daemon, which does not say how long it waits.
	unclaimedTime = 10 * time.Minute
)

var errOverloaded = errors.New("the agent has too many requests at once")

// link is one stream to the server.
type link struct {
	*Agent
	stream  pb.AgentService_ConnectClient
	sending sync.Mutex
	slots   chan struct{}

	mu     sync.Mutex
	claims map[string]chan time.Duration
}

// connect serves one stream, and returns why it ended.
func (a *Agent) connect(ctx context.Context) error {
	conn, err := a.dial()
	if err != nil {
		return err
	}
	var serving sync.WaitGroup
	defer serving.Wait()
	defer conn.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := pb.NewAgentServiceClient(conn).Connect(ctx)
	if err != nil {
		return err
	}
	l := &link{Agent: a, stream: stream, slots: make(chan struct{}, maxRequests), claims: map[string]chan time.Duration{}}
	l.register()
	a.wakeWatch()
	for {
		message, err := stream.Recv()
		if err != nil {
			return err
		}
		switch message.GetType() {
		case pb.TypeGrant:
			l.granted(message)
		case pb.TypeRun:
			serving.Go(func() { l.serveRun(ctx, message) })
		case pb.TypeApplyConfig:
			serving.Go(func() { l.serveApplyConfig(ctx, message) })
		}
	}
}

func (l *link) register() {
	probe, err := l.probe()
	if err != nil {
		l.Log.Warn("Cannot read the boot ID", "error", err)
	}
	sendJSON(l, pb.TypeRegister, pb.Register{AgentID: l.AgentID, Version: l.Version, BootID: probe.BootID, Capabilities: []string{pb.CapabilityRun}})
	sendJSON(l, pb.TypeStatus, pb.Status{BootID: probe.BootID})
	l.Log.Info("Reached the server")
}

// send reports no error, since the stream's reader gets the true one.
func (l *link) send(message *pb.AgentMessage) {
	l.sending.Lock()
	defer l.sending.Unlock()
	_ = l.stream.Send(message)
}

func sendJSON[T pb.Register | pb.Status | pb.ConfigAck](l *link, messageType string, payload T) {
	encoded, _ := json.Marshal(payload) // These types hold nothing that could fail.
	l.send(&pb.AgentMessage{Type: messageType, Payload: encoded})
}

func (l *link) serveRun(ctx context.Context, message *pb.ServerMessage) {
	var output *pb.Output
	err := l.inTime(ctx, message, func(ctx context.Context) (err error) {
		output, err = l.work(ctx, message.GetWork())
		return err
	})
	if err != nil {
		l.Log.Warn("Dropped a request", "error", err)
		output = noOutput("%v", err)
	}
	// The server's own timeout is the answer to a request that came too late.
	if !errors.Is(err, errTooLate) {
		l.send(&pb.AgentMessage{Type: pb.TypeOutput, Id: message.GetId(), Output: output})
	}
}

// inTime calls serve with the deadline of a request.
func (l *link) inTime(ctx context.Context, message *pb.ServerMessage, serve func(context.Context) error) error {
	select {
	case l.slots <- struct{}{}:
		defer func() { <-l.slots }()
	default:
		return errOverloaded
	}
	// The time counts from before the claim, so no delay on the way can stretch it, and no two clocks need agree.
	asked, granted := time.Now(), unclaimedTime
	if message.GetNeedsClaim() {
		granted = l.claim(ctx, message.GetId())
	}
	if granted <= 0 {
		return errTooLate
	}
	ctx, cancel := context.WithDeadline(ctx, asked.Add(granted))
	defer cancel()
	return serve(ctx)
}

// claim asks the server how much longer it waits for a request.
func (l *link) claim(ctx context.Context, id string) time.Duration {
	grant := make(chan time.Duration, 1)
	l.mu.Lock()
	l.claims[id] = grant
	l.mu.Unlock()
	l.send(&pb.AgentMessage{Type: pb.TypeClaim, Id: id})
	select {
	case granted := <-grant:
		return granted
	case <-ctx.Done():
		return 0
	}
}

func (l *link) granted(message *pb.ServerMessage) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if grant := l.claims[message.GetId()]; grant != nil {
		grant <- time.Duration(message.GetGrantedMillis()) * time.Millisecond
		delete(l.claims, message.GetId())
	}
}
