//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

// These scripts run in a member's volume, with its file as $0.
const (
	// spoilTheLog hits a record that others follow, which a server would silently drop.
	spoilTheLog = `offset=$(grep -abo 'OVSDB CLUSTER' "$0" | tail -4 | head -1)
		printf XXXX | dd of="$0" bs=1 seek=$((${offset%%:*} + 62)) conv=notrunc status=none`
	countFilesSetAside = `find . -name "$0.aside-*" | wc -l`
)

func TestDamagedMemberIsRepaired(t *testing.T) {
	scenario(t, step{"the leader's file is set aside, and it joins anew", func(t *testing.T) {
		leader := awaitWell(t).Status.Northbound.Leader
		expectNewServers(t, func() {
			inVolume(t, leader, spoilTheLog)
			inCluster(t, site.Target, "delete", "pod", leader)
		}, leader)
		if files := inVolume(t, leader, countFilesSetAside); files != "1" {
			t.Errorf("%s files are set aside", files)
		}
		inVolume(t, leader, `rm "$0".aside-*`)
	}})
}

func TestDatabaseIsResized(t *testing.T) {
	scenario(t,
		step{"the Southbound gets five members, a longer timer and larger volumes, and its clients follow", func(t *testing.T) {
			editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) {
				spec.Southbound.Replicas, spec.Southbound.ElectionTimerMs, spec.Southbound.Storage.Size = 5, 3000, "2Gi"
			})
			expectSouthbound(t, 5, 3000)
			if sizes := inCluster(t, site.Target, "get", "pvc", "--selector=app.kubernetes.io/component=sb",
				"--output=jsonpath={.items[*].status.capacity.storage}"); sizes != "2Gi 2Gi 2Gi 2Gi 2Gi" {
				t.Errorf("the volumes have %s", sizes)
			}
			if size := inCluster(t, site.Target, "exec", demo.OVN+"-sb-0", "--", "df", "--human-readable", "--output=size", "/var/lib/ovn"); !strings.Contains(size, "2.0G") {
				t.Errorf("member 0 sees %s", size)
			}
		}},
		step{"and goes back", func(t *testing.T) {
			editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) {
				spec.Southbound.Replicas, spec.Southbound.ElectionTimerMs = 3, 1000
			})
			expectSouthbound(t, 3, 1000)
			awaitGone(t, fleet.Target, &corev1.PersistentVolumeClaim{ObjectMeta: inDemo("db-" + demo.OVN + "-sb-4")})
		}},
	)
}

func TestLeaderRestartsLast(t *testing.T) {
	scenario(t, step{"a changed spec restarts each member once, and keeps its server", func(t *testing.T) {
		before, changed := awaitWell(t), time.Now().Truncate(time.Second)
		// The value only has to differ from that of an earlier run.
		editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) { *spec.Northbound.InactivityProbeMs++ })
		if after := awaitWell(t); !maps.Equal(serverIDs(after), serverIDs(before)) {
			t.Errorf("the servers were %v, and are %v", serverIDs(before), serverIDs(after))
		}
		members := pods(t, fleet.Target, site.DemoNamespace, client.MatchingLabels{"app.kubernetes.io/component": "nb"})
		slices.SortFunc(members, func(a, b corev1.Pod) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
		if members[0].CreationTimestamp.Time.Before(changed) || members[2].Name != before.Status.Northbound.Leader {
			t.Errorf("%s led, and the pods are:\n%s", before.Status.Northbound.Leader, inCluster(t, site.Target, "get", "pods"))
		}
	}})
}

func editCentral(t *testing.T, change func(*ovnv1alpha1.OVNCentralSpec)) {
	t.Helper()
	central := &ovnv1alpha1.OVNCentral{ObjectMeta: inDemo(demo.OVN)}
	edit(t, fleet.Management, central, func() { change(&central.Spec) })
}

