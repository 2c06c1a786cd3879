package proxmox

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/proxmox/proxmoxtest"
)

func TestGuestsThatHangLeavePlacesForTheOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimiter(8)
		var all sync.WaitGroup
		hang := func() int32 {
			var begun atomic.Int32
			for vmid := range int32(20) {
				all.Go(func() {
					_ = l.inTurn(t.Context(), vmid, func() error {
						begun.Add(1)
						time.Sleep(requestTimeout)
						return nil
					})
				})
			}
			synctest.Wait()
			return begun.Load()
		}
		healthy := func() error {
			ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
			defer cancel()
			return l.inTurn(ctx, 100, func() error { return nil })
		}
		if begun, err := hang(), healthy(); begun != 8 || !errors.Is(err, errNoTurn) {
			t.Errorf("at first %d calls began, and one more got %v", begun, err)
		}
		all.Wait()
		if begun, err := hang(), healthy(); begun != 2 || err != nil {
			t.Errorf("of the guests that are known to hang %d were called, and another got %v", begun, err)
		}
		all.Wait()
	})
}

func TestTheSpecBoundsTheCalls(t *testing.T) {
	r := newRig(t)
	r.With(func(s *proxmoxtest.State) {
		for vmid := 102; vmid < 120; vmid++ {
			s.VMs[vmid] = &proxmoxtest.VM{Node: "pve1", BootID: "boot-1"}
		}
	})
	r.sync()
	r.cluster.Spec.MaxConcurrentRequests = 2
	var inFlight atomic.Int32
	r.first.Break(func(w http.ResponseWriter, request *http.Request, api http.Handler) {
		if now := inFlight.Add(1); now > 2 {
			t.Errorf("%d calls are in flight", now)
		}
		time.Sleep(5 * time.Millisecond)
		inFlight.Add(-1)
		api.ServeHTTP(w, request)
	})
	var all sync.WaitGroup
	for vmid := int32(100); vmid < 120; vmid++ {
		all.Go(func() {
			if state, err := r.vm(vmid).Probe(t.Context()); state.BootID == "" {
				t.Errorf("VM %d: %+v, %v", vmid, state, err)
			}
		})
	}
	all.Wait()
}
