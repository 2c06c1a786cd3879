package nodes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// Record is what status keeps of a node.
type Record = v1alpha1.OVNChassisNodeStatus

// Census is what was observed of a chassis's nodes.
type Census struct {
	Chassis *v1alpha1.OVNChassis
	Shared  Shared
	// Selected holds the labels of each node that the selector picks.
	Selected map[string]labels.Set
	// Stored is the data of the nodes ConfigMap.
	Stored map[string]string
	// Others are all other OVNChassis, on any cluster.
	Others []v1alpha1.OVNChassis
	// Rows holds the names of the Chassis rows of each host that the Southbound database was asked about.
	Rows map[string][]string
}

// Member is a node that a chassis holds.
type Member struct {
	Record Record
	Entry  Entry
}

// Roster says what becomes of each node. Every list is in the order of node names.
type Roster struct {
	Members []Member
	// Admitted are the members that the chassis did not hold before.
	Admitted []Record
	// Unidentified nodes are free to take, once the Southbound database has been asked about them.
	Unidentified []string
	// Awaited says which nodes another chassis is letting go of, and Conflicts which ones need a person.
	Awaited, Conflicts []string
	// Excess, unless empty, says why no further node is taken.
	Excess string
}

// Records is the members as status lists them.
func (r Roster) Records() []Record {
	var records []Record
	for _, member := range r.Members {
		records = append(records, member.Record)
	}
	return records
}

// claim is another chassis's record of a node.
type claim struct {
	by *v1alpha1.OVNChassis
	Record
}

// Assign draws up the roster. A node is held by one chassis at a time, from its admission until its Chassis row is
// deleted or handed over.
func Assign(c Census) Roster {
	own, recovered := c.ownRecords()
	held, released, elsewhere := c.claims()
	names := slices.AppendSeq(slices.Collect(maps.Keys(own)), maps.Keys(c.Selected))
	slices.Sort(names)
	names = slices.Compact(names)

	roster := Roster{Excess: c.excess(names)}
	for _, name := range names {
		record, known := own[name]
		rival, contested := held[name]
		_, selected := c.Selected[name]
		rows, asked := c.Rows[name]
		if contested && (record.Released || recovered[name] || isOlder(rival.by, c.Chassis)) {
			known = false
		}
		switch {
		case known && (!selected || !record.Released):
			roster.Members = append(roster.Members, c.member(record))
		case !selected:
		case contested && rival.Leaving:
			roster.Awaited = append(roster.Awaited, fmt.Sprintf("node %s is still leaving OVNChassis %s/%s", name, rival.by.Namespace, rival.by.Name))
		case contested:
			roster.Conflicts = append(roster.Conflicts, fmt.Sprintf(
				"node %s belongs to OVNChassis %s/%s; change either nodeSelector, or the node's labels", name, rival.by.Namespace, rival.by.Name))
		case roster.Excess != "" && !known:
		case !asked:
			roster.Unidentified = append(roster.Unidentified, name)
			if known {
				roster.Members = append(roster.Members, Member{Record: record, Entry: c.entry(record, false)})
			}
		default:
			before := cmp.Or(released[name], record)
			record = Record{Name: name, SystemID: before.SystemID, Gateway: before.Gateway, GatewayEvacuated: before.GatewayEvacuated}
			if record.SystemID == "" {
				// A node of the same name on another cluster has the same host name.
				rows = slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return elsewhere[row] })
				var err error
				if record.SystemID, err = identify(c.Chassis.TargetCluster(), name, rows); err != nil {
					roster.Conflicts = append(roster.Conflicts, err.Error())
					continue
				}
			}
			roster.Members, roster.Admitted = append(roster.Members, c.member(record)), append(roster.Admitted, record)
		}
	}
	return roster
}

// ownRecords takes each system-id from the ConfigMap first. It also says which nodes status had lost.
func (c Census) ownRecords() (records map[string]Record, recovered map[string]bool) {
	records, recovered = map[string]Record{}, map[string]bool{}
	for _, record := range c.Chassis.Status.Nodes {
		if isUUID(record.SystemID) {
			records[record.Name] = record
		}
	}
	for name, text := range c.Stored {
		id := valueIn(text, systemIDKey)
		if !isUUID(id) {
			continue
		}
		record, known := records[name]
		if !known {
			record, recovered[name] = Record{Name: name, Gateway: valueIn(text, gatewayKey) == "true", ConfigPending: true}, true
		}
		record.SystemID = id
		records[name] = record
	}
	return records, recovered
}

// claims sorts the others' records: by node those held and those released to this chassis, and by system-id those of
// other clusters.
func (c Census) claims() (held map[string]claim, released map[string]Record, elsewhere map[string]bool) {
	held, released, elsewhere = map[string]claim{}, map[string]Record{}, map[string]bool{}
	for i := range c.Others {
		other := &c.Others[i]
		for _, record := range other.Status.Nodes {
			switch {
			case other.TargetCluster() != c.Chassis.TargetCluster():
				elsewhere[record.SystemID] = true
			case record.Released && shareCentral(other, c.Chassis) && isUUID(record.SystemID):
				released[record.Name] = record
			case held[record.Name].by == nil || isOlder(other, held[record.Name].by):
				held[record.Name] = claim{by: other, Record: record}
			}
		}
	}
	return held, released, elsewhere
}

func (c Census) member(record Record) Member {
	_, selected := c.Selected[record.Name]
	entry := c.entry(record, selected)
	record.Leaving = entry.Leaving
	if !selected {
		return Member{Record: record, Entry: entry}
	}
	if record.ConfigHash == "" && !record.ConfigPending {
		// A new node's init container applies the values.
		record.ConfigHash = entry.Hash()
	}
	// This stays set when a change is undone, since the node may have applied it in between.
	record.ConfigPending = record.ConfigPending || record.ConfigHash != entry.Hash()
	if entry.Gateway {
		record.Gateway, record.GatewayEvacuated = record.Gateway || !record.ConfigPending, false
	}
	return Member{Record: record, Entry: entry}
}

// entry takes nothing but the system-id from what was stored.
func (c Census) entry(record Record, staying bool) Entry {
	spec := &c.Chassis.Spec
	return Entry{
		Node: record.Name, SystemID: record.SystemID, Leaving: !staying,
		Gateway:        staying && spec.Gateway != nil && selects(spec.Gateway.NodeSelector, c.Selected[record.Name]),
		BridgeMappings: bridgeMappings(spec.BridgeMappings), EncapType: spec.EncapType, Shared: c.Shared,
	}
}

// HasSuccessor reports whether another chassis would take over a node of these labels, Chassis row and all.
func HasSuccessor(chassis *v1alpha1.OVNChassis, others []v1alpha1.OVNChassis, node labels.Set) bool {
	return slices.ContainsFunc(others, func(other v1alpha1.OVNChassis) bool {
		return other.TargetCluster() == chassis.TargetCluster() && shareCentral(&other, chassis) &&
			other.DeletionTimestamp.IsZero() && selects(other.Spec.NodeSelector, node)
	})
}

func selects(selector map[string]string, node labels.Set) bool {
	return len(selector) > 0 && labels.SelectorFromValidatedSet(selector).Matches(node)
}

func shareCentral(a, b *v1alpha1.OVNChassis) bool {
	return a.Namespace == b.Namespace && a.Spec.CentralRef == b.Spec.CentralRef
}

func isOlder(a, b *v1alpha1.OVNChassis) bool {
	return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name)) < 0
}
