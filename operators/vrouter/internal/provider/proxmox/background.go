package proxmox

import (
	"context"
	"sync"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
)

const (
	// patience is how long a controller's worker waits for a probe.
	patience     = 2 * time.Second
	probeTimeout = time.Minute
	// maxProbes bounds a cluster's probes in flight. Routers that hung last time have maxRetries places of their own.
	maxProbes, maxRetries = 64, 16
	// maxOverdue is how many of a cluster's probes may newly hang before no worker waits for its probes at all.
	maxOverdue = 4
	// A late answer is kept for its caller, and then a moment longer for the other controller that may have asked.
	lateLife, sharedLife = 30 * time.Second, time.Second
	// hangMemory outlasts the time from one probe of a router to the next.
	hangMemory = 2 * provider.ProbeInterval
)

// probes runs a cluster's probes in the background, one for each router at a time. Proxmox takes seconds to give up on
// a silent guest or a dead node, and a few of those would otherwise hold all the workers.
type probes struct {
	// life ends with the operator.
	life           context.Context
	patience       time.Duration
	fresh, retries chan struct{}

	mu      sync.Mutex
	latest  map[probeKey]*probe
	overdue int
}

type probeKey struct {
	vmid int32
	// passive probes may answer from the listing alone.
	passive bool
}

type probe struct {
	done  chan struct{}
	state provider.State
	err   error

	waitUntil time.Time
	// late is set once a caller has gone without the answer, and hung if that was slow and no good.
	late, hung bool
	// expires is zero while the probe runs.
	expires time.Time
}

func newProbes(life context.Context, patience time.Duration) *probes {
	return &probes{
		life: life, patience: patience, latest: map[probeKey]*probe{},
		fresh: make(chan struct{}, maxProbes), retries: make(chan struct{}, maxRetries),
	}
}

// await returns the answer of the router's probe, which it starts if need be, or provider.ErrPending.
func (p *probes) await(ctx context.Context, key probeKey, run func(context.Context) (provider.State, error)) (provider.State, error) {
	current := p.join(key, run)
	select {
	case <-current.done:
	case <-time.After(time.Until(current.waitUntil)):
	case <-ctx.Done():
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if current.expires.IsZero() {
		current.late = true
		return provider.State{}, provider.ErrPending
	}
	if soon := time.Now().Add(sharedLife); soon.Before(current.expires) {
		current.expires = soon
	}
	return current.state, current.err
}

func (p *probes) join(key probeKey, run func(context.Context) (provider.State, error)) *probe {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := p.latest[key]
	if last != nil && (last.expires.IsZero() || time.Now().Before(last.expires)) {
		return last
	}
	next, retry := &probe{done: make(chan struct{}), waitUntil: time.Now()}, last != nil && last.hung
	if !retry && p.overdue < maxOverdue {
		next.waitUntil = next.waitUntil.Add(p.patience)
	}
	p.latest[key] = next
	go func() {
		slow := p.run(next, retry, run)
		p.finish(key, next, slow)
	}()
	return next
}

// run fills in the answer, and reports whether it took longer than a worker would wait.
func (p *probes) run(current *probe, retry bool, run func(context.Context) (provider.State, error)) bool {
	places, weight := p.fresh, 1
	if retry {
		places, weight = p.retries, 0
	}
	places <- struct{}{}
	defer func() { <-places }()
	ctx, cancel := context.WithTimeout(p.life, probeTimeout)
	defer cancel()

	overdue := time.AfterFunc(p.patience, func() { p.countOverdue(weight) })
	current.state, current.err = run(ctx)
	if overdue.Stop() {
		return false
	}
	p.countOverdue(-weight)
	return true
}

func (p *probes) countOverdue(change int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.overdue += change
}

func (p *probes) finish(key probeKey, current *probe, slow bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	current.expires, current.hung = time.Now(), slow && current.state.BootID == ""
	close(current.done)
	if current.late {
		current.expires = current.expires.Add(lateLife)
	}
	time.AfterFunc(hangMemory, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.latest[key] == current {
			delete(p.latest, key)
		}
	})
}
