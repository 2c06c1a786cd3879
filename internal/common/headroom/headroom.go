// Package headroom keeps a quiet process small. Go lets a heap double before it collects, however slowly that fills.
package headroom

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// lasts is how long the headroom should take to fill.
	lasts = 10 * time.Second
	// The bounds of the headroom, in percent of the live heap. The upper one is Go's default.
	least, most = 15, 100
	look        = time.Second
)

// Least keeps the headroom small at any pace, for a process that has CPU to spare. It yields to GOGC.
func Least() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(least)
	}
}

// Follow fits the headroom to the pace of allocation until the context ends. It yields to GOGC.
func Follow(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/heap/live:bytes"}}
	ticker := time.NewTicker(look)
	defer ticker.Stop()
	for before, set := uint64(0), 0; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		metrics.Read(samples)
		allocated, live := samples[0].Value.Uint64(), samples[1].Value.Uint64()
		// Setting it stops the world, even if nothing changes.
		if fitting := percent(allocated-before, live); fitting != set {
			debug.SetGCPercent(fitting)
			set = fitting
		}
		before = allocated
	}
}

// percent takes the bytes that were allocated since the last look.
func percent(allocated, live uint64) int {
	return int(min(max(100*allocated*uint64(lasts/look)/max(live, 1), least), most))
}
