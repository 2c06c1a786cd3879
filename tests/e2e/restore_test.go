//go:build e2e

package e2e

import (
	"context"
	"strings"
	"testing"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

const (
	restorePage    = "restore.md"
	newClusterPage = "new-cluster.md"
	cobaltCorePage = "from-cobaltcore.md"
)

// The blocks of restorePage.
const (
	takeSnapshotBlock = iota
	restoreLatestBlock
	rebuildBlock
	deleteRestoresBlock
)

func TestRestoreGuide(t *testing.T) {
	blocks := shellBlocks(t, restorePage)
	if len(blocks) != deleteRestoresBlock+1 {
		t.Fatalf("the guide has %d blocks", len(blocks))
	}
	defer runBlock(t, blocks[deleteRestoresBlock])
	var snapshotted string
	scenario(t,
		step{"a snapshot is taken, and the Northbound then changes", func(t *testing.T) {
			northd(t, "ovn-nbctl", "--wait=sb", "--may-exist", "lr-add", "precious")
			snapshotted = dumpNorthbound(t)
			runBlock(t, blocks[takeSnapshotBlock])
			northd(t, "ovn-nbctl", "--wait=sb", "lr-del", "precious", "--", "lr-add", "mistake")
		}},
		step{"a copy that is cut short is refused, and nothing changes", func(t *testing.T) {
			inBackups(t, `head -c -20 "$(ls nb-*Z.backup | tail -1)" >nb-20000101T000000Z.backup`)
			defer inBackups(t, "rm nb-20000101T000000Z.backup")
			expectNewServers(t, func() {
				expectRefusal(t, "nb-20000101T000000Z.backup is damaged, cut short")
			})
		}},
		step{"the restore returns each row, with its UUID", func(t *testing.T) {
			runBlock(t, blocks[restoreLatestBlock])
			awaitWholeNetwork(t)
			if restored := dumpNorthbound(t); restored != snapshotted {
				t.Errorf("the snapshot had:\n%s\nand the database has:\n%s", snapshotted, restored)
			}
			safety := awaitRestore(t, "undo").Status.SafetySnapshot
			inBackups(t, "grep -q mistake nb-"+safety+".backup")
			northd(t, "ovn-nbctl", "lr-del", "precious")
		}},
		step{"a Southbound that lost its quorum is rebuilt, and every chassis follows it", func(t *testing.T) {
			editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) { spec.Suspend = true })
			awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Suspended", "ReconciliationSuspended")
			for _, member := range []string{demo.OVN + "-sb-0", demo.OVN + "-sb-1"} {
				inVolume(t, member, `rm "$0"`)
			}
			inCluster(t, site.Target, "delete", "pod", demo.OVN+"-sb-0", demo.OVN+"-sb-1")
			editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) { spec.Suspend = false })
			awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Stalled", "QuorumLost")

			runBlock(t, blocks[rebuildBlock])
			status := awaitRestore(t, "rebuild").Status
			if len(status.Databases) != 1 || status.Databases[0].Member != demo.OVN+"-sb-2" || int(status.Clients.Reset) != len(site.Target.Nodes()) {
				t.Errorf("the status is %+v", status)
			}
			awaitWholeNetwork(t)
			inVolume(t, demo.OVN+"-sb-2", `test -s "$0".replaced-*`)
		}},
	)
}

// dumpNorthbound leaves out the counters of NB_Global, which northd moves.
func dumpNorthbound(t *testing.T) string {
	t.Helper()
	return inCluster(t, site.Target, "exec", awaitWell(t).Status.Northbound.Leader, "--", "bash", "-euc",
		`ovsdb-client dump --format=list unix:/run/ovn/db.sock OVN_Northbound | grep -Ev '^(hv|nb|sb)_cfg'`)
}

func inBackups(t *testing.T, script string) {
	t.Helper()
	node, folder := volumeOf(t, site.DemoNamespace, demo.OVN+"-backup")
	on(t, node, "env", "--chdir="+folder, "bash", "-euc", script)
}

func newRestore(name string) *ovnv1alpha1.OVNRestore {
	return &ovnv1alpha1.OVNRestore{ObjectMeta: inDemo(name), Spec: ovnv1alpha1.OVNRestoreSpec{
		CentralRef: ovnv1alpha1.RestoreCentralRef{Name: demo.OVN}, From: ovnv1alpha1.RestoreFromVolume,
	}}
}

func awaitRestore(t *testing.T, name string) *ovnv1alpha1.OVNRestore {
	t.Helper()
	return awaitCondition[*ovnv1alpha1.OVNRestore](t, name, "Ready", "Succeeded")
}

// expectRefusal restores the snapshot that a test has planted in the year 2000.
func expectRefusal(t *testing.T, words string) {
	t.Helper()
	restore := newRestore("refused")
	restore.Spec.Snapshot = "20000101T000000Z"
	must(t, fleet.Management.Create(t.Context(), restore))
	defer inCluster(t, site.Management, "delete", "ovnrestore", restore.Name)
	awaitCondition[*ovnv1alpha1.OVNRestore](t, restore.Name, "Stalled", "SnapshotRefused")
	if said := inCluster(t, site.Management, "get", "ovnrestore", restore.Name, "--output=jsonpath={.status.conditions[*].message}"); !strings.Contains(said, words) {
		t.Errorf("it says: %s", said)
	}
}

// awaitWholeNetwork waits until all members have joined, and a change gets through northd to every chassis.
func awaitWholeNetwork(t *testing.T) {
	t.Helper()
	requireOnlyMembersListed(t, awaitWell(t))
	await(t, "a change to reach every chassis", func(ctx context.Context) error {
		_, err := fleet.Northd(ctx, "ovn-nbctl", "--timeout=10", "--wait=hv", "sync")
		return err
	})
}
