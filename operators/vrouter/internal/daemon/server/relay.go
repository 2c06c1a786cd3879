package server

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/store"
)

const (
	locateTimeout = 3 * time.Second
	// A replica counts as gone once Redis has missed it in this many checks in a row. One may be a reconnect.
	missesUntilGone = 4
	checkInterval   = 500 * time.Millisecond
	// maxAnswers is more than the replicas that can hold streams of one agent.
	maxAnswers = 8
)

// relay carries questions between replicas. Each listens to a channel of its own, and to one for each of its agents.
type relay struct {
	bus      *store.Bus
	sessions *registry
	log      *slog.Logger
	name     string
	// epoch is the zero of the clock in pb.Presence.
	epoch time.Time
	// answering counts the questions of other replicas that are not yet answered.
	answering atomic.Int64

	mu      sync.Mutex
	waiting map[string]chan *pb.Answer
}

func agentChannel(agentID string) string { return "agent:" + agentID }

func replicaChannel(name string) string { return "replica:" + name }

func locateQuestion(agentID string) *pb.Question {
	return &pb.Question{AgentId: agentID, Kind: &pb.Question_Locate{Locate: &pb.Locate{}}}
}

func newRelay(bus *store.Bus, sessions *registry, log *slog.Logger) *relay {
	r := &relay{bus: bus, sessions: sessions, log: log, name: rand.Text(), epoch: time.Now(), waiting: map[string]chan *pb.Answer{}}
	bus.Listen(replicaChannel(r.name), true)
	sessions.onChange = func(agentID string, present bool) { bus.Listen(agentChannel(agentID), present) }
	return r
}

// announce has other replicas give up their streams of an agent that has arrived here. It fails only if one holds
// another router under that ID: an agent is welcome also while Redis is down.
func (r *relay) announce(ctx context.Context, agent pb.Register) error {
	ctx, cancel := context.WithTimeout(ctx, locateTimeout)
	defer cancel()
	arrival := &pb.Question{AgentId: agent.AgentID, Kind: &pb.Question_Arrival{Arrival: &pb.Arrival{BootId: agent.BootID}}}
	if _, err := r.ask(ctx, agentChannel(agent.AgentID), arrival); status.Code(err) == codes.AlreadyExists {
		return err
	}
	return nil
}

// forward finds the agent's replica first, so that work goes to exactly one, and with a deadline on that one's clock.
func (r *relay) forward(ctx context.Context, question *pb.Question) (*pb.Answer, error) {
	locating, cancel := context.WithTimeout(ctx, locateTimeout)
	defer cancel()
	located, err := r.ask(locating, agentChannel(question.GetAgentId()), locateQuestion(question.GetAgentId()))
	if err != nil || question.GetLocate() != nil {
		return located, err
	}
	holder := located.GetPresence()
	question.DeadlineMillis = holder.GetClockMillis() + timeLeft(ctx).Milliseconds()
	return r.ask(ctx, replicaChannel(holder.GetReplica()), question)
}

// ask publishes a question, and returns the first answer from a replica that holds the agent.
func (r *relay) ask(ctx context.Context, channel string, question *pb.Question) (*pb.Answer, error) {
	if !r.bus.Up() {
		return nil, status.Errorf(codes.Unavailable, "agent %q is not on this replica, and Redis cannot be reached", question.GetAgentId())
	}
	id, answers := rand.Text(), make(chan *pb.Answer, maxAnswers)
	r.mu.Lock()
	r.waiting[id] = answers
	r.mu.Unlock()
	defer func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.waiting, id)
	}()
	listeners, err := r.publish(ctx, channel, &pb.Envelope{Id: id, Body: &pb.Envelope_Question{Question: question}})
	if err != nil {
		return nil, status.Errorf(codes.Unavailable, "asking the other replicas through Redis: %v", err)
	}
	checks := time.NewTicker(checkInterval)
	defer checks.Stop()
	for misses := 0; listeners > 0; {
		select {
		case answer := <-answers:
			if code := codes.Code(answer.GetCode()); code != codes.NotFound {
				return answer, status.Error(code, answer.GetMessage())
			}
			listeners--
		case <-checks.C:
			if count, err := r.bus.Listeners(ctx, channel); err != nil || count > 0 {
				misses = 0
			} else if misses++; misses == missesUntilGone {
				return nil, status.Errorf(codes.Unavailable, "the replica of agent %q went away before it answered", question.GetAgentId())
			}
		case <-ctx.Done():
			return nil, timeoutError(ctx, "the replica of agent %q gave no answer in time", question.GetAgentId())
		}
	}
	return nil, notConnected(question.GetAgentId())
}

func (r *relay) publish(ctx context.Context, channel string, envelope *pb.Envelope) (int64, error) {
	envelope.From = r.name
	message, err := proto.Marshal(envelope)
	if err != nil {
		return 0, err
	}
	return r.bus.Publish(ctx, channel, message)
}

func (r *relay) run(ctx context.Context) {
	r.bus.Run(ctx, func(message []byte) {
		envelope := &pb.Envelope{}
		if err := proto.Unmarshal(message, envelope); err != nil {
			r.log.Warn("Dropped a malformed message from Redis", "error", err)
			return
		}
		switch body := envelope.GetBody().(type) {
		case *pb.Envelope_Question:
			r.answering.Add(1)
			go func() {
				defer r.answering.Add(-1)
				r.serve(ctx, envelope, body.Question)
			}()
		case *pb.Envelope_Answer:
			r.mu.Lock()
			defer r.mu.Unlock()
			select {
			case r.waiting[envelope.GetId()] <- body.Answer:
			default:
			}
		}
	})
}

func (r *relay) serve(ctx context.Context, asked *pb.Envelope, question *pb.Question) {
	deadline := time.Now().Add(locateTimeout)
	if question.GetRun() != nil || question.GetApply() != nil {
		deadline = r.epoch.Add(time.Duration(question.GetDeadlineMillis()) * time.Millisecond)
	}
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	answer, err := &pb.Answer{}, notConnected(question.GetAgentId())
	if session := r.sessions.find(question.GetAgentId()); session != nil {
		answer, err = session.answer(ctx, question)
	}
	answer.Code, answer.Message = uint32(status.Code(err)), status.Convert(err).Message()
	if presence := answer.GetPresence(); presence != nil {
		presence.Replica, presence.ClockMillis = r.name, time.Since(r.epoch).Milliseconds()
	}
	// Unlike a question, an answer is safe to repeat, so it can outlast a restart of Redis.
	envelope := &pb.Envelope{Id: asked.GetId(), Body: &pb.Envelope_Answer{Answer: answer}}
	for misses := 0; ctx.Err() == nil && misses < missesUntilGone; time.Sleep(checkInterval) {
		listeners, err := r.publish(ctx, replicaChannel(asked.GetFrom()), envelope)
		if listeners > 0 {
			return
		}
		if err == nil {
			misses++
		}
	}
}
