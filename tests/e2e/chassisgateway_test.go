//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

func TestGatewaysCarryAndHandOverARouter(t *testing.T) {
	const inside, outside = "198.51.100.254", "10.201.9.1"
	nodes, peer := site.Target.Nodes(), site.Management.Nodes()[0].UnderlayAddress()
	first, second, tenant := nodes[0], nodes[1], nodes[2]
	ids := map[site.Node]string{}
	nbctl := func(t *testing.T, commands string) string {
		return northd(t, append([]string{"ovn-nbctl", "--timeout=30"}, strings.Fields(commands)...)...)
	}
	removeRouter := func(t *testing.T) {
		nbctl(t, "--if-exists lr-del border -- --if-exists lr-del pinned -- --if-exists ls-del provider -- --if-exists lsp-del to-border")
		nbctl(t, "--if-exists destroy HA_Chassis_Group pair")
	}
	leavesThrough := func(t *testing.T, gateway site.Node) {
		await(t, gateway.Name()+" to translate the workload's packets", func(ctx context.Context) error {
			awaitReply(t, tenant, peer)
			tracked, err := fleet.OVS(ctx, gateway, "ovs-appctl", "--target=/run/openvswitch/ovs-vswitchd.ctl", "dpctl/dump-conntrack")
			if err == nil && !strings.Contains(tracked, "reply=(src="+peer+",dst="+outside) {
				return fmt.Errorf("it tracks:\n%s", tracked)
			}
			return err
		})
	}
	isEvacuated := func(r nodeRecord) bool { return !r.Gateway && r.GatewayEvacuated }
	defer func() {
		removeRouter(t)
		labelNode(t, first, gatewayLabel, false)
		labelNode(t, second, gatewayLabel, false)
	}()

	scenario(t,
		step{"labelled nodes become gateways", func(t *testing.T) {
			labelNode(t, first, gatewayLabel, true)
			labelNode(t, second, gatewayLabel, true)
			must(t, fleet.Plug(t.Context(), tenant))
			for _, node := range []site.Node{first, second} {
				ids[node] = awaitRecord(t, demo.OVN, node, func(r nodeRecord) bool { return r.Gateway }).SystemID
				awaitChassisColumn(t, node, "other_config", "enable-chassis-as-gw")
			}
		}},
		step{"traffic leaves through the first and its mapped bridge", func(t *testing.T) {
			nbctl(t, fmt.Sprintf(`lr-add border -- lrp-add border border-in 02:00:00:00:01:01 %[1]s/24 -- lrp-add border border-out 02:00:00:00:01:02 %[2]s/16
				-- lsp-add demo to-border -- set Logical_Switch_Port to-border type=router addresses=router options:router-port=border-in
				-- ls-add provider -- lsp-add provider from-border -- set Logical_Switch_Port from-border type=router addresses=router options:router-port=border-out
				-- lsp-add provider wire -- set Logical_Switch_Port wire type=localnet addresses=unknown options:network_name=public
				-- lrp-set-gateway-chassis border-out %[3]s 20 -- lrp-set-gateway-chassis border-out %[4]s 10 -- lr-nat-add border snat %[2]s 198.51.100.0/24
				-- ha-chassis-group-add pair`, inside, outside, ids[first], ids[second]))
			nbctl(t, "ha-chassis-group-add-chassis pair "+ids[first]+" 20")
			nbctl(t, "ha-chassis-group-add-chassis pair "+ids[second]+" 10")
			on(t, tenant.Name(), "ip", "-n", demo.Workload, "route", "replace", "default", "via", inside)
			leavesThrough(t, first)
		}},
		step{"without its label the router moves to the second", func(t *testing.T) {
			labelNode(t, first, gatewayLabel, false)
			awaitRecord(t, demo.OVN, first, isEvacuated)
			if left := nbctl(t, "list Gateway_Chassis -- list HA_Chassis"); strings.Contains(left, ids[first]) {
				t.Errorf("it is still listed:\n%s", left)
			}
			leavesThrough(t, second)
		}},
		step{"the last gateway is refused, and keeps the router", func(t *testing.T) {
			nbctl(t, "lr-add pinned -- set Logical_Router pinned options:chassis="+ids[second])
			labelNode(t, second, gatewayLabel, false)
			chassis := awaitCondition[*ovnv1alpha1.OVNChassis](t, demo.OVN, "MaintenanceReady", "MaintenanceJobFailed")
			const want = "node target-2 is the last live gateway of HA chassis group pair, router border, router pinned"
			if message := meta.FindStatusCondition(chassis.Status.Conditions, "MaintenanceReady").Message; !strings.Contains(message, want) {
				t.Errorf("the refusal is %q", message)
			}
			leavesThrough(t, second)
		}},
		step{"once the router is gone, a retry evacuates it", func(t *testing.T) {
			removeRouter(t)
			on(t, tenant.Name(), "ip", "-n", demo.Workload, "route", "delete", "default")
			inCluster(t, site.Management, "annotate", "--overwrite", "ovnchassis", demo.OVN, api.AnnotationReconcileNow+"="+time.Now().Format(time.RFC3339))
			awaitRecord(t, demo.OVN, second, isEvacuated)
		}},
	)
}
