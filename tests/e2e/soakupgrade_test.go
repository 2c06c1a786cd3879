//go:build e2e && soak

package e2e

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

const (
	oldVersion, newVersion = "23.03.1", "25.03.0"
	pinKey                 = "ovn-match-northd-version"
	// dropPrefixes takes out of a node's database what Open vSwitch 3.1 refuses, and out of its log.
	dropPrefixes = `ovsdb-tool transact /db/conf.db '["Open_vSwitch", {"op": "update", "table": "Flow_Table", "where": [], "row": {"prefixes": ["set", []]}}]'
		ovsdb-tool compact /db/conf.db`
)

func TestSoakUpgradeCentralFirst(t *testing.T) {
	scenario(t,
		step{"the demo starts anew on OVN 23.03", func(t *testing.T) { startOnOldOVN(t, &ovnv1alpha1.RelaySpec{Replicas: 1}) }},
		soak("the central goes first, and the pinned nodes keep forwarding", func(t *testing.T) {
			expectPhases := followPhases(t)
			editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) {
				spec.Image, spec.Upgrade.Order = nil, ovnv1alpha1.UpgradeCentralFirst
			})
			awaitPhase(t, ovnv1alpha1.UpgradeRollingMembers)
			requirePins(t, "true")
			must(t, fleet.Management.Delete(t.Context(), killLeader(t, "ovn-operator")))
			awaitPhase(t, ovnv1alpha1.UpgradeChassisFollowing)
			awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Stalled", "WaitingForChassis")
			requireVersions(t, newVersion, oldVersion)
			for _, pod := range pods(t, fleet.Target, site.DemoNamespace, client.MatchingLabels{"app.kubernetes.io/component": "ovn-controller"}) {
				await(t, pod.Name+" to stand still", func(context.Context) error {
					if !strings.Contains(inCluster(t, site.Target, "logs", pod.Name, "--container=ovn-controller"), "mismatch with northd version") {
						return errors.New("its log tells of no mismatch")
					}
					return nil
				})
			}
			expectPhases("BackingUp PinningChassis RollingMembers RollingRelays Converting RollingNorthd ChassisFollowing")
		}),
		soak("the chassis follow, and lose the pin", func(t *testing.T) {
			setChassisImage(t, nil)
			requireUpgraded(t)
		}),
		step{"the relay goes", func(t *testing.T) {
			editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) {
				spec.Relay, spec.Upgrade.Order = nil, ovnv1alpha1.UpgradeChassisFirst
			})
			expectSouthbound(t, 3, 1000)
		}},
	)
}

// OVN does not promise that this pair works in this order, but it is the one that Debian has.
func TestSoakUpgradeChassisFirst(t *testing.T) {
	scenario(t,
		step{"the demo starts anew on OVN 23.03", func(t *testing.T) { startOnOldOVN(t, nil) }},
		soak("the central waits for the chassis, and then follows", func(t *testing.T) {
			expectPhases, before := followPhases(t), centralPods(t)
			setImage(t, nil)
			awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Stalled", "WaitingForChassis")
			editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) { spec.Suspend = true })
			setChassisImage(t, nil)
			awaitCondition[*ovnv1alpha1.OVNChassis](t, demo.OVN, "Ready", "AllReady")
			requireVersions(t, oldVersion, newVersion)
			requirePins(t, "")
			if after := centralPods(t); after != before {
				t.Errorf("the central's pods were %s, and are %s", before, after)
			}
			editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) { spec.Suspend = false })
			requireUpgraded(t)
			expectPhases("BackingUp AwaitingChassis RollingMembers Converting RollingNorthd")
		}),
	)
}

