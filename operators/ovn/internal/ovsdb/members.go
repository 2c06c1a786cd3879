package ovsdb

import (
	"context"
	_ "embed" // for the scripts
	"strconv"
	"strings"

	"k8s.io/client-go/rest"

	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
)

// The scripts travel with each call. A mounted ConfigMap would lag behind a new operator.
var (
	//go:embed scripts/inspect.sh
	inspectScript string
	//go:embed scripts/join.sh
	joinScript string
	//go:embed scripts/set-aside.sh
	setAsideScript string
	//go:embed scripts/convert.sh
	convertScript string
)

// Members reaches the members of databases.
type Members interface {
	// Inspect changes nothing.
	Inspect(ctx context.Context, cluster *rest.Config, member Daemon) (raft.Inspection, error)
	// Kick asks the leader to take a server off the list. One that is not on it is no error.
	Kick(ctx context.Context, cluster *rest.Config, leader Daemon, schema, serverID string) error
	// SetAside renames the member's file, if it has one, and stops its server.
	SetAside(ctx context.Context, cluster *rest.Config, member Daemon) error
	// Join starts a member that has no file, which asks the servers at those Raft addresses to add it.
	Join(ctx context.Context, cluster *rest.Config, member Daemon, peers []string) error
	// SetElectionTimer asks the leader for a timer of at most twice the present one.
	SetElectionTimer(ctx context.Context, cluster *rest.Config, leader Daemon, schema string, milliseconds int64) error
	// Convert gives the database the schema in the leader's image, which must have that version. It does nothing
	// unless the stored one is older.
	Convert(ctx context.Context, cluster *rest.Config, leader Daemon, version string) error
}

// PodMembers is the Members that runs programs in a member's container.
type PodMembers struct{}

// Inspect implements Members.
func (PodMembers) Inspect(ctx context.Context, cluster *rest.Config, member Daemon) (raft.Inspection, error) {
	answer, err := runScript(ctx, cluster, member, inspectScript)
	if err != nil {
		return raft.Inspection{}, err
	}
	return raft.ParseInspection(answer)
}

// Kick implements Members.
func (PodMembers) Kick(ctx context.Context, cluster *rest.Config, leader Daemon, schema, serverID string) error {
	_, err := Exec(ctx, cluster, leader, "cluster/kick", schema, serverID)
	if err != nil && strings.Contains(err.Error(), "unknown server") {
		return nil
	}
	return err
}

// SetAside implements Members.
func (PodMembers) SetAside(ctx context.Context, cluster *rest.Config, member Daemon) error {
	_, err := runScript(ctx, cluster, member, setAsideScript)
	return err
}

// Join implements Members.
func (PodMembers) Join(ctx context.Context, cluster *rest.Config, member Daemon, peers []string) error {
	_, err := runScript(ctx, cluster, member, joinScript, peers...)
	return err
}

// SetElectionTimer implements Members.
func (PodMembers) SetElectionTimer(ctx context.Context, cluster *rest.Config, leader Daemon, schema string, milliseconds int64) error {
	_, err := Exec(ctx, cluster, leader, "cluster/change-election-timer", schema, strconv.FormatInt(milliseconds, 10))
	return err
}

// Convert implements Members.
func (PodMembers) Convert(ctx context.Context, cluster *rest.Config, leader Daemon, version string) error {
	_, err := runScript(ctx, cluster, leader, convertScript, version)
	return err
}

func runScript(ctx context.Context, cluster *rest.Config, member Daemon, script string, args ...string) (string, error) {
	return execute(ctx, cluster, member, append([]string{"timeout", timeoutSeconds(), "bash", "-c", script, "bash"}, args...))
}
