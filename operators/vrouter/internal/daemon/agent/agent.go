// Package agent is vrouter-agent: it dials a daemon from a router, and runs the work that comes from there.
package agent

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/switchyard-operators/switchyard/operators/vrouter/agentconfig"
	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
)

const machineIDFile = "/etc/machine-id"

// Options are all that an agent needs.
type Options struct {
	agentconfig.Config
	// CertDir is a folder of credentials. It is read for each connection, unless Plaintext is set.
	CertDir string
	Version string
	Runner  Runner
	Pace    Pace
	Log     *slog.Logger
}

// Pace is how long an agent waits.
type Pace struct {
	// FirstRetry and LastRetry bound the backoff between dials.
	FirstRetry, LastRetry time.Duration
	// Poll is the pause between looks at a running attempt.
	Poll time.Duration
	// Settle is the pause between a commit and the test of the link, since daemons take up a change a moment later.
	Settle time.Duration
}

// DefaultPace has every agent back within half a minute of its daemon.
func DefaultPace() Pace {
	return Pace{FirstRetry: time.Second, LastRetry: 30 * time.Second, Poll: 500 * time.Millisecond, Settle: time.Second}
}

// retry is the pause after a number of failures in a row. chance, from 0 to 1, spreads a fleet that lost its daemon.
func (p Pace) retry(failures int, chance float64) time.Duration {
	longest := min(p.FirstRetry<<min(failures, 20), p.LastRetry)
	return longest/2 + time.Duration(chance*float64(longest/2))
}

// Agent keeps no state of its own. All that must survive it is in the router's records of attempts.
type Agent struct {
	Options
	// lookAgain tells the watch that an attempt may have begun.
	lookAgain chan struct{}
}

// New fills in the defaults, and checks the certificates.
func New(options Options) (*Agent, error) {
	a := &Agent{Options: options, lookAgain: make(chan struct{}, 1)}
	a.DisconnectPolicy = cmp.Or(a.DisconnectPolicy, agentconfig.Rollback)
	a.GracePeriod = cmp.Or(a.GracePeriod, agentconfig.DefaultGracePeriod)
	switch {
	case !a.Plaintext:
		own, err := a.credentials()
		if err != nil {
			return nil, err
		}
		a.AgentID = own.Identity.AgentID
	case a.AgentID == "":
		id, err := os.ReadFile(machineIDFile)
		a.AgentID = strings.TrimSpace(string(id))
		if err := cmp.Or(err, identity.CheckAgentID(a.AgentID)); err != nil {
			return nil, fmt.Errorf("set agent_id, since %s cannot serve: %w", machineIDFile, err)
		}
	}
	return a, nil
}

func (a *Agent) credentials() (*identity.Credentials, error) {
	own, err := identity.Load(identity.RoleAgent, a.CertDir)
	if err != nil {
		return nil, fmt.Errorf("reading the certificates: %w", err)
	}
	if a.AgentID != "" && a.AgentID != own.Identity.AgentID {
		return nil, fmt.Errorf("agent_id is %q, but the certificate is for %q", a.AgentID, own.Identity.AgentID)
	}
	return own, nil
}

// Run stays connected until the context ends. Attempts that have begun go on without it.
func (a *Agent) Run(ctx context.Context) {
	a.Log.Info("Starting", "version", a.Version, "agent", a.AgentID, "server", a.Server, "tls", !a.Plaintext)
	var watching sync.WaitGroup
	defer watching.Wait()
	watching.Go(func() { a.watch(ctx) })
	for failures := 0; ; failures++ {
		began := time.Now()
		err := a.connect(ctx)
		if ctx.Err() != nil {
			return
		}
		// A dial that hangs takes less than this, so it does not pass for a connection that held.
		if time.Since(began) > a.Pace.LastRetry {
			failures = 0
		}
		pause := a.Pace.retry(failures, rand.Float64())
		a.Log.Warn("No connection to the server", "error", err, "retry", pause.Round(time.Millisecond))
		if !sleep(ctx, pause) {
			return
		}
	}
}

// dial shares nothing with an earlier connection: it looks up the name and reads the certificates anew.
func (a *Agent) dial() (*grpc.ClientConn, error) {
	transport := insecure.NewCredentials()
	if !a.Plaintext {
		own, err := a.credentials()
		if err != nil {
			return nil, err
		}
		transport = credentials.NewTLS(own.ClientTLS())
	}
	return grpc.NewClient("passthrough:///"+a.Server, grpc.WithTransportCredentials(transport), grpc.WithNoProxy(),
		grpc.WithKeepaliveParams(pb.Keepalive()), grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(pb.MaxMessageSize)))
}

// sleep returns false if the context ends first.
func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pause):
		return true
	}
}
