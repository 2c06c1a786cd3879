//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"strings"
	"testing"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	certmanagermeta "github.com/cert-manager/cert-manager/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// printClientCertificate listens with a member's keypair, and prints the certificate of the first client.
const printClientCertificate = `cd /etc/ovn/tls
	sed -n '/BEGIN CERTIFICATE/,$p; /END CERTIFICATE/q' < <(
		exec 2>&1
		timeout 30 openssl s_server -accept 16642 -naccept 1 -cert tls.crt -key tls.key -CAfile ca.crt -Verify 1 < <(sleep 30)
	)`

func TestChassisOnAnotherCluster(t *testing.T) {
	const name, earlierID = "far", "5eed0000-0000-4000-8000-000000000001"
	node, peer := site.Management.Nodes()[0], site.Target.Nodes()[0]
	var relay, containers string
	inController := func(t *testing.T, command ...string) string {
		return inCluster(t, site.Management, append([]string{"exec", "daemonset/" + name + "-ovn-controller", "--"}, command...)...)
	}
	dial := func(t *testing.T, remote string) {
		onSwitch(t, node, "ovs-vsctl", "set", "Open_vSwitch", ".", fmt.Sprintf("external_ids:ovn-remote=%q", remote))
	}
	defer func() {
		far := &ovnv1alpha1.OVNChassis{ObjectMeta: inDemo(name)}
		must(t, client.IgnoreNotFound(fleet.Management.Delete(t.Context(), far)))
		publishCentral(t, false)
		awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "RelayReady", "RelayNotRequired")
		awaitRemote(t, peer, awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Ready", "AllReady").Status.Southbound.InternalDBAddress)
		awaitSettled(t, demo.OVN)
	}()

	scenario(t,
		step{"it registers through the published relay, under the name of the node's earlier row", func(t *testing.T) {
			far := copyOfChassis(t, name)
			far.Spec.TargetClusterRef = nil
			northd(t, "ovn-sbctl", "--may-exist", "chassis-add", earlierID, "geneve", node.UnderlayAddress(), "--", "set", "Chassis", earlierID, "hostname="+node.Name())
			publishCentral(t, true)
			must(t, fleet.Management.Create(t.Context(), far))
			central := awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Ready", "AllReady")
			relay = central.Status.RelayDBAddress
			awaitSettled(t, name)
			awaitRemote(t, node, relay)
			awaitRemote(t, peer, central.Status.RelayAddress)
			awaitRecord(t, name, node, func(r nodeRecord) bool { return r.SystemID == earlierID })
			awaitChassisColumn(t, node, "other_config", "public:br-phy")
			containers = chassisContainers(t, site.Management)
		}},
		step{"it passes packets", func(t *testing.T) { ping(t, node, peer) }},
		step{"a fresh connection presents a renewed certificate, with no restart", func(t *testing.T) {
			old := inController(t, "cat", "/etc/ovn/tls/tls.crt")
			renewClientCertificate(t)
			var renewed string
			await(t, "the pod to get the new certificate", func(context.Context) error {
				if renewed = inController(t, "cat", "/etc/ovn/tls/tls.crt"); renewed == old {
					return fmt.Errorf("it still has:\n%s", old)
				}
				return nil
			})

			member := demo.OVN + "-sb-0"
			dial(t, "ssl:"+inCluster(t, site.Target, "get", "pod", member, "--output=jsonpath={.status.podIP}")+":16642")
			presented := inCluster(t, site.Target, "exec", member, "--", "bash", "-c", printClientCertificate)
			dial(t, relay)
			if presented == "" || !strings.HasPrefix(renewed, presented) {
				t.Errorf("ovn-controller presented:\n%s\nand not:\n%s", presented, renewed)
			}
			await(t, "the relay to admit it", func(context.Context) error {
				if state := inController(t, "ovs-appctl", "--target=/run/ovn/ovn-controller.ctl", "connection-status"); state != "connected\n" {
					return fmt.Errorf("it is %s", state)
				}
				return nil
			})
			requireSameContainers(t, site.Management, containers)
		}},
		step{"without the relay it dials the members' node ports, and passes packets", func(t *testing.T) {
			central := &ovnv1alpha1.OVNCentral{ObjectMeta: inDemo(demo.OVN)}
			edit(t, fleet.Management, central, func() { central.Spec.Relay = nil })
			awaitRemote(t, node, central.Status.Southbound.DBAddress)
			awaitSettled(t, name)
			ping(t, node, peer)
		}},
		step{"it is evacuated through them, and has its revalidator count", func(t *testing.T) {
			editChassis(t, name, func(spec *ovnv1alpha1.OVNChassisSpec) {
				spec.Gateway = &ovnv1alpha1.OVNGatewaySpec{NodeSelector: spec.NodeSelector}
			})
			awaitRecord(t, name, node, func(r nodeRecord) bool { return r.Gateway })
			editChassis(t, name, func(spec *ovnv1alpha1.OVNChassisSpec) { spec.Gateway = nil })
			awaitRecord(t, name, node, func(r nodeRecord) bool { return r.GatewayEvacuated })
			threads, err := fleet.OVS(t.Context(), node, "ovs-vsctl", "get", "Open_vSwitch", ".", "other_config:n-revalidator-threads")
			if err != nil || threads != "\"2\"\n" {
				t.Errorf("it has %s threads: %v", threads, err)
			}
		}},
		step{"it gives the uplink back and deregisters across the clusters", func(t *testing.T) {
			onSwitch(t, node, "ovs-vsctl", "del-port", demo.Workload)
			on(t, node.Name(), "ip", "netns", "delete", demo.Workload)
			northd(t, "ovn-nbctl", "lsp-del", node.Name())
			editChassis(t, name, func(spec *ovnv1alpha1.OVNChassisSpec) { spec.Uplinks = nil })
			awaitCondition[*ovnv1alpha1.OVNChassis](t, name, "OVSReady", "DaemonSetReady")
			if addresses := on(t, node.Name(), "ip", "address", "show", "eth1"); !strings.Contains(addresses, node.UnderlayAddress()) {
				t.Errorf("eth1 has:\n%s", addresses)
			}
			editChassis(t, name, func(spec *ovnv1alpha1.OVNChassisSpec) { spec.NodeSelector = map[string]string{chassisLabel: "none"} })
			awaitDeregistered(t, name, node, earlierID)
		}},
	)
}

