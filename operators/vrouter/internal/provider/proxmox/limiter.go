package proxmox

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// slowCall is less than the 3s after which Proxmox gives up on a guest agent.
const slowCall = 2 * time.Second

// errNoTurn is no fault of Proxmox or of the guest.
var errNoTurn = errors.New("the call did not get its turn in time (see spec.maxConcurrentRequests)")

// limiter bounds the calls to a cluster's guests. Those that were slow last time share a quarter of the places, so
// that guests that hang cannot take them all.
type limiter struct {
	limit      int32
	all, tardy *semaphore.Weighted
	// slow has the VMIDs whose last call was.
	slow sync.Map
}

func newLimiter(limit int32) *limiter {
	return &limiter{limit: limit, all: semaphore.NewWeighted(int64(limit)), tardy: semaphore.NewWeighted(int64(max(1, limit/4)))}
}

func (l *limiter) inTurn(ctx context.Context, vmid int32, call func() error) error {
	if _, slow := l.slow.Load(vmid); slow {
		if l.tardy.Acquire(ctx, 1) != nil {
			return errNoTurn
		}
		defer l.tardy.Release(1)
	}
	if l.all.Acquire(ctx, 1) != nil {
		return errNoTurn
	}
	defer l.all.Release(1)
	began := time.Now()
	err := call()
	if time.Since(began) > slowCall {
		l.slow.Store(vmid, true)
	} else {
		l.slow.Delete(vmid)
	}
	return err
}
