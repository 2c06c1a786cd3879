package proxmox

import (
	"sync"
	"testing"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/proxmox/proxmoxtest"
)

// BenchmarkAMinuteAtRest is one sync, and one probe of each router by as many workers as the operator has.
func BenchmarkAMinuteAtRest(b *testing.B) {
	const routers, workers = 1000, 16
	r := rigFor(b)
	minute := func() (calls int) {
		r.With(func(s *proxmoxtest.State) {
			s.Calls = nil
			for vmid := 100; vmid < 100+routers; vmid++ {
				if s.VMs[vmid] == nil {
					s.VMs[vmid] = &proxmoxtest.VM{Node: "pve1", BootID: "boot-1"}
				}
				s.VMs[vmid].Uptime += 60
			}
		})
		r.sync()
		var group sync.WaitGroup
		for worker := range int32(workers) {
			group.Go(func() {
				for vmid := 100 + worker; vmid < 100+routers; vmid += workers {
					if state, err := r.vm(vmid).Glance(b.Context()); state.BootID == "" {
						b.Errorf("VM %d: %+v, %v", vmid, state, err)
					}
				}
			})
		}
		group.Wait()
		r.With(func(s *proxmoxtest.State) { calls = len(s.Calls) })
		return calls
	}
	minute()
	calls, connections := 0, r.first.Connections.Load()
	for b.Loop() {
		calls += minute()
	}
	b.ReportMetric(float64(calls)/float64(b.N*routers), "calls/router")
	b.ReportMetric(float64(r.first.Connections.Load()-connections), "handshakes")
}
