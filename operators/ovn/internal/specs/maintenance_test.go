package specs

import (
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
)

func maintenanceJobs(t *testing.T) []any {
	t.Helper()
	chassis := testChassis(t)
	chassis.Spec.Jobs.PriorityClassName, chassis.Status.ClientSecretName = "high", "ovn-client"
	jobs := Maintenance{Chassis: chassis, Image: testImage, Northbound: "ssl:192.0.2.1:6641", Southbound: "ssl:192.0.2.2:6642", Down: []string{"dead"}}
	entry := nodes.Entry{
		Node: "node-a", SystemID: "11111111-1111-4111-8111-111111111111", Gateway: true, BridgeMappings: "public:br-ex", EncapType: "geneve",
		Shared: nodes.SharedValues(&chassis.Spec, "ssl:192.0.2.3:6642"),
	}
	return []any{jobs.ApplyJob(entry), jobs.EvacuateJob(entry, []string{"22222222-2222-4222-8222-222222222222"}), jobs.DeregisterJob(entry)}
}

func TestLongestJobNameFitsALabel(t *testing.T) {
	name := MaintenanceJobName(strings.Repeat("a", v1alpha1.MaxOVNChassisNameLength), nodes.Work{Node: strings.Repeat("n", 253), Task: nodes.Deregister})
	if len(name) != 63 {
		t.Errorf("%s has %d characters", name, len(name))
	}
}
