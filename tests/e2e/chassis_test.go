//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

// This file holds what the tests of OVNChassis share.

const (
	chassisLabel = "openstack.c5c3.io/chassis"
	gatewayLabel = "openstack.c5c3.io/gateway"
)

type nodeRecord = ovnv1alpha1.OVNChassisNodeStatus

func editChassis(t *testing.T, name string, change func(*ovnv1alpha1.OVNChassisSpec)) {
	t.Helper()
	chassis := &ovnv1alpha1.OVNChassis{ObjectMeta: inDemo(name)}
	edit(t, fleet.Management, chassis, func() { change(&chassis.Spec) })
}

// copyOfChassis is the example under another name.
func copyOfChassis(t *testing.T, name string) *ovnv1alpha1.OVNChassis {
	t.Helper()
	return &ovnv1alpha1.OVNChassis{ObjectMeta: inDemo(name), Spec: awaitSettled(t, demo.OVN).Spec}
}

func awaitSettled(t *testing.T, name string) *ovnv1alpha1.OVNChassis {
	t.Helper()
	awaitCondition[*ovnv1alpha1.OVNChassis](t, name, "MaintenanceReady", "MaintenanceIdle")
	return awaitCondition[*ovnv1alpha1.OVNChassis](t, name, "Ready", "AllReady")
}

// labelNode sets a label of a target node to "true", or removes it.
func labelNode(t *testing.T, node site.Node, key string, set bool) {
	t.Helper()
	obj := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: node.Name()}}
	edit(t, fleet.Target, obj, func() {
		if delete(obj.Labels, key); set {
			obj.Labels[key] = "true"
		}
	})
}

// awaitRecord waits until a chassis lists a node as wanted. For one that it does not list, the record is empty.
func awaitRecord(t *testing.T, name string, node site.Node, wanted func(nodeRecord) bool) (record nodeRecord) {
	t.Helper()
	await(t, fmt.Sprintf("OVNChassis %s's record of %s", name, node.Name()), func(ctx context.Context) error {
		chassis := &ovnv1alpha1.OVNChassis{ObjectMeta: inDemo(name)}
		if err := fleet.Management.Get(ctx, client.ObjectKeyFromObject(chassis), chassis); err != nil {
			return err
		}
		record = nodeRecord{}
		if i := slices.IndexFunc(chassis.Status.Nodes, func(r nodeRecord) bool { return r.Name == node.Name() }); i >= 0 {
			record = chassis.Status.Nodes[i]
		}
		if !wanted(record) {
			return fmt.Errorf("its status is %+v", chassis.Status)
		}
		return nil
	})
	return record
}

func isHeld(r nodeRecord) bool { return r.Name != "" && !r.Leaving && !r.ConfigPending }

func isUnlisted(r nodeRecord) bool { return r.Name == "" }

// chassisColumn is a column of a node's Chassis row, or "" without a row.
func chassisColumn(ctx context.Context, node site.Node, column string) (string, error) {
	output, err := fleet.Northd(ctx, "ovn-sbctl", "--timeout=20", "--bare", "--columns="+column, "find", "Chassis", "hostname="+node.Name())
	return strings.TrimSpace(output), err
}

func awaitChassisColumn(t *testing.T, node site.Node, column, text string) (value string) {
	t.Helper()
	await(t, fmt.Sprintf("the Chassis row of %s to hold %q", node.Name(), text), func(ctx context.Context) (err error) {
		if value, err = chassisColumn(ctx, node, column); err == nil && (value == "" || !strings.Contains(value, text)) {
			return fmt.Errorf("its %s is %q", column, value)
		}
		return err
	})
	return value
}

// awaitDeregistered waits until a chassis has dropped a node, which must then have neither rows nor an entry.
func awaitDeregistered(t *testing.T, name string, node site.Node, systemID string) {
	t.Helper()
	awaitRecord(t, name, node, isUnlisted)
	var names string
	await(t, "the Southbound database to answer", func(ctx context.Context) (err error) {
		names, err = fleet.Northd(ctx, "ovn-sbctl", "--timeout=20", "--columns=name", "list", "Chassis", "--", "--columns=name", "list", "Chassis_Private")
		return err
	})
	if strings.Contains(names, systemID) {
		t.Errorf("%s is still registered:\n%s", systemID, names)
	}
	entries := inCluster(t, node.Cluster, "get", "configmap", name+"-nodes", "--output=jsonpath={.data}")
	if strings.Contains(entries, systemID) {
		t.Errorf("%s still has an entry: %s", node.Name(), entries)
	}
}

func inCluster(t *testing.T, cluster site.Cluster, args ...string) string {
	t.Helper()
	output, err := toolbox.Output(fleet.Lab.Kubectl(t.Context(), cluster, append([]string{"--namespace", site.DemoNamespace}, args...)...))
	must(t, err)
	return output
}

func onSwitch(t *testing.T, node site.Node, command ...string) string {
	t.Helper()
	output, err := fleet.OVS(t.Context(), node, command...)
	must(t, err)
	return output
}

// chassisContainers names each running container of a cluster's DaemonSets, so that any restart shows.
func chassisContainers(t *testing.T, cluster site.Cluster) string {
	t.Helper()
	return inCluster(t, cluster, "get", "pods", "--selector=app.kubernetes.io/component in (ovs, ovn-controller)",
		"--output=jsonpath={.items[*].status.containerStatuses[*].containerID}")
}

func requireSameContainers(t *testing.T, cluster site.Cluster, before string) {
	t.Helper()
	if now := chassisContainers(t, cluster); now != before || now == "" {
		t.Errorf("the containers were %q and are %q", before, now)
	}
}

// awaitReply pings from a node's workload until it gets an answer.
func awaitReply(t *testing.T, from site.Node, address string) {
	t.Helper()
	await(t, "a reply from "+address, func(ctx context.Context) error {
		_, err := fleet.Lab.Output(ctx, from.Name(), "ip", "netns", "exec", demo.Workload, "ping", "-c", "1", "-W", "1", address)
		return err
	})
}
