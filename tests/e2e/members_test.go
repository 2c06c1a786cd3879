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
		report := inCluster(t, site.Target, "exec", status.Leader, "--", "ovs-appctl", "--target=ovsdb-server", "cluster/status", schema)
		if strings.Count(report, " at ssl:") != len(status.Members) {
			t.Fatalf("the members are %+v, but %s reports:\n%s", status.Members, status.Leader, report)
		}
	}
}
