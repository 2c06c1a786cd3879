//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"strings"
	"testing"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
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
