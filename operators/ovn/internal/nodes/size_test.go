package nodes

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

func TestSizeLimits(t *testing.T) {
	for name, c := range map[string]struct {
		nodes, nameLength, mappings int
		refusal                     string
	}{
		"the most nodes":        {nodes: 5000, nameLength: 80},
		"one more":              {nodes: 5001, nameLength: 8, refusal: "5001 nodes are more than the limit of 5000"},
		"the longest names":     {nodes: 1580, nameLength: 253},
		"too many of those":     {nodes: 1590, nameLength: 253, refusal: "the names of 1590 nodes"},
		"some mappings":         {nodes: 5000, nameLength: 20, mappings: 4},
		"mappings that fill it": {nodes: 5000, nameLength: 20, mappings: 8, refusal: "bridge mappings of 5000 nodes"},
	} {
		nodeName := func(i int) string { return fmt.Sprintf("%0*d", c.nameLength, i) }
		census := Census{
			Chassis:  chassisWith("edge", Record{Name: nodeName(0), SystemID: recordedID}),
			Selected: map[string]labels.Set{}, Rows: map[string][]string{},
		}
		census.Chassis.Spec.EncapType = "geneve"
		for i := range c.mappings {
			census.Chassis.Spec.BridgeMappings = append(census.Chassis.Spec.BridgeMappings,
				v1alpha1.OVNBridgeMapping{PhysicalNetwork: fmt.Sprint("physnet", i), Bridge: fmt.Sprint("br-ex", i)})
		}
		for i := range c.nodes {
			census.Selected[nodeName(i)], census.Rows[nodeName(i)] = nil, nil
		}
		roster, want := Assign(census), c.nodes
		if c.refusal != "" {
			want = 1
		}
		if len(roster.Members) != want || (roster.Excess == "") != (c.refusal == "") || !strings.Contains(roster.Excess, c.refusal) {
			t.Errorf("%s: %d members, and the refusal %q", name, len(roster.Members), roster.Excess)
		}

		data, records := 0, roster.Records()
		for i, member := range roster.Members {
			member.Entry.Leaving = true
			data += len(member.Entry.Node) + len(member.Entry.Text())
			r := &records[i]
			r.Gateway, r.GatewayEvacuated, r.ConfigPending, r.Leaving, r.Released = true, true, true, true, true
		}
		if status, _ := json.Marshal(records); data > 1<<20 || len(status) > 1400<<10 {
			t.Errorf("%s: the ConfigMap may have %d bytes, and status %d", name, data, len(status))
		}
	}
}
