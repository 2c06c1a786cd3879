// Package store joins the replicas of a daemon through Redis or Valkey.
//
// It only publishes and subscribes. So no configuration rests on Redis's disk, no request waits in a queue, and a
// Redis that restarts empty has lost nothing.
package store

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"

	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
)

const callTimeout = 3 * time.Second

// Options say how to reach Redis. The files are read for each new connection.
type Options struct {
	Address, Username, PasswordFile string
	TLS                             bool
	// CAFile takes the place of the system's CAs.
	CAFile string
	// Prefix starts the name of every channel.
	Prefix string
}

// Bus is a connection to Redis that mends itself.
type Bus struct {
	client *redis.Client
	prefix string
	log    *slog.Logger
	up     atomic.Bool

	mu     sync.Mutex
	wanted map[string]bool
	// changed are the channels whose subscription may differ from wanted.
	changed map[string]bool
	wake    chan struct{}
}

// New checks the options' files. It does not dial.
func New(options Options, log *slog.Logger) (*Bus, error) {
	if _, _, err := options.login(context.Background()); err != nil {
		return nil, err
	}
	if _, err := options.tlsConfig(); err != nil {
		return nil, err
	}
	client := redis.NewClient(&redis.Options{
		Addr: options.Address, Dialer: options.dial, CredentialsProviderContext: options.login,
		// A message that is published twice would run twice.
		MaxRetries: -1, DialerRetries: 1,
		DialTimeout: callTimeout, ReadTimeout: callTimeout, WriteTimeout: callTimeout, ContextTimeoutEnabled: true,
		Protocol: 2, DisableIdentity: true, MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
	})
	return &Bus{
		client: client, prefix: options.Prefix + ":", log: log,
		wanted: map[string]bool{}, changed: map[string]bool{}, wake: make(chan struct{}, 1),
	}, nil
}

func (o Options) login(context.Context) (username, password string, err error) {
	if o.PasswordFile == "" {
		return o.Username, "", nil
	}
	content, err := os.ReadFile(o.PasswordFile)
	if err != nil {
		return "", "", fmt.Errorf("reading the password for Redis: %w", err)
	}
	return o.Username, strings.TrimRight(strings.TrimPrefix(string(content), "\ufeff"), "\r\n"), nil
}

func (o Options) tlsConfig() (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if o.CAFile == "" {
		return config, nil
	}
	content, err := os.ReadFile(o.CAFile)
	if err != nil {
		return nil, fmt.Errorf("reading the CA of Redis: %w", err)
	}
	if config.RootCAs, err = identity.ParseCAs(content); err != nil {
		return nil, fmt.Errorf("%s: %w", o.CAFile, err)
	}
	return config, nil
}

func (o Options) dial(ctx context.Context, network, address string) (net.Conn, error) {
	dialer := &net.Dialer{Timeout: callTimeout}
	if !o.TLS {
		return dialer.DialContext(ctx, network, address)
	}
	config, err := o.tlsConfig()
	if err != nil {
		return nil, err
	}
	return (&tls.Dialer{NetDialer: dialer, Config: config}).DialContext(ctx, network, address)
}

// Up is true while the subscriptions stand.
func (b *Bus) Up() bool { return b.up.Load() }

// Publish sends a message at most once, and returns how many listen to the channel.
func (b *Bus) Publish(ctx context.Context, channel string, message []byte) (int64, error) {
	return b.client.Publish(ctx, b.prefix+channel, message).Result()
}

// Listeners returns how many listen to a channel.
func (b *Bus) Listeners(ctx context.Context, channel string) (int64, error) {
	counts, err := b.client.PubSubNumSub(ctx, b.prefix+channel).Result()
	return counts[b.prefix+channel], err
}

// Listen starts or stops listening to a channel, soon. It never waits for Redis.
func (b *Bus) Listen(channel string, on bool) {
	channel = b.prefix + channel
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.changed[channel] = true; on {
		b.wanted[channel] = true
	} else {
		delete(b.wanted, channel)
	}
	select {
	case b.wake <- struct{}{}:
	default:
	}
}
