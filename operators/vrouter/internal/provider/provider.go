// Package provider is the boundary between the controllers and a router. Providers differ only in transport.
package provider

import (
	"context"
	"errors"
	"fmt"
	"time"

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
	// Approve keeps the change of an attempt that is Verified. In any other state it does nothing.
	Approve(ctx context.Context, id vyos.AttemptID) error
	// Drift compares the router with what was read back after an owner's last apply.
	Drift(ctx context.Context, owner vyos.Owner) (vyos.Drift, error)
	// SingleValued returns those of the paths that the router knows as leaves with one value.
	SingleValued(ctx context.Context, paths []string) ([]string, error)
}

// Glancer is a Provider with a lighter probe for a router at rest, on which nothing is about to be done.
type Glancer interface {
	Glance(ctx context.Context) (State, error)
}

// Recaller is a Provider whose probes cost a call.
type Recaller interface {
	// Recall is what the last probe found, if that was a ready router which has answered a moment ago. It makes no call.
	Recall() (State, bool)
}

// Open returns the provider of a target. It does not call the router.
type Open func(ctx context.Context, target *v1.VRouterTarget) (Provider, error)

// Limited is a Provider that cannot carry out every attempt.
type Limited interface {
	// Refuse says why the router that was just probed cannot be given the attempt, or returns nil.
	Refuse(attempt vyos.Attempt) error
}

// ByType opens each target with the provider of its type. It checks again what admission may not have seen.
func ByType(providers map[v1.ProviderType]Open) Open {
	return func(ctx context.Context, target *v1.VRouterTarget) (Provider, error) {
		open, known := providers[target.ProviderType()]
		if !known {
			return nil, fmt.Errorf("there is no provider of type %q", target.ProviderType())
		}
		if errs := target.Validate(); len(errs) > 0 {
			return nil, errs.ToAggregate()
		}
		return open(ctx, target)
	}
}

// State is what a probe found.
type State struct {
	// Running is true if the VM runs, whatever its guest does.
	Running bool
	// Away is true for a router whose agent is not connected. It counts as stopped, though it may well run.
	Away bool
	// Original is true for a router behind the original daemon or agent. It has no boot ID, and holds no deletions.
	Original bool
	// Probe has a boot ID only if the guest answered.
	vyos.Probe
	// Node is the Proxmox node that holds the VM.
	Node string
	// Interval, unless zero, asks for probes more often than ProbeInterval.
	Interval time.Duration
}

// ErrPending is the error of a probe that goes on in the background. A later call gets its answer.
var ErrPending = errors.New("the probe has not ended yet")

// ErrBusy is the error of Start while the router runs another attempt.
var ErrBusy = errors.New("an earlier operation is still running on the router")

// ClusterError is the error of Open when the cluster of the VM cannot be used.
type ClusterError struct{ Err error }

func (e *ClusterError) Error() string { return e.Err.Error() }

func (e *ClusterError) Unwrap() error { return e.Err }
