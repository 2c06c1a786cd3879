package status

import (
	"fmt"
	"testing"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func TestAThousandRoutersFitAScreen(t *testing.T) {
	targets, configs := listing{kind: v1.KindTarget}, listing{kind: v1.KindConfig}
	for i := range 1000 {
		target := kinds.Report{Kind: v1.KindTarget, Namespace: "edge", Name: fmt.Sprintf("r%03d", i), State: kinds.Ready}
		config := kinds.Report{Kind: v1.KindConfig, Namespace: "edge", Name: "all." + target.Name, Target: target.Name, State: kinds.Ready}
		switch {
		case i == 999:
			config.State, config.Reason, config.Message = kinds.Stalled, v1.ReasonCommitFailed, "The one that differs"
		case i%4 == 0:
			target.State, target.Reason, target.Message = kinds.NotReady, v1.ReasonVMNotRunning, "The VM is not running"
		}
		targets.resources, configs.resources = append(targets.resources, placed{target, "east"}), append(configs.resources, placed{Report: config})
	}
	seen := observation{listings: []listing{targets, configs}, registered: []string{"east"}}
	testenv.Golden(t, "thousand.txt", []byte(view{Fleet: seen.fleet()}.String()+"\n"))
}
