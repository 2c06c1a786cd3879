package nodes

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

const (
	storedID   = "11111111-1111-4111-8111-111111111111"
	recordedID = "22222222-2222-4222-8222-222222222222"
	// derivedID is fixed for ever: nodes are registered under it.
	derivedID = "a1389be0-0fe0-5ce7-943d-0e005f7dcf83"
)

func TestSystemID(t *testing.T) {
	for name, c := range map[string]struct{ stored, recorded, want string }{
		"new node":              {"", "", derivedID},
		"ConfigMap first":       {"ENCAP_TYPE=geneve\nSYSTEM_ID=" + storedID + "\n", recordedID, storedID},
		"status second":         {"", recordedID, recordedID},
		"edited on Windows":     {"\ufeff\tSYSTEM_ID=" + storedID + "\r\n\r\n", "", storedID},
		"a command is no ID":    {"SYSTEM_ID=$(id)\n", recordedID, recordedID},
		"only the plain form":   {"SYSTEM_ID={" + storedID + "}\n", "", derivedID},
		"status is checked too": {"", "node-a", derivedID},
	} {
		chassis := &v1alpha1.OVNChassis{}
		chassis.Status.Nodes = []v1alpha1.OVNChassisNodeStatus{{Name: "node-a", SystemID: c.recorded}}
		if got := Render(chassis, []string{"node-a"}, map[string]string{"node-a": c.stored})[0].SystemID; got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestSameNameOnAnotherClusterIsAnotherChassis(t *testing.T) {
	chassis := &v1alpha1.OVNChassis{Spec: v1alpha1.OVNChassisSpec{TargetClusterRef: &api.TargetClusterRef{Name: "target"}}}
	if got := Render(chassis, []string{"node-a"}, nil)[0].SystemID; got == derivedID {
		t.Errorf("both nodes are %s", got)
	}
}

func TestLeavingEntryIsRenderedFromTheSpec(t *testing.T) {
	chassis := &v1alpha1.OVNChassis{Spec: v1alpha1.OVNChassisSpec{
		EncapType:      "vxlan",
		BridgeMappings: []v1alpha1.OVNBridgeMapping{{PhysicalNetwork: "b", Bridge: "br-b"}, {PhysicalNetwork: "a", Bridge: "br-a"}},
	}}
	entries := Render(chassis, nil, map[string]string{"gone": "SYSTEM_ID=" + storedID + "\nBRIDGE_MAPPINGS=$(id)\n", "junk": "text"})
	want := "SYSTEM_ID=" + storedID + "\nBRIDGE_MAPPINGS=b:br-b,a:br-a\nENCAP_TYPE=vxlan\nLEAVING=true\n"
	if len(entries) != 1 || entries[0].Text() != want {
		t.Errorf("got %+v, want one entry %q", entries, want)
	}
}

func TestNoSelectionChangesAnIdentity(t *testing.T) {
	selection := rapid.SliceOfDistinct(rapid.SampledFrom([]string{"a", "b", "c", "d"}), rapid.ID)
	rapid.Check(t, func(t *rapid.T) {
		stored := map[string]string{"a": "SYSTEM_ID=" + storedID}
		want := map[string]string{"a": storedID}
		for _, selected := range rapid.SliceOfN(selection, 1, 8).Draw(t, "selections") {
			got := map[string]string{}
			for _, entry := range Render(&v1alpha1.OVNChassis{}, selected, maps.Clone(stored)) {
				if entry.Leaving == slices.Contains(selected, entry.Node) {
					t.Fatalf("with %v selected: %+v", selected, entry)
				}
				stored[entry.Node], got[entry.Node] = entry.Text(), entry.SystemID
			}
			for _, node := range selected {
				if want[node] == "" {
					want[node] = deriveSystemID("", node)
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}
