package proxmox

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	pve "github.com/luthermonson/go-proxmox"
)

// failureLife is how long a listing that failed answers for all of the cluster's routers, before one asks again.
const failureLife = 2 * time.Second

// session is all that is known of a cluster over one route. The routers share its listing, so that finding their
// nodes costs one call for all of them.
type session struct {
	route route
	api   *endpoints
	// moved is told of VMs whose placement changed, and shaken of a change of health that a sync has not seen.
	moved  func(vmids []int32)
	shaken func()
	// turn is held while the VMs are listed.
	turn chan struct{}
	// limiter is replaced when the spec sets another limit.
	limiter atomic.Pointer[limiter]

	mu      sync.Mutex
	listing listing
	// failure is the error of the last listing, and failed its time.
	failure error
	failed  time.Time
	ready   map[int32]readyBoot
}

// readyBoot is a boot of a router that a full probe found ready. It stays so until the guest fails or reboots.
type readyBoot struct {
	id string
	// since is that of the VM's placement then.
	since time.Time
	// heard is when a program last ran in the guest, unless a later one failed.
	heard time.Time
}

func (s *session) useToken(next token) {
	if old := s.api.token.Swap(&next); old != nil && *old != next {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.failed = time.Time{}
	}
}

func (s *session) useLimit(limit int32) {
	if present := s.limiter.Load(); present == nil || present.limit != limit {
		s.limiter.Store(newLimiter(limit))
	}
}

// listed returns a listing that was asked for after the given time. While the cluster is down it fails at once,
// except for the one caller that tries again.
func (s *session) listed(ctx context.Context, after time.Time) (listing, error) {
	if last, enough, err := s.known(after); enough || err != nil && len(s.turn) > 0 {
		return last, err
	}
	return s.inTurn(ctx, func() (listing, error) {
		last, enough, before := s.known(after)
		if enough {
			return last, before
		}
		next, err := s.list(ctx)
		if (err == nil) != (before == nil) {
			s.shaken()
		}
		return next, err
	})
}

// sync lists the VMs, and brings the routers back to an earlier endpoint that has recovered. It looks for one out of
// turn, so that no router waits for a dead one.
func (s *session) sync(ctx context.Context) (listing, error) {
	s.api.failBack(ctx, listVMs(new([]resource)))
	return s.inTurn(ctx, func() (listing, error) { return s.list(ctx) })
}

func listVMs(into *[]resource) request {
	return request{repeatable: true, anyNode: true, send: func(ctx context.Context, client *pve.Client) error {
		*into = nil
		return client.Get(ctx, "/cluster/resources?type=vm", into)
	}}
}

func (s *session) known(after time.Time) (last listing, enough bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failure != nil {
		return listing{}, time.Since(s.failed) < failureLife, s.failure
	}
	return s.listing, s.listing.asked.After(after), nil
}

func (s *session) inTurn(ctx context.Context, work func() (listing, error)) (listing, error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
		return work()
	case <-ctx.Done():
		return listing{}, fmt.Errorf("waiting for the list of VMs: %w", ctx.Err())
	}
}

func (s *session) list(ctx context.Context) (listing, error) {
	asked := time.Now()
	var resources []resource
	answerer, err := s.api.do(ctx, listVMs(&resources))
	if err != nil {
		err = fmt.Errorf("listing the VMs: %w", err)
		// A caller that ran out of its own time has learnt nothing about the cluster.
		if ctx.Err() == nil {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.failure, s.failed = err, time.Now()
		}
		return listing{}, err
	}

	s.mu.Lock()
	first := s.listing.vms == nil
	next, changed := s.listing.follow(resources, time.Now())
	next.asked, next.endpoint = asked, answerer
	s.listing, s.failure = next, nil
	for _, vmid := range changed {
		delete(s.ready, vmid)
	}
	s.mu.Unlock()
	if !first {
		s.moved(changed)
	}
	return next, nil
}

func (s *session) readyBoot(vmid int32) readyBoot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ready[vmid]
}

func (s *session) setReadyBoot(vmid int32, boot readyBoot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ready[vmid] = boot
}

func (s *session) hear(vmid int32, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	boot := s.ready[vmid]
	if boot.heard = time.Now(); err != nil {
		boot.heard = time.Time{}
	}
	s.ready[vmid] = boot
}
