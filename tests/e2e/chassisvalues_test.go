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

// mapSpareBridge maps one more physical network than the example does, or none for "".
func mapSpareBridge(t *testing.T, network string) {
	t.Helper()
	editChassis(t, demo.OVN, func(spec *ovnv1alpha1.OVNChassisSpec) {
		if spec.BridgeMappings = spec.BridgeMappings[:1]; network != "" {
			spec.BridgeMappings = append(spec.BridgeMappings, ovnv1alpha1.OVNBridgeMapping{PhysicalNetwork: network, Bridge: "br-spare"})
		}
	})
}

func awaitSpareBridge(t *testing.T, network string, nodes ...site.Node) {
	t.Helper()
	for _, node := range nodes {
		await(t, node.Name()+" to map "+network, func(ctx context.Context) error {
			mappings, err := fleet.OVS(ctx, node, "ovs-vsctl", "br-exists", "br-spare", "--", "get", "Open_vSwitch", ".", "external_ids:ovn-bridge-mappings")
			if err == nil && !strings.Contains(mappings, network+":br-spare") {
				return fmt.Errorf("it maps %s", mappings)
			}
			return err
		})
	}
}

func removeSpareBridge(t *testing.T) {
	t.Helper()
	mapSpareBridge(t, "")
	awaitSettled(t, demo.OVN)
	for _, node := range site.Target.Nodes() {
		onSwitch(t, node, "ovs-vsctl", "--if-exists", "del-br", "br-spare")
	}
}

func TestDeadNodeHoldsUpNoOther(t *testing.T) {
	nodes := site.Target.Nodes()
	dead := nodes[2]
	defer removeSpareBridge(t)
	scenario(t,
		step{"the others get a changed mapping", func(t *testing.T) {
			on(t, dead.Name(), "pkill", "-STOP", "-x", "kubelet")
			defer on(t, dead.Name(), "pkill", "-CONT", "-x", "kubelet")
			mapSpareBridge(t, "first")
			awaitSpareBridge(t, "first", nodes[:2]...)
			// The dead node's Job is still in flight when the next change comes.
			mapSpareBridge(t, "second")
			awaitSpareBridge(t, "second", nodes[:2]...)
			awaitRecord(t, demo.OVN, dead, func(r nodeRecord) bool { return r.ConfigPending })
		}},
		step{"it catches up when it is back", func(t *testing.T) { awaitSpareBridge(t, "second", dead) }},
	)
}

func TestVXLANPassesPackets(t *testing.T) {
	nodes := site.Target.Nodes()
	encapsulate := func(t *testing.T, protocol string) {
		editChassis(t, demo.OVN, func(spec *ovnv1alpha1.OVNChassisSpec) { spec.EncapType = protocol })
		awaitSettled(t, demo.OVN)
	}
	defer encapsulate(t, "geneve")
	scenario(t, step{"the tunnels change with no restart", func(t *testing.T) {
		ping(t, nodes[0], nodes[1])
		containers := chassisContainers(t, site.Target)
		encapsulate(t, "vxlan")
		await(t, "packets in VXLAN", func(ctx context.Context) error {
			awaitReply(t, nodes[0], demo.WorkloadAddress(nodes[1]))
			flows, err := fleet.OVS(ctx, nodes[0], "ovs-appctl", "--target=/run/openvswitch/ovs-vswitchd.ctl", "dpctl/dump-flows")
			if err == nil && (!strings.Contains(flows, "vxlan(") || strings.Contains(flows, "geneve(crit")) {
				return fmt.Errorf("the flows are:\n%s", flows)
			}
			return err
		})
		awaitReply(t, nodes[0], demo.WorkloadAddress(nodes[1]))
		requireSameContainers(t, site.Target, containers)
	}})
}
