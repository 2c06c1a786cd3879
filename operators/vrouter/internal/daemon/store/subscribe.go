package store

import (
	"context"
	"maps"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

const (
	pingInterval = 2 * time.Second
	retryPause   = 250 * time.Millisecond
)

// Run hands each message to receive, which must not wait, until the context ends. Then it closes the bus.
func (b *Bus) Run(ctx context.Context, receive func(message []byte)) {
	defer b.client.Close()
	for said := false; ctx.Err() == nil; said = true {
		err := b.subscribe(ctx, receive)
		if wasUp := b.up.Swap(false); ctx.Err() == nil && (wasUp || !said) {
			b.log.Error("Redis cannot be used, so the agents of other replicas are out of reach", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(retryPause):
		}
	}
}

// subscribe holds one subscription until its first fault. go-redis would mend it, but can lose channels in doing so.
func (b *Bus) subscribe(ctx context.Context, receive func([]byte)) error {
	ctx, fail := context.WithCancelCause(ctx)
	subscription := b.client.Subscribe(ctx)
	reading := make(chan struct{})
	go func() {
		defer close(reading)
		fail(b.read(ctx, subscription, receive))
	}()
	fail(b.write(ctx, subscription))
	_ = subscription.Close() // It has failed already.
	<-reading
	return context.Cause(ctx)
}

func (b *Bus) read(ctx context.Context, subscription *redis.PubSub, receive func([]byte)) error {
	for {
		event, err := subscription.ReceiveTimeout(ctx, pingInterval+callTimeout)
		if err != nil {
			return err
		}
		switch event := event.(type) {
		case *redis.Message:
			receive([]byte(event.Payload))
		case *redis.Pong:
			// The first ping follows the subscriptions.
			if !b.up.Swap(true) {
				b.log.Info("Connected to Redis")
			}
		}
	}
}

func (b *Bus) write(ctx context.Context, subscription *redis.PubSub) error {
	b.mu.Lock()
	b.changed = maps.Clone(b.wanted)
	b.mu.Unlock()
	for {
		added, removed := b.takeChanges()
		if len(added) > 0 {
			if err := subscription.Subscribe(ctx, added...); err != nil {
				return err
			}
		}
		if len(removed) > 0 {
			if err := subscription.Unsubscribe(ctx, removed...); err != nil {
				return err
			}
		}
		if err := subscription.Ping(ctx); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-b.wake:
		case <-time.After(pingInterval):
		}
	}
}

func (b *Bus) takeChanges() (added, removed []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for channel := range b.changed {
		if b.wanted[channel] {
			added = append(added, channel)
		} else {
			removed = append(removed, channel)
		}
	}
	b.changed = map[string]bool{}
	return added, removed
}

// Quieten turns off go-redis's own log for the whole program. It would repeat each failed dial that Run reports once.
func Quieten() { logging.Disable() }
