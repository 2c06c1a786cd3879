package background

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// fleet probes routers on a clock that is simulated.
type fleet struct {
	*Probes[int32]
	runs, running, most atomic.Int32
}

// ask returns how long the worker was held. A router that takes any time at all gives no boot ID.
func (f *fleet) ask(vmid int32, takes time.Duration) (time.Duration, error) {
	asked := time.Now()
	_, err := f.Await(f.life, vmid, func(context.Context) (provider.State, error) {
		f.runs.Add(1)
		now := f.running.Add(1)
		for most := f.most.Load(); now > most && !f.most.CompareAndSwap(most, now); most = f.most.Load() {
			continue
		}
		defer f.running.Add(-1)
		if time.Sleep(takes); takes > 0 {
			return provider.State{}, nil
		}
		return provider.State{Probe: vyos.Probe{BootID: "boot"}}, nil
	})
	return time.Since(asked), err
}

func TestAHungRouterHoldsAWorkerOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fleet{Probes: New[int32](t.Context(), Patience)}
		for i, step := range []struct {
			pause, held time.Duration
			err         error
			runs        int32
		}{
			{0, Patience, provider.ErrPending, 1},
			{time.Second, 0, provider.ErrPending, 1},
			{20 * time.Second, 0, nil, 1},
			{sharedLife / 2, 0, nil, 1},
			{sharedLife, 0, provider.ErrPending, 2},
			{time.Minute, 0, provider.ErrPending, 3},
		} {
			time.Sleep(step.pause)
			held, err := f.ask(100, 10*time.Second)
			if synctest.Wait(); held != step.held || !errors.Is(err, step.err) || f.runs.Load() != step.runs {
				t.Errorf("step %d: held for %s with %v after %d runs", i, held, err, f.runs.Load())
			}
		}
		if time.Sleep(2 * hangMemory); !f.idle() {
			t.Error("a router that is no longer asked for is remembered")
		}
	})
}

func (f *fleet) idle() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.latest) == 0 && f.overdue == 0
}

func TestManyHungRoutersSlowNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fleet{Probes: New[int32](t.Context(), Patience)}
		round := func() (held time.Duration) {
			for vmid := range int32(200) {
				one, _ := f.ask(vmid, time.Minute/4)
				held += one
				synctest.Wait()
			}
			return held
		}
		if held := round(); held > maxOverdue*Patience || f.most.Load() != MaxProbes {
			t.Errorf("the first round held a worker for %s, with %d probes at once", held, f.most.Load())
		}
		time.Sleep(100 * time.Second)
		f.most.Store(0)
		if held := round(); held != 0 || f.most.Load() != maxRetries {
			t.Errorf("the second round held a worker for %s, with %d probes at once", held, f.most.Load())
		}
		time.Sleep(2 * Patience)
		if held, err := f.ask(1000, 0); held != 0 || err != nil {
			t.Errorf("a healthy router took %s: %v", held, err)
		}
		if time.Sleep(time.Hour); !f.idle() {
			t.Error("probes are left")
		}
	})
}

func TestHealthyRoutersAmongHungOnesAreWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fleet{Probes: New[int32](t.Context(), Patience)}
		for vmid := range int32(maxOverdue) {
			_, _ = f.ask(vmid, time.Minute/2)
		}
		synctest.Wait()
		_, _ = f.ask(100, 0)
		synctest.Wait()
		if held, err := f.ask(101, Patience/20); held != Patience/20 || err != nil {
			t.Errorf("a prompt router held a worker for %s: %v", held, err)
		}
		if held, err := f.ask(102, time.Minute/2); held != Patience/briefShare || !errors.Is(err, provider.ErrPending) {
			t.Errorf("one more hung router held a worker for %s: %v", held, err)
		}
		time.Sleep(time.Hour)
	})
}
