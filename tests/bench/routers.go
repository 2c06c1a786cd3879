package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func oneRouter(ctx context.Context, r run) error {
	return withFleet(ctx, r, 1, func(f *fleet) error {
		took, err := median(r.Edits, func(int) (time.Duration, error) { return f.timeEdit(ctx, 1) })
		if err == nil {
			_, err = f.verify(ctx, f.api.take(), r.Edits)
		}
		if err == nil {
			r.report("1 router, edit until Applied, less the apply", "%.2f s", (took - applyTime(0)).Seconds())
		}
		return err
	})
}

func stagedRollout(ctx context.Context, r run) error {
	return withFleet(ctx, r, r.Staged, func(f *fleet) error {
		if err := r.edit(ctx, f.binding, func() { f.binding.Spec.Rollout = &v1.RolloutSpec{Mode: v1.RolloutModeWaitForApplied} }); err != nil {
			return err
		}
		if err := r.manager.awaitIdle(ctx); err != nil {
			return err
		}
		took, err := f.timeEdit(ctx, f.size)
		if err == nil {
			_, err = f.verify(ctx, f.api.take(), f.size)
		}
		for i := range f.size {
			took -= applyTime(i)
		}
		if err == nil {
			r.report(fmt.Sprintf("WaitForApplied over %d routers", f.size), "the applies plus %.1f s", took.Seconds())
		}
		return err
	})
}

func hangingRouters(ctx context.Context, r run) error {
	return withFleet(ctx, r, r.Hanging, func(f *fleet) error {
		const everyNth = 20
		healthy, err := median(r.Edits, func(int) (time.Duration, error) { return f.timeEdit(ctx, f.size) })
		if err != nil {
			return err
		}
		hanging := 0
		f.api.with(func() {
			for i := 0; i < f.size; i += everyNth {
				f.api.vms[i].hangs = true
				hanging++
			}
		})
		// Only the first edit meets routers that are not yet known to hang.
		took, err := f.timeEdit(ctx, f.size-hanging)
		if err == nil {
			r.report(fmt.Sprintf("%d of %d routers hang: time for the others", hanging, f.size),
				"%.2f times the healthy run (%.1f s and %.1f s)", took.Seconds()/healthy.Seconds(), took.Seconds(), healthy.Seconds())
		}
		return err
	})
}

// change is an edit that has reached a whole fleet.
type change struct {
	took time.Duration
	usage
	tally
	configs []v1.VRouterConfig
}

func (f *fleet) measureEdit(ctx context.Context) (c change, err error) {
	// A profile cannot be ended early, so it lasts as long as a change that reaches this many routers in a second.
	const pace = 30
	profiled := f.manager.record(ctx, "edit", 1+f.size/pace)
	c.usage, err = f.during(ctx, func() (err error) {
		c.took, err = f.timeEdit(ctx, f.size)
		return errors.Join(err, f.manager.awaitIdle(ctx))
	})
	c.tally = f.api.take()
	if err = errors.Join(err, profiled()); err == nil {
		c.configs, err = f.verify(ctx, c.tally, f.size)
	}
	return c, err
}

func wholeFleet(ctx context.Context, r run) error {
	return withFleet(ctx, r, r.Fleet, func(f *fleet) error {
		c, err := f.measureEdit(ctx)
		if err != nil {
			return err
		}
		floor, err := f.timeFloor(ctx, c.configs)
		if err != nil {
			return err
		}
		routers := float64(f.size)
		r.report(fmt.Sprintf("%d routers, edit until all Applied", f.size), "%.2f times the floor (%.1f s and %.1f s), %.1f CPU s, %.0f MiB at the peak",
			c.took.Seconds()/floor.Seconds(), c.took.Seconds(), floor.Seconds(), c.cpu, c.peak)
		// One write was the edit itself.
		r.report("Per router in that run", "%.2f writes, %.2f Events, %.1f calls", (c.writes-1)/routers, c.events/routers, float64(c.calls)/routers)
		if err := f.measureRestart(ctx, c.configs); err != nil {
			return err
		}
		return f.measureRest(ctx)
	})
}

