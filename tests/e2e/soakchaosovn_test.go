//go:build e2e && soak

package e2e

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// ovnEdits is what OVN has been given.
type ovnEdits struct {
	central           ovnv1alpha1.OVNCentralSpec
	probeIntervalMs   int32
	gateways, dropped map[site.Node]bool
	retries           int
}

var ovnMoves = []move{
	{"edit a database's inactivity probe", centralEdit(func(c *chaos, spec *ovnv1alpha1.OVNCentralSpec) {
		pick(c, &spec.Northbound, &spec.Southbound).InactivityProbeMs = new(int32(60000 + c.edits))
	})},
	{"edit a database's election timer", centralEdit(func(c *chaos, spec *ovnv1alpha1.OVNCentralSpec) {
		pick(c, &spec.Northbound, &spec.Southbound).ElectionTimerMs = pick[int32](c, 1000, 1500, 3000)
	})},
	{"resize a database", centralEdit(func(c *chaos, spec *ovnv1alpha1.OVNCentralSpec) {
		db := pick(c, &spec.Northbound, &spec.Southbound)
		db.Replicas = map[int32]int32{3: 5, 5: 3}[db.Replicas]
	})},
	{"edit northd's threads", centralEdit(func(_ *chaos, spec *ovnv1alpha1.OVNCentralSpec) {
		spec.Northd.Threads = spec.Northd.Threads%2 + 1
	})},
	{"edit the chassis's probe interval", func(c *chaos) func() bool {
		c.ovn.probeIntervalMs = int32(60000 + c.nextEdit())
		editChassis(c.T, demo.OVN, func(spec *ovnv1alpha1.OVNChassisSpec) { spec.RemoteProbeIntervalMs = new(c.ovn.probeIntervalMs) })
		return met
	}},
	{"edit Open vSwitch's threads", func(c *chaos) func() bool {
		threads := int32(c.nextEdit()%3 + 1)
		editChassis(c.T, demo.OVN, func(spec *ovnv1alpha1.OVNChassisSpec) { spec.OVS.RevalidatorThreads = &threads })
		return met
	}},
	{"flip a node's gateway label", func(c *chaos) func() bool {
		c.nextEdit()
		node := pick(c, site.Target.Nodes()...)
		c.ovn.gateways[node] = !c.ovn.gateways[node]
		labelNode(c.T, node, gatewayLabel, c.ovn.gateways[node])
		return met
	}},
	{"flip a node's chassis label", func(c *chaos) func() bool {
		c.nextEdit()
		// The ping runs between the other two.
		node := site.Target.Nodes()[2]
		c.ovn.dropped[node] = !c.ovn.dropped[node]
		labelNode(c.T, node, chassisLabel, !c.ovn.dropped[node])
		return met
	}},
}

func centralEdit(change func(*chaos, *ovnv1alpha1.OVNCentralSpec)) func(*chaos) func() bool {
	return func(c *chaos) func() bool {
		c.nextEdit()
		change(c, &c.ovn.central)
		editCentral(c.T, func(spec *ovnv1alpha1.OVNCentralSpec) { *spec = *c.ovn.central.DeepCopy() })
		return met
	}
}

func (c *chaos) borrowOVN() (giveBack func()) {
	central, chassis := &ovnv1alpha1.OVNCentral{ObjectMeta: inDemo(demo.OVN)}, &ovnv1alpha1.OVNChassis{ObjectMeta: inDemo(demo.OVN)}
	restoreCentral, restoreChassis := keepSpec(c.T, central), keepSpec(c.T, chassis)
	c.ovn = ovnEdits{
		central: *central.Spec.DeepCopy(), probeIntervalMs: *chassis.Spec.RemoteProbeIntervalMs,
		gateways: map[site.Node]bool{}, dropped: map[site.Node]bool{},
	}
	return func() {
		restoreCentral()
		restoreChassis()
		for _, node := range site.Target.Nodes() {
			labelNode(c.T, node, gatewayLabel, false)
			labelNode(c.T, node, chassisLabel, true)
		}
	}
}

