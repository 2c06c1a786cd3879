package server

import (
	"maps"
	"slices"
	"sync"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

var errDraining = status.Error(codes.Unavailable, "this replica is shutting down")

// registry holds the sessions of one replica.
type registry struct {
	// onChange is told, in order, of each agent that comes or goes. It must not wait.
	onChange func(agentID string, present bool)

	mu       sync.Mutex
	sessions map[string]*session
	closed   bool
}

func newRegistry() *registry {
	return &registry{sessions: map[string]*session{}, onChange: func(string, bool) {}}
}

func notConnected(agentID string) error {
	return status.Errorf(codes.NotFound, "agent %q not connected", agentID)
}

func (r *registry) add(arrived *session) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return errDraining
	}
	if old := r.sessions[arrived.AgentID]; old != nil {
		if err := old.yieldTo(arrived.BootID); err != nil {
			return err
		}
	}
	r.sessions[arrived.AgentID] = arrived
	r.onChange(arrived.AgentID, true)
	return nil
}

func (r *registry) remove(gone *session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.sessions[gone.AgentID] == gone {
		delete(r.sessions, gone.AgentID)
		r.onChange(gone.AgentID, false)
	}
}

// find returns nil for an agent that is not here.
func (r *registry) find(agentID string) *session {
	r.mu.Lock()
	defer r.mu.Unlock()
	if found := r.sessions[agentID]; found != nil && found.ctx.Err() == nil {
		return found
	}
	return nil
}

func (r *registry) all() []*session {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Values(r.sessions))
}

// dismissIdle takes no more agents, ends the sessions that have no request, and returns how many have one.
func (r *registry) dismissIdle() (busy int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	for _, session := range r.sessions {
		if session.busy() {
			busy++
		} else {
			session.end(errDraining)
		}
	}
	return busy
}
