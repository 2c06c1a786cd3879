// Package nodes decides which nodes an OVNChassis holds, what each is told, and which maintenance is due. It reads no
// cluster.
package nodes

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

const (
	systemIDKey = "SYSTEM_ID"
	gatewayKey  = "GATEWAY"
)

// Value is one of the things that a node is told.
type Value struct{ Key, Text string }

// Shared is the values that are stored once for all nodes.
type Shared struct {
	Remote          string
	ProbeIntervalMs int32
	EncapNetwork    string
	// VersionPinned has ovn-controller stand still while northd is of another version.
	VersionPinned bool
}

// SharedValues is what all nodes of a chassis are told, given the Southbound remote that they dial.
func SharedValues(spec *v1alpha1.OVNChassisSpec, remote string) Shared {
	return Shared{Remote: remote, ProbeIntervalMs: ptr.Deref(spec.RemoteProbeIntervalMs, 0), EncapNetwork: spec.EncapNetwork}
}

func (s Shared) values() []Value {
	values := []Value{
		{"OVN_REMOTE", s.Remote}, {"REMOTE_PROBE_INTERVAL_MS", strconv.Itoa(int(s.ProbeIntervalMs))}, {"ENCAP_NETWORK", s.EncapNetwork},
	}
	if s.VersionPinned {
		values = append(values, Value{"VERSION_PINNED", "true"})
	}
	return values
}

// Text is the shared values as a node reads them.
func (s Shared) Text() string { return lines(s.values()) }

// Entry is one node's values.
type Entry struct {
	Node           string
	SystemID       string
	Gateway        bool
	BridgeMappings string
	EncapType      string
	// Leaving marks a node that is no longer selected but may still be registered.
	Leaving bool
	Shared  Shared
}

func (e Entry) ownValues() []Value {
	return []Value{
		{systemIDKey, e.SystemID}, {gatewayKey, strconv.FormatBool(e.Gateway)}, {"BRIDGE_MAPPINGS", e.BridgeMappings}, {"ENCAP_TYPE", e.EncapType},
	}
}

// Values is all that the node applies, the shared values included.
func (e Entry) Values() []Value { return append(e.ownValues(), e.Shared.values()...) }

// Hash stands for Values.
func (e Entry) Hash() string { return ShortHash(lines(e.Values())) }

// Text is the node's own values as it reads them.
func (e Entry) Text() string {
	if e.Leaving {
		return lines(e.ownValues()) + "LEAVING=true\n"
	}
	return lines(e.ownValues())
}

// ShortHash is the first four bytes of a text's SHA-256, in hex.
func ShortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:4])
}

func bridgeMappings(mappings []v1alpha1.OVNBridgeMapping) string {
	pairs := make([]string, len(mappings))
	for i, mapping := range mappings {
		pairs[i] = mapping.PhysicalNetwork + ":" + mapping.Bridge
	}
	return strings.Join(pairs, ",")
}

func lines(values []Value) string {
	var text strings.Builder
	for _, value := range values {
		text.WriteString(value.Key + "=" + value.Text + "\n")
	}
	return text.String()
}

func valueIn(text, key string) string {
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		if value, found := strings.CutPrefix(strings.TrimSpace(line), key+"="); found {
			return value
		}
	}
	return ""
}
