// Package background runs probes apart from the controllers' workers. A dead cluster, node or guest takes many seconds
// to give up on, and a few of those would otherwise hold all the workers.
package background

import (
	"context"
	"sync"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
)

const (
	// Patience is how long a controller's worker waits for a probe.
	Patience = 2 * time.Second
	// Timeout bounds a probe.
	Timeout = time.Minute
	// MaxProbes bounds a cluster's probes in flight. Routers that hung last time have maxRetries places of their own.
	MaxProbes, maxRetries = 64, 16
	// maxOverdue is how many of a cluster's probes may newly hang before workers stop waiting for its probes.
	maxOverdue = 4
	// briefShare is the share of their patience that they then keep, for as long as others of its routers answer.
	briefShare = 8
	// A late answer is kept for its caller, and then a moment longer for the other controller that may have asked.
	lateLife, sharedLife = 30 * time.Second, time.Second
	// hangMemory outlasts the time from one probe of a router to the next.
	hangMemory = 2 * provider.ProbeInterval
)

// Probes runs the probes of one cluster, one for each key at a time.
type Probes[K comparable] struct {
	life           context.Context
	patience       time.Duration
	fresh, retries chan struct{}

	mu      sync.Mutex
	latest  map[K]*probe
	overdue int
	// answered is when a probe last found a router in time.
	answered time.Time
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

// New takes the context that ends with the operator.
func New[K comparable](life context.Context, patience time.Duration) *Probes[K] {
	return &Probes[K]{
		life: life, patience: patience, latest: map[K]*probe{},
		fresh: make(chan struct{}, MaxProbes), retries: make(chan struct{}, maxRetries),
	}
}

// Await returns the answer of the router's probe, which it starts if need be, or provider.ErrPending.
func (p *Probes[K]) Await(ctx context.Context, key K, run func(context.Context) (provider.State, error)) (provider.State, error) {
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

func (p *Probes[K]) join(key K, run func(context.Context) (provider.State, error)) *probe {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := p.latest[key]
	if last != nil && (last.expires.IsZero() || time.Now().Before(last.expires)) {
		return last
	}
	next, retry := &probe{done: make(chan struct{}), waitUntil: time.Now()}, last != nil && last.hung
	switch {
	case retry:
	case p.overdue < maxOverdue:
		next.waitUntil = next.waitUntil.Add(p.patience)
	case time.Since(p.answered) < p.patience:
		next.waitUntil = next.waitUntil.Add(p.patience / briefShare)
	}
	p.latest[key] = next
	go func() {
		slow := p.run(next, retry, run)
		p.finish(key, next, slow)
	}()
	return next
}

// run fills in the answer, and reports whether it took longer than a worker would wait.
func (p *Probes[K]) run(current *probe, retry bool, run func(context.Context) (provider.State, error)) bool {
	places, weight := p.fresh, 1
	if retry {
		places, weight = p.retries, 0
	}
	places <- struct{}{}
	defer func() { <-places }()
	ctx, cancel := context.WithTimeout(p.life, Timeout)
	defer cancel()

	overdue := time.AfterFunc(p.patience, func() { p.countOverdue(weight) })
	current.state, current.err = run(ctx)
	if overdue.Stop() {
		return false
	}
	p.countOverdue(-weight)
	return true
}

func (p *Probes[K]) countOverdue(change int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.overdue += change
}

func (p *Probes[K]) finish(key K, current *probe, slow bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	current.expires, current.hung = time.Now(), slow && current.state.BootID == ""
	close(current.done)
	if !slow && current.state.BootID != "" {
		p.answered = time.Now()
	}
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