// publishCentral puts the example's databases, and a relay, on node ports that no other test uses, or undoes that.
func publishCentral(t *testing.T, published bool) {
	t.Helper()
	central := &ovnv1alpha1.OVNCentral{ObjectMeta: inDemo(demo.OVN)}
	edit(t, fleet.Management, central, func() {
		north, south := &central.Spec.Northbound, &central.Spec.Southbound
		north.ExternallyReachable, south.ExternallyReachable = published, published
		north.NodePortBase, south.NodePortBase, central.Spec.Relay = 0, 0, nil
		if published {
			north.NodePortBase, south.NodePortBase = 30031, 30041
			central.Spec.Relay = &ovnv1alpha1.RelaySpec{Replicas: 1, ExternallyReachable: true, NodePort: 30061}
		}
	})
}

func awaitRemote(t *testing.T, node site.Node, remote string) {
	t.Helper()
	await(t, node.Name()+" to dial "+remote, func(ctx context.Context) error {
		dialled, err := fleet.OVS(ctx, node, "ovs-vsctl", "get", "Open_vSwitch", ".", "external_ids:ovn-remote")
		if err == nil && dialled != fmt.Sprintf("%q\n", remote) {
			return fmt.Errorf("it dials %s", dialled)
		}
		return err
	})
}

// renewClientCertificate does what "cmctl renew" does.
func renewClientCertificate(t *testing.T) {
	t.Helper()
	certificate := &certmanagerv1.Certificate{ObjectMeta: inDemo(demo.OVN + "-client")}
	must(t, fleet.Target.Get(t.Context(), client.ObjectKeyFromObject(certificate), certificate))
	certificate.Status.Conditions = append(certificate.Status.Conditions, certmanagerv1.CertificateCondition{
		Type: certmanagerv1.CertificateConditionIssuing, Status: certmanagermeta.ConditionTrue, Reason: "ManuallyTriggered",
	})
	must(t, fleet.Target.Status().Update(t.Context(), certificate))
}