func expectSouthbound(t *testing.T, members, electionTimerMs int) {
	t.Helper()
	status := awaitWell(t).Status.Southbound
	report, err := raftReport(t.Context(), status.Leader, "OVN_Southbound")
	must(t, err)
	if !reportShows(report, members, electionTimerMs) || strings.Count(status.InternalDBAddress, "ssl:") != members {
		t.Fatalf("the address is %s, and the leader reports:\n%s", status.InternalDBAddress, report)
	}
	awaitChassisAt(t, status.InternalDBAddress)
}

func raftReport(ctx context.Context, member, schema string) (string, error) {
	return toolbox.Output(fleet.Lab.Kubectl(ctx, site.Target, "exec", "-n", site.DemoNamespace, member, "--",
		"ovs-appctl", "--target=ovsdb-server", "cluster/status", schema))
}

func reportShows(report string, members, electionTimerMs int) bool {
	return strings.Count(report, " at ssl:") == members && strings.Contains(report, fmt.Sprintf("Election timer: %d\n", electionTimerMs))
}

func awaitChassisAt(t *testing.T, address string) {
	t.Helper()
	for _, node := range site.Target.Nodes() {
		awaitRemote(t, node, address)
	}
	awaitSync(t)
}

// awaitSync sends a change through northd to every chassis.
func awaitSync(t *testing.T) {
	t.Helper()
	await(t, "a change to reach every chassis", func(ctx context.Context) error {
		_, err := fleet.Northd(ctx, "ovn-nbctl", "--timeout=20", "--wait=hv", "sync")
		return err
	})
}

// databaseOf returns "nb" or "sb".
func databaseOf(member string) string { return strings.Split(member, "-")[1] }

func inVolume(t *testing.T, member, script string) string {
	t.Helper()
	node, folder := volumeOf(t, site.DemoNamespace, "db-"+member)
	return strings.TrimSpace(on(t, node, "env", "--chdir="+folder, "bash", "-euc", script, databaseOf(member)+".db"))
}

// awaitWell returns the demo's central, once a pass that began after the call has found nothing amiss.
func awaitWell(t *testing.T) *ovnv1alpha1.OVNCentral {
	t.Helper()
	requestPass[*ovnv1alpha1.OVNCentral](t, demo.OVN)
	return awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Ready", "AllReady")
}

func serverIDs(central *ovnv1alpha1.OVNCentral) map[string]string {
	ids := map[string]string{}
	for _, member := range append(central.Status.Northbound.Members, central.Status.Southbound.Members...) {
		ids[member.Name] = member.ServerID
	}
	return ids
}

// expectNewServers checks that, after the fault, those members have joined anew and no other has.
func expectNewServers(t *testing.T, fault func(), members ...string) {
	t.Helper()
	before := serverIDs(awaitWell(t))
	fault()
	var central *ovnv1alpha1.OVNCentral
	await(t, "new server IDs", func(context.Context) error {
		central = awaitWell(t)
		for _, member := range members {
			if serverIDs(central)[member] == before[member] {
				return fmt.Errorf("%s is still server %s", member, before[member])
			}
		}
		return nil
	})
	after := serverIDs(central)
	for _, member := range members {
		before[member] = after[member]
	}
	if fmt.Sprint(after) != fmt.Sprint(before) {
		t.Fatalf("the servers should be %v, and are %v", before, after)
	}
	requireOnlyMembersListed(t, central)
}

// requireOnlyMembersListed takes Raft's own word.
func requireOnlyMembersListed(t *testing.T, central *ovnv1alpha1.OVNCentral) {
	t.Helper()
	for schema, status := range map[string]ovnv1alpha1.DatabaseStatus{"OVN_Northbound": central.Status.Northbound, "OVN_Southbound": central.Status.Southbound} {
		report, err := raftReport(t.Context(), status.Leader, schema)
		must(t, err)
		if strings.Count(report, " at ssl:") != len(status.Members) {
			t.Fatalf("the members are %+v, but %s reports:\n%s", status.Members, status.Leader, report)
		}
	}
}
