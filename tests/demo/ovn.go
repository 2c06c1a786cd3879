package demo

import (
	"context"
	_ "embed" // for the script
	"fmt"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

// Workload is the network namespace, on each node, that plays a virtual machine.
const Workload = "workload"

const logicalSwitch = "demo"

//go:embed workload.sh
var workloadScript string

// WorkloadAddress is the address of a node's workload.
func WorkloadAddress(node site.Node) string {
	return fmt.Sprintf("198.51.100.%d", workloadNumber(node))
}

func workloadNumber(node site.Node) int {
	if node.Cluster == site.Management {
		return 100 + node.Number
	}
	return node.Number
}

// Northd runs a command, such as ovn-nbctl, where it reaches both databases.
func (d *Demo) Northd(ctx context.Context, command ...string) (string, error) {
	return d.execIn(ctx, site.Target, append([]string{"deployment/" + OVN + "-northd", "--"}, command...))
}

// OVS runs a command, such as ovs-vsctl, beside a node's ovs-vswitchd.
func (d *Demo) OVS(ctx context.Context, node site.Node, command ...string) (string, error) {
	cluster := d.Target
	if node.Cluster == site.Management {
		cluster = d.Management
	}
	var pods corev1.PodList
	err := cluster.List(ctx, &pods, client.InNamespace(site.DemoNamespace), client.MatchingLabels{"app.kubernetes.io/component": "ovs"},
		client.MatchingFields{"spec.nodeName": node.Name(), "status.phase": string(corev1.PodRunning)})
	if err != nil {
		return "", err
	}
	if len(pods.Items) != 1 {
		return "", fmt.Errorf("%s has %d Open vSwitch pods", node.Name(), len(pods.Items))
	}
	return d.execIn(ctx, node.Cluster, append([]string{pods.Items[0].Name, "--container", "ovs-vswitchd", "--"}, command...))
}

func (d *Demo) execIn(ctx context.Context, cluster site.Cluster, args []string) (string, error) {
	return toolbox.Output(d.Lab.Kubectl(ctx, cluster, append([]string{"exec", "--namespace", site.DemoNamespace}, args...)...))
}

// Plug gives a node a workload on a port of the logical switch, as a hypervisor would, and waits until it is up.
func (d *Demo) Plug(ctx context.Context, node site.Node) error {
	port, mac, address := node.Name(), fmt.Sprintf("02:00:00:00:00:%02x", workloadNumber(node)), WorkloadAddress(node)
	if _, err := d.Lab.Output(ctx, node.Name(), "bash", "-c", workloadScript, "workload.sh", Workload, mac, address+"/24"); err != nil {
		return err
	}
	return d.Lab.Await(ctx, "the logical port of "+node.Name(), func(ctx context.Context) error {
		_, err := d.Northd(ctx, "ovn-nbctl", "--timeout=20", "--may-exist", "ls-add", logicalSwitch,
			"--", "--may-exist", "lsp-add", logicalSwitch, port, "--", "lsp-set-addresses", port, mac+" "+address)
		if err != nil {
			return err
		}
		_, err = d.OVS(ctx, node, "ovs-vsctl", "--timeout=20", "--may-exist", "add-port", "br-int", Workload,
			"--", "set", "interface", Workload, "external_ids:iface-id="+port)
		if err != nil {
			return err
		}
		_, err = d.Northd(ctx, "ovn-nbctl", "--timeout=20", "wait-until", "logical_switch_port", port, "up=true")
		return err
	})
}

// Ping pings from one node's workload to another's. It fails if a packet is lost, or if the datapath did not wrap
// them in Geneve for the other node, and returns the evidence.
func (d *Demo) Ping(ctx context.Context, from, to site.Node) (string, error) {
	for _, node := range []site.Node{from, to} {
		if err := d.Plug(ctx, node); err != nil {
			return "", err
		}
	}
	ping := func(ctx context.Context, count string) (string, error) {
		return d.Lab.Output(ctx, from.Name(), "ip", "netns", "exec", Workload, "ping", "-c", count, "-i", "0.2", "-W", "2", WorkloadAddress(to))
	}
	// The userspace datapath drops packets while it resolves the far end of a tunnel.
	if err := d.Lab.Await(ctx, "a first reply", func(ctx context.Context) error { _, err := ping(ctx, "1"); return err }); err != nil {
		return "", err
	}
	replies, err := ping(ctx, "3")
	if err != nil {
		return "", err
	}
	if !strings.Contains(replies, " 0% packet loss") {
		return "", fmt.Errorf("packets were lost:\n%s", replies)
	}

	flows, err := d.OVS(ctx, from, "ovs-appctl", "--target=/run/openvswitch/ovs-vswitchd.ctl", "dpctl/dump-flows")
	if err != nil {
		return "", err
	}
	tunnel := regexp.MustCompile(`tnl_push\(.*ipv4\(src=([0-9.]+),dst=(` + regexp.QuoteMeta(to.UnderlayAddress()) + `),.*geneve\([^)]*vni=(\w+)`).FindStringSubmatch(flows)
	if tunnel == nil {
		return "", fmt.Errorf("the datapath of %s has no Geneve flow to %s:\n%s", from.Name(), to.UnderlayAddress(), flows)
	}
	return fmt.Sprintf("%sThe datapath wrapped them in Geneve: %s > %s, VNI %s", replies, tunnel[1], tunnel[2], tunnel[3]), nil
}