// measureRestart also dates the applies back, since a fresh one would put off the comparisons for drift.
func (f *fleet) measureRestart(ctx context.Context, configs []v1.VRouterConfig) error {
	f.manager.stop()
	err := each(ctx, len(configs), func(ctx context.Context, i int) error {
		before := configs[i].DeepCopy()
		configs[i].Status.LastAppliedTime = new(metav1.NewTime(time.Now().Add(-time.Hour)))
		return f.Status().Patch(ctx, &configs[i], client.MergeFrom(before))
	})
	if err != nil {
		return err
	}
	f.api.with(func() {
		for i := range f.api.vms {
			f.api.vms[i].probed = false
		}
	})
	began := time.Now()
	if err := f.manager.start(ctx); err != nil {
		return err
	}
	err = f.manager.await(ctx, "all routers are checked again", func() (bool, error) {
		if f.api.count(func(v *vm) bool { return v.probed }) < f.size {
			return false, nil
		}
		metrics, err := f.manager.scrape(ctx)
		return int(sum(metrics, configPasses)) >= f.size && sum(metrics, pendingPasses) == 0, err
	})
	if err == nil {
		f.report(fmt.Sprintf("Restart at %d routers", f.size), "%.1f s, %d applies", time.Since(began).Seconds(), f.api.take().applies)
	}
	return err
}

// measureRest starts a little late, so that a minute holds each router's probe once.
func (f *fleet) measureRest(ctx context.Context) error {
	if err := sleep(ctx, f.Rest/12); err != nil {
		return err
	}
	f.api.take()
	used, err := f.during(ctx, func() error { return sleep(ctx, f.Rest) })
	counted := f.api.take()
	if err = errors.Join(err, f.manager.record(ctx, "rest", 1)()); err == nil {
		f.report(fmt.Sprintf("%d routers at rest, for %.0f s", f.size, f.Rest.Seconds()), "%.2f CPU s, %d calls, %d handshakes, %.0f writes, %.0f MiB",
			used.cpu, counted.calls, counted.handshakes, used.writes+used.events, used.memory)
	}
	return err
}

func largeFleet(ctx context.Context, r run) error {
	return withFleet(ctx, r, r.LargeFleet, func(f *fleet) error {
		c, err := f.measureEdit(ctx)
		if err != nil {
			return err
		}
		r.report(fmt.Sprintf("%d routers, edit until all Applied", f.size), "%.1f s, %.1f CPU s, %.0f MiB at the peak, %.1f calls for each",
			c.took.Seconds(), c.cpu, c.peak, float64(c.calls)/float64(f.size))
		took, err := median(r.Edits, func(i int) (time.Duration, error) { return f.timeParams(ctx, i) })
		if err == nil {
			r.report(fmt.Sprintf("One target's params edited among %d", f.size), "written in %.2f s; %d applies for %d edits",
				took.Seconds(), f.api.take().applies, r.Edits)
		}
		return err
	})
}

// timeParams times an edit of one target until its config is written, and then lets the fleet come to rest.
func (f *fleet) timeParams(ctx context.Context, i int) (took time.Duration, err error) {
	target := routerTarget(served, i)
	config := &v1.VRouterConfig{ObjectMeta: named(served, f.binding.Name+"."+target.Name)}
	if err := f.Get(ctx, client.ObjectKeyFromObject(config), config); err != nil {
		return 0, err
	}
	_, err = f.timeChange(ctx, 1, f.size, func() error {
		began, before := time.Now(), config.Generation
		defer func() { took = time.Since(began) }()
		if err := f.edit(ctx, target, func() { target.Spec.Params = routerParams(i, 1) }); err != nil {
			return err
		}
		return f.manager.await(ctx, "the config is written", func() (bool, error) {
			err := f.Get(ctx, client.ObjectKeyFromObject(config), config)
			return config.Generation > before, err
		})
	})
	return took, err
}
