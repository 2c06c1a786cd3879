// Package nodes decides what each node of an OVNChassis is told. It reads no cluster.
package nodes

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

const systemIDKey = "SYSTEM_ID"

// systemIDSpace is the name space of derived system-ids. Changing it would give every node a second identity.
var systemIDSpace = uuid.MustParse("7c1d5a0e-3f64-4b0b-9a52-d6e8c41f2b97")

// Entry is one node's values.
type Entry struct {
	Node           string
	SystemID       string
	BridgeMappings string
	EncapType      string
	// Leaving marks a node that is no longer selected but may still be registered.
	Leaving bool
}

// Render returns an entry for each node that is selected or was before, in name order. stored is the data of the
// nodes ConfigMap. Only the system-id is taken over from it or from status; the rest comes from the spec.
func Render(chassis *v1alpha1.OVNChassis, selected []string, stored map[string]string) []Entry {
	ids := map[string]string{}
	for _, node := range chassis.Status.Nodes {
		if isUUID(node.SystemID) {
			ids[node.Name] = node.SystemID
		}
	}
	for node, text := range stored {
		if id := systemIDIn(text); isUUID(id) {
			ids[node] = id
		}
	}
	staying := map[string]bool{}
	for _, node := range selected {
		staying[node] = true
		if ids[node] == "" {
			ids[node] = deriveSystemID(chassis.TargetCluster(), node)
		}
	}

	mappings := BridgeMappings(chassis.Spec.BridgeMappings)
	var entries []Entry
	for _, node := range slices.Sorted(maps.Keys(ids)) {
		entries = append(entries, Entry{
			Node: node, SystemID: ids[node], BridgeMappings: mappings, EncapType: chassis.Spec.EncapType, Leaving: !staying[node],
		})
	}
	return entries
}

// deriveSystemID depends on the node alone, so any OVNChassis gives it the same one. A second identity on the same
// tunnel address could not register while the first one's row exists.
func deriveSystemID(cluster, node string) string {
	return uuid.NewSHA1(systemIDSpace, []byte(cluster+"/"+node)).String()
}

// Text is the entry as the node reads it.
func (e Entry) Text() string {
	text := fmt.Sprintf("%s=%s\nBRIDGE_MAPPINGS=%s\nENCAP_TYPE=%s\n", systemIDKey, e.SystemID, e.BridgeMappings, e.EncapType)
	if e.Leaving {
		text += "LEAVING=true\n"
	}
	return text
}

// BridgeMappings is the value of ovn-bridge-mappings.
func BridgeMappings(mappings []v1alpha1.OVNBridgeMapping) string {
	pairs := make([]string, len(mappings))
	for i, mapping := range mappings {
		pairs[i] = mapping.PhysicalNetwork + ":" + mapping.Bridge
	}
	return strings.Join(pairs, ",")
}

func systemIDIn(text string) string {
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		if id, found := strings.CutPrefix(strings.TrimSpace(line), systemIDKey+"="); found {
			return id
		}
	}
	return ""
}

// isUUID accepts the plain form only; the parser also takes braces and prefixes.
func isUUID(text string) bool {
	id, err := uuid.Parse(text)
	return err == nil && strings.EqualFold(id.String(), text)
}
