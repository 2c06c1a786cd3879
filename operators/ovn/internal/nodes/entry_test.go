package nodes

import (
	"testing"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

func TestLeavingEntryIsRenderedFromTheSpec(t *testing.T) {
	chassis := &v1alpha1.OVNChassis{Spec: v1alpha1.OVNChassisSpec{
		EncapType:      "vxlan",
		BridgeMappings: []v1alpha1.OVNBridgeMapping{{PhysicalNetwork: "b", Bridge: "br-b"}, {PhysicalNetwork: "a", Bridge: "br-a"}},
	}}
	stored := map[string]string{"gone": "SYSTEM_ID=" + storedID + "\nGATEWAY=true\nBRIDGE_MAPPINGS=$(id)\n", "junk": "text"}
	members := Assign(Census{Chassis: chassis, Stored: stored}).Members
	want := "SYSTEM_ID=" + storedID + "\nGATEWAY=false\nBRIDGE_MAPPINGS=b:br-b,a:br-a\nENCAP_TYPE=vxlan\nLEAVING=true\n"
	if len(members) != 1 || members[0].Entry.Text() != want || !members[0].Record.Gateway {
		t.Errorf("got %+v, want one gateway with the entry %q", members, want)
	}
}

func TestHashCoversEveryValue(t *testing.T) {
	seen := map[string]Entry{}
	for _, entry := range []Entry{
		{}, {SystemID: "a"}, {Gateway: true}, {BridgeMappings: "a"}, {EncapType: "a"},
		{Shared: Shared{Remote: "a"}}, {Shared: Shared{ProbeIntervalMs: 1}}, {Shared: Shared{EncapNetwork: "a"}}, {Shared: Shared{VersionPinned: true}},
	} {
		if twin, found := seen[entry.Hash()]; found || len(entry.Hash()) != 8 {
			t.Errorf("%+v hashes to %s, as does %+v", entry, entry.Hash(), twin)
		}
		seen[entry.Hash()] = entry
	}
}
