//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"strings"
	"testing"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

func TestStatusShowsRaft(t *testing.T) {
	scenario(t, step{"each member says of itself what the status says", func(t *testing.T) {
		await(t, "the status to match the members", func(ctx context.Context) error {
			requestPass[*ovnv1alpha1.OVNCentral](t, demo.OVN)
			status := awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Ready", "AllReady").Status.Southbound
			if len(status.Members) != 3 {
				return fmt.Errorf("the members are %+v", status.Members)
			}
			for _, member := range status.Members {
				report, err := raftReport(ctx, member.Name, "OVN_Southbound")
				if err != nil {
					return err
				}
				if !strings.Contains(report, "Server ID: "+member.ServerID+" ") || !strings.Contains(report, "Role: "+strings.ToLower(string(member.State))) ||
					strings.Contains(report, "Leader: self") != (status.Leader == member.Name) {
					return fmt.Errorf("the status is %+v, but %s reports:\n%s", status, member.Name, report)
				}
			}
			return nil
		})
	}})
}

// redial runs a spare server with the resolver of the member's own, and has it dial a closed port of each name.
const redial = `cd "$(mktemp -d)"
	export "$(grep -z ^OVS_UNBOUND_CONF= "/proc/$(</run/ovn/ovsdb-server.pid)/environ" | tr -d '\0')" OVS_RUNDIR=$PWD
	ovsdb-tool create db /usr/share/ovn/ovn-nb.ovsschema
	ovsdb-server --unixctl="$PWD/ctl" -vconsole:info db 2>&1 &
	until [[ -S ctl ]]; do sleep 0.1; done
	for name; do ovs-appctl --target="$PWD/ctl" ovsdb-server/add-remote "tcp:$name:1"; sleep 2.5; done
	sleep 1.5
	ovs-appctl --target="$PWD/ctl" exit`

func TestAddressOutlastsTheBackOff(t *testing.T) {
	scenario(t, step{"a server that dials three peers in vain knows their addresses after the first attempt", func(t *testing.T) {
		command := []string{"exec", demo.OVN + "-nb-0", "--", "bash", "-ec", redial, "redial"}
		for ordinal := range 3 {
			command = append(command, fmt.Sprintf("%s-nb-%d.%[1]s-nb.%[3]s.svc.cluster.local", demo.OVN, ordinal, site.DemoNamespace))
		}
		log := inCluster(t, site.Target, command...)
		// That is how it reports a name with no address.
		if strings.Count(log, "attempt failed (Address family") > 3 || !strings.Contains(log, "Connection refused") {
			t.Errorf("its log is:\n%s", log)
		}
	}})
}
