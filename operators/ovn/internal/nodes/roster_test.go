package nodes

import (
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

const (
	storedID   = "11111111-1111-4111-8111-111111111111"
	recordedID = "22222222-2222-4222-8222-222222222222"
	rowID      = "33333333-3333-4333-8333-333333333333"
	// derivedID is fixed for ever: nodes are registered under it.
	derivedID = "a1389be0-0fe0-5ce7-943d-0e005f7dcf83"
)

func chassisWith(name string, records ...Record) *v1alpha1.OVNChassis {
	return &v1alpha1.OVNChassis{ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: name}, Status: v1alpha1.OVNChassisStatus{Nodes: records}}
}

func censusOfNodeA(chassis *v1alpha1.OVNChassis, rows ...string) Census {
	return Census{Chassis: chassis, Selected: map[string]labels.Set{"node-a": nil}, Rows: map[string][]string{"node-a": rows}}
}

// verdict is node-a's system-id, or why it has none.
func verdict(roster Roster) string {
	if len(roster.Members) > 0 {
		return roster.Members[0].Entry.SystemID
	}
	return fmt.Sprintf("awaited %v, conflicts %v, unidentified %v", roster.Awaited, roster.Conflicts, roster.Unidentified)
}

func TestSystemID(t *testing.T) {
	for name, c := range map[string]struct {
		stored, recorded string
		rows             []string
		want             string
	}{
		"new node":              {want: derivedID},
		"ConfigMap first":       {stored: "ENCAP_TYPE=geneve\nSYSTEM_ID=" + storedID + "\n", recorded: recordedID, want: storedID},
		"status second":         {recorded: recordedID, rows: []string{rowID}, want: recordedID},
		"Chassis row third":     {rows: []string{rowID}, want: rowID},
		"own row among several": {rows: []string{rowID, derivedID}, want: derivedID},
		"several rows":          {rows: []string{rowID, storedID}, want: "conflicts [node node-a has several Chassis rows"},
		"row that is no UUID":   {rows: []string{"hv1"}, want: `conflicts [node node-a has the Chassis row "hv1", whose name is not a UUID`},
		"edited on Windows":     {stored: "\ufeff\tSYSTEM_ID=" + storedID + "\r\n\r\n", want: storedID},
		"a command is no ID":    {stored: "SYSTEM_ID=$(id)\n", recorded: recordedID, want: recordedID},
		"only the plain form":   {stored: "SYSTEM_ID={" + storedID + "}\n", want: derivedID},
		"status is checked too": {recorded: "node-a", want: derivedID},
	} {
		census := censusOfNodeA(chassisWith("edge", Record{Name: "node-a", SystemID: c.recorded}), c.rows...)
		census.Stored = map[string]string{"node-a": c.stored}
		if got := verdict(Assign(census)); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestNewNodeWaitsForTheDatabasesAnswer(t *testing.T) {
	census := censusOfNodeA(chassisWith("edge"))
	census.Rows = nil
	if got := verdict(Assign(census)); !strings.Contains(got, "unidentified [node-a]") {
		t.Error(got)
	}
}

func TestSameNameOnAnotherClusterIsAnotherChassis(t *testing.T) {
	census := censusOfNodeA(chassisWith("edge"), derivedID)
	census.Chassis.Spec.TargetClusterRef = &api.TargetClusterRef{Name: "target"}
	census.Others = []v1alpha1.OVNChassis{*chassisWith("home", Record{Name: "node-a", SystemID: derivedID})}
	if got := verdict(Assign(census)); got == derivedID || !isUUID(got) {
		t.Errorf("got %s", got)
	}
}

func TestNodeThatTwoSelect(t *testing.T) {
	held := Record{Name: "node-a", SystemID: recordedID}
	leaving := Record{Name: "node-a", SystemID: recordedID, Leaving: true}
	released := Record{Name: "node-a", SystemID: recordedID, Leaving: true, Released: true}
	ofAnotherCentral := chassisWith("other", released)
	ofAnotherCentral.Spec.CentralRef.Name = "another"

	for name, c := range map[string]struct {
		own, other *v1alpha1.OVNChassis
		want       string
	}{
		"held":                        {chassisWith("edge"), chassisWith("other", held), "conflicts [node node-a belongs to OVNChassis demo/other"},
		"leaving":                     {chassisWith("edge"), chassisWith("other", leaving), "awaited [node node-a is still leaving OVNChassis demo/other"},
		"released":                    {chassisWith("edge"), chassisWith("other", released), recordedID},
		"released to another central": {chassisWith("edge"), ofAnotherCentral, "awaited [node node-a"},
		"released, and taken":         {chassisWith("edge", released), chassisWith("other", held), "conflicts [node node-a"},
		"released, and not taken":     {chassisWith("edge", released), chassisWith("other"), recordedID},
		"both hold it, the first":     {chassisWith("edge", held), chassisWith("other", held), recordedID},
		"both hold it, the second":    {chassisWith("other", held), chassisWith("edge", held), "conflicts [node node-a"},
	} {
		census := censusOfNodeA(c.own)
		census.Others = []v1alpha1.OVNChassis{*c.other}
		if got := verdict(Assign(census)); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
