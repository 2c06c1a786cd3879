//go:build e2e && soak

package e2e

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

var bothDatabases = []ovnv1alpha1.DatabaseName{ovnv1alpha1.DatabaseNorthbound, ovnv1alpha1.DatabaseSouthbound}

// undoing makes a step that takes a snapshot under traffic, and restores it.
func undoing(name string, restore func(t *testing.T) *ovnv1alpha1.OVNRestore) step {
	return step{name, func(t *testing.T) {
		blocks := shellBlocks(t, restorePage)
		defer runBlock(t, blocks[deleteRestoresBlock])
		underTrafficUndoing(t, func() period {
			from := time.Now()
			runBlock(t, blocks[takeSnapshotBlock])
			northd(t, "ovn-nbctl", "--may-exist", "lr-add", "mistake")
			status := restore(t).Status
			to := time.Now()
			t.Logf("the restore took %s", status.CompletionTime.Sub(status.StartTime.Time))
			awaitWholeNetwork(t)
			if routers := northd(t, "ovn-nbctl", "lr-list"); strings.Contains(routers, "mistake") {
				t.Errorf("the routers are %s", routers)
			}
			return period{from, to}
		})
	}}
}

func TestSoakRestore(t *testing.T) {
	restore := func(databases ...ovnv1alpha1.DatabaseName) func(*testing.T) *ovnv1alpha1.OVNRestore {
		return func(t *testing.T) *ovnv1alpha1.OVNRestore {
			restore := newRestore("undo")
			restore.Spec.Databases = databases
			must(t, fleet.Management.Create(t.Context(), restore))
			return awaitRestore(t, restore.Name)
		}
	}
	scenario(t,
		undoing("the Northbound", restore()),
		undoing("both databases", restore(bothDatabases...)),
		step{"snapshots that are unfit are refused", func(t *testing.T) {
			defer inBackups(t, "rm -f nb-20000101T000000Z.backup")
			expectNewServers(t, func() {
				expectRefusal(t, "does not exist")
				inBackups(t, `cp "$(ls sb-*Z.backup | tail -1)" nb-20000101T000000Z.backup`)
				expectRefusal(t, "no snapshot of OVN_Northbound")
				plantWithSchema(t, "99.0.0")
				expectRefusal(t, "has schema 99.0.0, and the central's image only")
			})
		}},
		step{"an older schema is converted, and the safety snapshot undoes the restore", func(t *testing.T) {
			defer runBlock(t, shellBlocks(t, restorePage)[deleteRestoresBlock])
			defer inBackups(t, "rm nb-20000101T000000Z.backup")
			plantWithSchema(t, "1.0.0")
			northd(t, "ovn-nbctl", "lr-add", "recent")
			version, snapshot := awaitWell(t).Status.Northbound.SchemaVersion, "20000101T000000Z"
			for _, name := range []string{"undo", "redo"} {
				restore := newRestore(name)
				restore.Spec.Snapshot = snapshot
				must(t, fleet.Management.Create(t.Context(), restore))
				snapshot = awaitRestore(t, name).Status.SafetySnapshot
				awaitWholeNetwork(t)
				if now := awaitWell(t).Status.Northbound.SchemaVersion; now != version {
					t.Errorf("the schema was %s, and is %s", version, now)
				}
			}
			northd(t, "ovn-nbctl", "lr-del", "recent")
		}},
	)
}

// plantWithSchema copies the newest Northbound snapshot to the year 2000, under another version of its schema.
func plantWithSchema(t *testing.T, version string) {
	t.Helper()
	inBackups(t, `newest=$(ls nb-*Z.backup | tail -1)
		schema=$(sed -nE '2s/"version":"[0-9.]+"/"version":"`+version+`"/p' "$newest")
		{ echo "OVSDB JSON $(wc -c <<<"$schema") $(sha1sum <<<"$schema" | cut -c-40)"; echo "$schema"; tail -n +3 "$newest"; } >nb-20000101T000000Z.backup`)
}

func TestSoakRebuild(t *testing.T) {
	blocks := shellBlocks(t, restorePage)
	defer runBlock(t, blocks[deleteRestoresBlock])
	// A leader has every acknowledged write, so none may be lost.
	scenario(t, soak("both databases are left with their leader, whose last record is torn", func(t *testing.T) {
		survivors := leaders(t)
		crash(t, wipe, slices.DeleteFunc(ofBoth(0, 1, 2), func(member string) bool { return slices.Contains(survivors, member) })...)
		for _, condition := range []string{"NorthboundReady", "SouthboundReady"} {
			awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, condition, "QuorumLost")
		}
		for _, member := range survivors {
			inVolume(t, member, `printf 'OVSDB CLUSTER 99 %040d\n{"te' 0 >>"$0"`)
		}
		runBlock(t, blocks[rebuildBlock])
		status := awaitRestore(t, "rebuild").Status
		t.Logf("the rebuild took %s", status.CompletionTime.Sub(status.StartTime.Time))
		awaitWholeNetwork(t)
	}))
}