// awaitOVN waits until the members, northd and the nodes themselves show the last edits.
func (c *chaos) awaitOVN() {
	awaitCondition[*ovnv1alpha1.OVNCentral](c.T, demo.OVN, "Ready", "AllReady")
	central := &ovnv1alpha1.OVNCentral{ObjectMeta: inDemo(demo.OVN)}
	await(c.T, "the central to run its last edits", func(ctx context.Context) error {
		spec := &c.ovn.central
		return errors.Join(
			fleet.Management.Get(ctx, client.ObjectKeyFromObject(central), central),
			c.checkDatabase(ctx, "nb", "OVN_Northbound", &spec.Northbound),
			c.checkDatabase(ctx, "sb", "OVN_Southbound", &spec.Southbound),
			c.checkPods("northd", spec.Northd.Deployment.Replicas, "NORTHD_THREADS", spec.Northd.Threads))
	})
	central = awaitCondition[*ovnv1alpha1.OVNCentral](c.T, demo.OVN, "Ready", "AllReady")
	c.logf("the central has settled")

	await(c.T, "the nodes to run their last edits", func(ctx context.Context) error {
		chassis := &ovnv1alpha1.OVNChassis{ObjectMeta: inDemo(demo.OVN)}
		must(c.T, fleet.Management.Get(ctx, client.ObjectKeyFromObject(chassis), chassis))
		maintenance := meta.FindStatusCondition(chassis.Status.Conditions, "MaintenanceReady")
		if maintenance.Reason == "MaintenanceJobFailed" {
			// A Job has one try, and this is the manual's remedy.
			c.logf("retrying: %s", maintenance.Message)
			c.ovn.retries++
			requestPass[*ovnv1alpha1.OVNChassis](c.T, demo.OVN)
		}
		if maintenance.Reason != "MaintenanceIdle" || !meta.IsStatusConditionTrue(chassis.Status.Conditions, "Ready") {
			return fmt.Errorf("the status is %+v", chassis.Status)
		}
		var errs error
		for _, node := range site.Target.Nodes() {
			errs = errors.Join(errs, c.checkNode(ctx, node, central.Status.Southbound.InternalDBAddress))
		}
		return errs
	})
	awaitSettled(c.T, demo.OVN)
	awaitSync(c.T)
	nodes := site.Target.Nodes()
	awaitReply(c.T, nodes[0], demo.WorkloadAddress(nodes[1]))
}

// checkPods requires that many pods of a component, all with that value in their environment.
func (c *chaos) checkPods(component string, count int32, variable string, value int32) error {
	found := pods(c.T, fleet.Target, site.DemoNamespace, client.MatchingLabels{componentLabel: component})
	for _, pod := range found {
		if !slices.Contains(pod.Spec.Containers[0].Env, corev1.EnvVar{Name: variable, Value: strconv.Itoa(int(value))}) {
			return fmt.Errorf("%s lacks %s=%d", pod.Name, variable, value)
		}
	}
	if len(found) != int(count) {
		return fmt.Errorf("%s has %d pods, not %d", component, len(found), count)
	}
	return nil
}

func (c *chaos) checkDatabase(ctx context.Context, component, schema string, spec *ovnv1alpha1.DatabaseSpec) error {
	if err := c.checkPods(component, spec.Replicas, "INACTIVITY_PROBE_MS", *spec.InactivityProbeMs); err != nil {
		return err
	}
	report, err := raftReport(ctx, demo.OVN+"-"+component+"-0", schema)
	if err == nil && !reportShows(report, int(spec.Replicas), int(spec.ElectionTimerMs)) {
		return fmt.Errorf("%s should have %d members and a timer of %d:\n%s", schema, spec.Replicas, spec.ElectionTimerMs, report)
	}
	return err
}

func (c *chaos) checkNode(ctx context.Context, node site.Node, remote string) error {
	row, err := chassisColumn(ctx, node, "other_config")
	if err != nil || c.ovn.dropped[node] && row == "" {
		return err
	}
	if c.ovn.dropped[node] || row == "" || strings.Contains(row, "enable-chassis-as-gw") != c.ovn.gateways[node] {
		return fmt.Errorf("%s is dropped: %t, and a gateway: %t, but its Chassis row has %q", node.Name(), c.ovn.dropped[node], c.ovn.gateways[node], row)
	}
	values, err := fleet.OVS(ctx, node, "ovs-vsctl", "get", "Open_vSwitch", ".", "external_ids:ovn-remote-probe-interval", "external_ids:ovn-remote")
	if want := fmt.Sprintf("\"%d\"\n%q\n", c.ovn.probeIntervalMs, remote); err == nil && values != want {
		return fmt.Errorf("%s has %s, not %s", node.Name(), values, want)
	}
	return err
}
