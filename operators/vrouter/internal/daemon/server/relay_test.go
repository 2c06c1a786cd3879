package server

import (
	"context"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/store"
)

// A question can lie in Redis for any time, and the original agent runs whatever it is sent.
func TestRelayedChangeIsSentOnlyBeforeItsDeadline(t *testing.T) {
	t.Parallel()
	for left, wantSent := range map[time.Duration]int{-time.Millisecond: 0, time.Minute: 1} {
		log, sessions := slog.New(slog.DiscardHandler), newRegistry()
		bus, err := store.New(store.Options{}, log)
		if err != nil {
			t.Fatal(err)
		}
		ended, end := context.WithCancel(t.Context())
		end()
		bus.Run(ended, nil) // That closes the bus, so it never dials.
		r := newRelay(bus, sessions, log)
		r.epoch = r.epoch.Add(-time.Hour)

		held := newSession(t.Context())
		held.AgentID, held.outbox = "r1", make(chan *pb.ServerMessage, 1)
		if err := sessions.add(held); err != nil {
			t.Fatal(err)
		}
		question := &pb.Question{AgentId: "r1", DeadlineMillis: (time.Since(r.epoch) + left).Milliseconds(), Kind: &pb.Question_Apply{Apply: &pb.Change{}}}
		ctx, cancel := context.WithCancel(t.Context())
		var serving sync.WaitGroup
		serving.Go(func() {
			defer cancel()
			r.serve(ctx, &pb.Envelope{}, question)
		})
		for ctx.Err() == nil && len(held.outbox) == 0 {
			time.Sleep(time.Millisecond)
		}
		cancel()
		serving.Wait()
		if sent := len(held.outbox); sent != wantSent {
			t.Errorf("with %s left, %d messages were sent", left, sent)
		}
	}
}
