// Package providertest has routers that live in memory, for tests of the controllers.
package providertest

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/switchyard-operators/switchyard/internal/common/target"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// PID is the process ID of every running attempt.
const PID = 4242

// Fleet holds a router for each RouterID that is asked for. Its zero value is ready to use.
type Fleet struct{ routers sync.Map }

// Router returns the router of a target. A new one is ready and takes whatever it is given.
func (f *Fleet) Router(of *v1.VRouterTarget) *Router {
	router, _ := f.routers.LoadOrStore(of.RouterID(), &Router{records: map[vyos.AttemptID]vyos.Result{}, drifts: map[vyos.Owner][]string{}})
	return router.(*Router) //nolint:forcetypeassert // nothing else is stored
}

// Open reaches the fleet's routers wherever the real clusters resolve.
func (f *Fleet) Open(clusters *target.Clusters) provider.Open {
	return func(_ context.Context, of *v1.VRouterTarget) (provider.Provider, error) {
		if _, err := clusters.Resolve(of.TargetCluster(), of.Namespace); err != nil {
			return nil, &provider.ClusterError{Err: err}
		}
		return f.Router(of), nil
	}
}

// Behaviour is how a router answers.
type Behaviour struct {
	// Stopped is a VM that does not run, and Silent one whose guest does not answer.
	Stopped, Silent bool
	// Unreachable is a provider that cannot be asked.
	Unreachable bool
	// Result is what an attempt has as soon as it starts. The zero value stands for Applied.
	Result vyos.Result
	// Deletions, if set, are what every attempt would delete.
	Deletions *vyos.Deletions
	// Diff is what every attempt changes or would change, Rejected what a dry run rejects, and Config what an import reads.
	Diff, Rejected []string
	Config         string
	// FailChecks has the router revert every attempt that has checks.
	FailChecks bool
	// LoseRequests fails each Start before it takes effect, and LoseReplies after.
	LoseRequests, LoseReplies bool
	// BeforeStart is called with each attempt that is about to run.
	BeforeStart func(vyos.Attempt)
}

// Router is a provider.Provider that keeps records as a real router does.
type Router struct {
	mu        sync.Mutex
	behaviour Behaviour
	boot      int
	records   map[vyos.AttemptID]vyos.Result
	started   []vyos.Attempt
	// drifts has an entry for each owner with a baseline.
	drifts      map[vyos.Owner][]string
	comparisons int
}

var errLost = errors.New("the connection was lost")

// Behave changes how the router answers from now on.
func (r *Router) Behave(behaviour Behaviour) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.behaviour = behaviour
}

// Reboot gives the router a new boot ID, and makes it forget its records.
func (r *Router) Reboot() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.boot++
	clear(r.records)
	clear(r.drifts)
}

// Finish ends the attempt that runs.
func (r *Router) Finish(result vyos.Result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, record := range r.records {
		if record.State == vyos.Running {
			r.records[id] = result
		}
	}
}

// Started lists the attempts that the router has run, in all its boots.
func (r *Router) Started() []vyos.Attempt {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.started)
}

// Probe implements provider.Provider.
func (r *Router) Probe(context.Context) (provider.State, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.behaviour.Unreachable:
		return provider.State{}, errLost
	case r.behaviour.Stopped, r.behaviour.Silent:
		return provider.State{Running: !r.behaviour.Stopped, Probe: vyos.Probe{NotReady: "the guest does not answer"}}, nil
	default:
		return provider.State{Running: true, Probe: vyos.Probe{BootID: "boot-" + strconv.Itoa(r.boot)}}, nil
	}
}

// Start implements provider.Provider.
func (r *Router) Start(_ context.Context, attempt vyos.Attempt) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.behaviour.LoseRequests {
		return errLost
	}
	if _, known := r.records[attempt.ID]; known {
		return nil
	}
	for _, record := range r.records {
		if record.InProgress() {
			return provider.ErrBusy
		}
	}
	if r.behaviour.BeforeStart != nil {
		r.behaviour.BeforeStart(attempt)
	}
	result := r.behaviour.Result
	if attempt.HoldDeletions && r.behaviour.Deletions != nil {
		result = vyos.Result{State: vyos.Held, Deletions: r.behaviour.Deletions}
	}
	switch result.State {
	case vyos.NeverStarted:
		result = r.carryOut(attempt)
	case vyos.Running:
		result.PID = PID
	default:
	}
	r.records[attempt.ID], r.started = result, append(r.started, attempt)
	if r.behaviour.LoseReplies {
		return errLost
	}
	return nil
}

// Result implements provider.Provider.
func (r *Router) Result(_ context.Context, id vyos.AttemptID) (vyos.Result, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.records[id], nil
}

func (r *Router) carryOut(attempt vyos.Attempt) vyos.Result {
	diff := diffOf(r.behaviour.Diff)
	switch {
	case attempt.Import:
		return vyos.Result{State: vyos.Imported, Config: r.behaviour.Config}
	case attempt.DryRun:
		return vyos.Result{State: vyos.Previewed, Diff: diff, Rejected: r.behaviour.Rejected}
	case len(attempt.Checks) > 0 && r.behaviour.FailChecks:
		return vyos.Result{State: vyos.Reverted, Output: "check failed: " + attempt.Checks[0].String()}
	}
	r.drifts[attempt.Owner] = nil
	if len(attempt.Checks) > 0 {
		return vyos.Result{State: vyos.Verified, Diff: diff}
	}
	return vyos.Result{State: vyos.Applied, Diff: diff}
}

func diffOf(lines []string) *vyos.Diff {
	if len(lines) == 0 {
		return &vyos.Diff{}
	}
	return &vyos.Diff{Lines: slices.Clone(lines), Total: len(lines), Digest: fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(lines, "\n"))))}
}

// Approve implements provider.Provider.
func (r *Router) Approve(_ context.Context, id vyos.AttemptID) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if record := r.records[id]; record.State == vyos.Verified {
		record.State = vyos.Applied
		r.records[id] = record
	}
	return nil
}

// EditByHand makes the router differ from each of its baselines by these lines.
func (r *Router) EditByHand(lines ...string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for owner := range r.drifts {
		r.drifts[owner] = lines
	}
}

// Comparisons counts the calls of Drift.
func (r *Router) Comparisons() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.comparisons
}

// Drift implements provider.Provider.
func (r *Router) Drift(_ context.Context, owner vyos.Owner) (vyos.Drift, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.comparisons++
	if lines, known := r.drifts[owner]; known {
		return vyos.Drift{Diff: diffOf(lines)}, nil
	}
	return vyos.Drift{}, nil
}

// SingleValued implements provider.Provider. The host name is the only such leaf.
func (r *Router) SingleValued(_ context.Context, paths []string) ([]string, error) {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path != "system host-name" }), nil
}