func TestSoakOperatorKilledInARestore(t *testing.T) {
	scenario(t, undoing("in each phase", func(t *testing.T) *ovnv1alpha1.OVNRestore {
		// The lock and the stopped client draw out the two phases that would be over before the operator is hit.
		inBackups(t, `touch held; setsid flock .lock timeout 300 bash -c 'while [[ -e held ]]; do sleep 0.1; done' &>/dev/null &`)
		stopped := site.Target.Nodes()[2].Name()
		defer on(t, stopped, "pkill", "-CONT", "-x", "ovn-controller")

		restore := newRestore("undo")
		restore.Spec.Databases = bothDatabases
		must(t, fleet.Management.Create(t.Context(), restore))
		for _, phase := range []ovnv1alpha1.RestorePhase{"Checking", "BackingUp", "Preparing", "Switching", "ResettingClients"} {
			for deadline := time.Now().Add(3 * time.Minute); restore.Status.Phase != phase; time.Sleep(20 * time.Millisecond) {
				if must(t, fleet.Management.Get(t.Context(), client.ObjectKeyFromObject(restore), restore)); time.Now().After(deadline) {
					t.Fatalf("waiting for %s, the status is %+v", phase, restore.Status)
				}
			}
			killed := killLeader(t, "ovn-operator")
			switch string(phase) {
			case "BackingUp":
				inBackups(t, "rm held")
			case "Switching":
				on(t, stopped, "pkill", "-STOP", "-x", "ovn-controller")
			case "ResettingClients":
				on(t, stopped, "pkill", "-CONT", "-x", "ovn-controller")
			}
			must(t, fleet.Management.Delete(t.Context(), killed))
		}
		return awaitRestore(t, restore.Name)
	}))
}

// moveBack leaves the examples' central and chassis to be made again, on the volumes that the central has kept.
func moveBack(t *testing.T, name string) {
	t.Helper()
	inCluster(t, site.Management, "delete", "ovnrestore", "--all")
	inCluster(t, site.Management, "delete", "ovnchassis", name, "--ignore-not-found")
	central := &ovnv1alpha1.OVNCentral{ObjectMeta: inDemo(name)}
	if fleet.Management.Get(t.Context(), client.ObjectKeyFromObject(central), central) == nil && central.TargetCluster() == "" {
		discard(t, central)
	}
}

// withSnapshotInS3 has the examples' central upload its backups, until the test ends.
func withSnapshotInS3(t *testing.T) {
	t.Helper()
	nodes := site.Target.Nodes()
	ping(t, nodes[0], nodes[1])
	editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) {
		spec.Backup.S3 = &ovnv1alpha1.S3Spec{
			Endpoint: "https://" + site.S3Address(), Bucket: site.S3Bucket, Prefix: "site-a", CredentialsSecretRef: ovnv1alpha1.SecretRef{Name: site.S3Secret},
		}
	})
	awaitWell(t)
}

// awaitMovedNetwork proves that the nodes obey the central on the management cluster, by cutting the ping and mending it.
func awaitMovedNetwork(t *testing.T, central string) {
	t.Helper()
	nodes := site.Target.Nodes()
	nbctl := func(args ...string) {
		inCluster(t, site.Management, append([]string{"exec", "deployment/" + central + "-northd", "--", "ovn-nbctl", "--timeout=120", "--wait=hv"}, args...)...)
	}
	answers := func(ctx context.Context) error {
		_, err := fleet.Lab.Output(ctx, nodes[0].Name(), "ip", "netns", "exec", demo.Workload, "ping", "-c1", "-W1", demo.WorkloadAddress(nodes[1]))
		return err
	}
	await(t, "packets to flow", answers)
	nbctl("lsp-set-enabled", nodes[1].Name(), "disabled")
	await(t, "a disabled port to drop them", func(ctx context.Context) error {
		if answers(ctx) == nil {
			return fmt.Errorf("%s answers", nodes[1].Name())
		}
		return nil
	})
	nbctl("lsp-set-enabled", nodes[1].Name(), "enabled")
	await(t, "packets to flow again", answers)
}

func TestSoakRestoreOntoAnotherCluster(t *testing.T) {
	blocks := shellBlocks(t, newClusterPage)
	defer moveBack(t, demo.OVN)
	scenario(t, step{"the central is lost, and the chassis that stayed follow the restored one", func(t *testing.T) {
		withSnapshotInS3(t)
		runBlock(t, shellBlocks(t, restorePage)[takeSnapshotBlock])
		switches := func() string {
			return inCluster(t, site.Target, "get", "pods", "--selector=app.kubernetes.io/component=ovs",
				"--output=jsonpath={.items[*].status.containerStatuses[*].containerID}")
		}
		before, started := switches(), time.Now()
		report := whilePinging(t, func() {
			for _, block := range blocks {
				runBlock(t, block)
			}
			awaitSettled(t, demo.OVN)
		})
		t.Logf("took %s; ping: %s", time.Since(started).Round(time.Second), report)
		awaitMovedNetwork(t, demo.OVN)
		if after := switches(); after != before {
			t.Errorf("the containers of Open vSwitch were %s, and are %s", before, after)
		}
	}})
}

// The examples' central stands in for CobaltCore's, whose snapshots have the same names and format.
func TestSoakMoveFromCobaltCore(t *testing.T) {
	const name = "moved"
	defer editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) { spec.Backup.S3 = nil })
	defer moveBack(t, name)
	scenario(t, step{"the nodes keep their identities, and pass packets", func(t *testing.T) {
		withSnapshotInS3(t)
		const listChassis = "ovn-sbctl --bare --columns=name list chassis | sort"
		before := northd(t, "bash", "-c", listChassis)
		for _, block := range shellBlocks(t, cobaltCorePage) {
			runBlock(t, block)
		}
		awaitMovedNetwork(t, name)
		if after := inCluster(t, site.Management, "exec", "deployment/"+name+"-northd", "--", "bash", "-c", listChassis); after != before {
			t.Errorf("the chassis were %q, and are %q", before, after)
		}
	}})
}