// startOnOldOVN gives up the demo's databases, whose schemas are too new.
func startOnOldOVN(t *testing.T, relay *ovnv1alpha1.RelaySpec) {
	t.Helper()
	must(t, fleet.Lab.LoadOldOVN(t.Context()))
	repository, tag, _ := strings.Cut(site.OldOVNImage, ":")
	image := &api.Image{Repository: repository, Tag: tag}

	central, chassis := &ovnv1alpha1.OVNCentral{ObjectMeta: inDemo(demo.OVN)}, &ovnv1alpha1.OVNChassis{ObjectMeta: inDemo(demo.OVN)}
	edit(t, fleet.Management, central, func() { central.Spec.DeletionPolicy = ovnv1alpha1.DeletionPolicyDelete })
	for _, obj := range []client.Object{chassis, central} {
		must(t, fleet.Management.Delete(t.Context(), obj))
		awaitGone(t, fleet.Management, obj)
	}
	await(t, "the nodes' databases to be closed", func(context.Context) error {
		if left := pods(t, fleet.Target, site.DemoNamespace, client.MatchingLabels{"app.kubernetes.io/component": "ovs"}); len(left) > 0 {
			return fmt.Errorf("pod %s runs", left[0].Name)
		}
		return nil
	})
	for _, node := range site.Target.Nodes() {
		on(t, node.Name(), "ctr", "--namespace=k8s.io", "run", "--rm", "--net-host", "--mount=type=bind,src=/var/lib/openvswitch,dst=/db,options=rbind:rw",
			site.OVNImage, "prefixes", "bash", "-euc", dropPrefixes)
	}
	central.ObjectMeta, central.Spec.Image, central.Spec.DeletionPolicy, central.Spec.Relay = inDemo(demo.OVN), image, ovnv1alpha1.DeletionPolicyRetain, relay
	chassis.ObjectMeta, chassis.Spec.Image = inDemo(demo.OVN), image
	must(t, fleet.Management.Create(t.Context(), central))
	awaitWell(t)
	must(t, fleet.Management.Create(t.Context(), chassis))
	awaitCondition[*ovnv1alpha1.OVNChassis](t, demo.OVN, "Ready", "AllReady")
	requireVersions(t, oldVersion, oldVersion)
	nodes := site.Target.Nodes()
	ping(t, nodes[0], nodes[1])
}

func setChassisImage(t *testing.T, image *api.Image) {
	t.Helper()
	chassis := &ovnv1alpha1.OVNChassis{ObjectMeta: inDemo(demo.OVN)}
	edit(t, fleet.Management, chassis, func() { chassis.Spec.Image = image })
}

func awaitPhase(t *testing.T, phase ovnv1alpha1.UpgradePhase) {
	t.Helper()
	await(t, "phase "+string(phase), func(ctx context.Context) error {
		central := &ovnv1alpha1.OVNCentral{ObjectMeta: inDemo(demo.OVN)}
		if err := fleet.Management.Get(ctx, client.ObjectKeyFromObject(central), central); err != nil {
			return err
		}
		if u := central.Status.Upgrade; u == nil || u.Phase != phase {
			return fmt.Errorf("the conditions are %+v", central.Status.Conditions)
		}
		return nil
	})
}

func requirePins(t *testing.T, want string) {
	t.Helper()
	for _, node := range site.Target.Nodes() {
		pin, err := fleet.OVS(t.Context(), node, "ovs-vsctl", "--if-exists", "get", "Open_vSwitch", ".", "external_ids:"+pinKey)
		must(t, err)
		if pin = strings.Trim(pin, "\"\n"); pin != want {
			t.Errorf("%s of %s is %q, not %q", pinKey, node.Name(), pin, want)
		}
	}
}

func requireVersions(t *testing.T, ofCentral, ofChassis string) {
	t.Helper()
	central, chassis := &ovnv1alpha1.OVNCentral{ObjectMeta: inDemo(demo.OVN)}, requestPass[*ovnv1alpha1.OVNChassis](t, demo.OVN)
	must(t, fleet.Management.Get(t.Context(), client.ObjectKeyFromObject(central), central))
	if central.Status.InstalledVersion != ofCentral || chassis.Status.InstalledVersion != ofChassis {
		t.Fatalf("the central has OVN %q, and the chassis %q", central.Status.InstalledVersion, chassis.Status.InstalledVersion)
	}
}

// requireUpgraded counts the conversions in the leaders' own logs, and sends a change through northd to every chassis.
func requireUpgraded(t *testing.T) {
	t.Helper()
	awaitCondition[*ovnv1alpha1.OVNChassis](t, demo.OVN, "Ready", "AllReady")
	status := awaitWell(t).Status
	requestPass[*ovnv1alpha1.OVNChassis](t, demo.OVN)
	awaitCondition[*ovnv1alpha1.OVNChassis](t, demo.OVN, "MaintenanceReady", "MaintenanceIdle")
	requirePins(t, "")
	requireVersions(t, newVersion, newVersion)
	for _, db := range []ovnv1alpha1.DatabaseStatus{status.Northbound, status.Southbound} {
		if schemas := schemasInLog(t, db.Leader); len(schemas) != 2 || schemas[1] != db.SchemaVersion {
			t.Errorf("the log of %s has the schemas %v, and status %s", db.Leader, schemas, db.SchemaVersion)
		}
	}
	northd(t, "ovn-nbctl", "--timeout=60", "--wait=hv", "sync")
}
