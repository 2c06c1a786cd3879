package ovsdb

import (
	"context"
	_ "embed" // for the scripts

	"k8s.io/client-go/rest"

	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
)

// The scripts travel with each call. A mounted ConfigMap would lag behind a new operator.
var (
	//go:embed scripts/inspect.sh
	inspectScript string
)

// Members reaches the members of databases.
type Members interface {
	// Inspect changes nothing.
	Inspect(ctx context.Context, cluster *rest.Config, member Daemon) (raft.Inspection, error)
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

func runScript(ctx context.Context, cluster *rest.Config, member Daemon, script string, args ...string) (string, error) {
	return execute(ctx, cluster, member, append([]string{"timeout", timeoutSeconds(), "bash", "-c", script, "bash"}, args...))
}
