package rollout

import (
	"fmt"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// State is how a rollout stands.
type State string

// The states.
const (
	Waiting  State = "Waiting"
	Complete State = "Complete"
	Failed   State = "Failed"
)

// Progress is one step of a rollout. Its JSON is an interface: fields are only ever added.
type Progress struct {
	Namespace string          `json:"namespace"`
	Name      string          `json:"name"`
	State     State           `json:"state"`
	Routers   v1.RouterCounts `json:"routers,omitzero"`
	// Stage names the canaries or the batch that has its turn.
	Stage   string `json:"stage,omitempty"`
	Message string `json:"message,omitempty"`
}

func (p Progress) String() string {
	tally := ""
	if p.Routers.Total > 0 {
		tally = " (" + kinds.Tally(&p.Routers, p.Stage) + ")"
	}
	switch p.State {
	case Complete:
		return fmt.Sprintf("vrouterbinding %q successfully rolled out%s", p.Name, tally)
	case Failed:
		return fmt.Sprintf("vrouterbinding %q failed%s:\n  %s", p.Name, tally, strings.ReplaceAll(p.Message, "\n", "\n  "))
	default:
		return fmt.Sprintf("Waiting for vrouterbinding %q%s: %s", p.Name, tally, p.Message)
	}
}

// claim is what the binding's status says. An end that it claims has yet to be verified.
func claim(binding *v1.VRouterBinding) Progress {
	report := kinds.Binding.Judge(binding)
	progress := Progress{Namespace: binding.Namespace, Name: binding.Name, State: Waiting, Message: report.Message}
	if report.State == kinds.Unseen || report.State == kinds.Suspended || report.State == kinds.Deleting {
		return progress
	}
	if binding.Spec.DryRun {
		progress.Message = "Nothing is rolled out while spec.dryRun is set"
		return progress
	}
	progress.Routers, progress.Stage = ptr.Deref(binding.Status.Routers, v1.RouterCounts{}), kinds.Stage(binding)
	switch retrying := binding.Status.Rollout != nil && len(binding.Status.Rollout.Retries) > 0; {
	case report.State == kinds.Ready:
		progress.State = Complete
	case report.State == kinds.Stalled, progress.Routers.Failed > 0 && !retrying:
		progress.State = Failed
	}
	return progress
}
