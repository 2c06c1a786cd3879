// Package provider is the boundary between the controllers and a router. Providers differ only in transport.
package provider

import (
	"context"
	"errors"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// Provider reaches one router.
type Provider interface {
	// Probe tells whether the router runs and can be configured. A VM that does not exist is stopped.
	Probe(ctx context.Context) (State, error)
	// Start begins an attempt and returns at once. For an attempt that began before, it does nothing.
	Start(ctx context.Context, attempt vyos.Attempt) error
	// Result reads the router's record of an attempt.
	Result(ctx context.Context, id vyos.AttemptID) (vyos.Result, error)
}

// Open returns the provider of a target. It does not call the router.
type Open func(ctx context.Context, target *v1.VRouterTarget) (Provider, error)

// State is what a probe found.
type State struct {
	// Running is true if the VM runs, whatever its guest does.
	Running bool
	// Probe has a boot ID only if the guest answered.
	vyos.Probe
}

// ErrBusy is the error of Start while the router runs another attempt.
var ErrBusy = errors.New("an earlier operation is still running on the router")

// ClusterError is the error of Open when the cluster of the VM cannot be used.
type ClusterError struct{ Err error }

func (e *ClusterError) Error() string { return e.Err.Error() }

func (e *ClusterError) Unwrap() error { return e.Err }
