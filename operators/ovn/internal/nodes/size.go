package nodes

import "fmt"

// The limits keep the nodes ConfigMap under 1 MiB of data, and it and the OVNChassis under etcd's 1.5 MiB.
const (
	maxNodes      = 5000
	maxEntryBytes = 1_000_000
	maxNameBytes  = 400_000
	// anyID is as long as every system-id.
	anyID = "00000000-0000-0000-0000-000000000000"
)

// excess says why one chassis cannot hold all these nodes, or is "".
func (c Census) excess(names []string) string {
	nameBytes := 0
	for _, name := range names {
		nameBytes += len(name)
	}
	// A leaving node's entry is the longest.
	entryBytes := nameBytes + len(names)*len(c.entry(Record{SystemID: anyID}, false).Text())
	switch {
	case len(names) > maxNodes:
		return fmt.Sprintf("%d nodes are more than the limit of %d", len(names), maxNodes)
	case nameBytes > maxNameBytes:
		return fmt.Sprintf("the names of %d nodes take %d bytes, and the limit is %d", len(names), nameBytes, maxNameBytes)
	case entryBytes > maxEntryBytes:
		return fmt.Sprintf("the names and bridge mappings of %d nodes take %d bytes of the ConfigMap, and the limit is %d", len(names), entryBytes, maxEntryBytes)
	default:
		return ""
	}
}
