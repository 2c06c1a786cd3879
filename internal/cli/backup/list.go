package backup

import (
	"fmt"
	"strings"

	"github.com/switchyard-operators/switchyard/internal/cli/output"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// listing's JSON is an interface: fields are only ever added, and no list is null.
type listing struct {
	Namespace string              `json:"namespace"`
	Central   string              `json:"central"`
	ListedBy  string              `json:"listedBy,omitempty"`
	Total     int32               `json:"total"`
	Snapshots []v1alpha1.Snapshot `json:"snapshots"`
}

func listingOf(central *v1alpha1.OVNCentral) listing {
	volume := central.Status.Backup.Volume
	return listing{central.Namespace, central.Name, volume.ListedBy, volume.Total, append([]v1alpha1.Snapshot{}, volume.Snapshots...)}
}

func (l listing) String() string {
	if l.ListedBy == "" {
		return fmt.Sprintf("No run has listed the volume yet. Start one: kubectl switchyard backup %s -n %s", l.Central, l.Namespace)
	}
	const row = "%-23s   %10s   %10s\n"
	var out strings.Builder
	fmt.Fprintf(&out, row, "SNAPSHOT", "NORTHBOUND", "SOUTHBOUND")
	for _, snapshot := range l.Snapshots {
		fmt.Fprintf(&out, row, snapshot.Name, size(snapshot.NorthboundBytes), size(snapshot.SouthboundBytes))
	}
	if older := int(l.Total) - len(l.Snapshots); older > 0 {
		fmt.Fprintf(&out, "and %s\n", output.Count(older, "older one"))
	}
	fmt.Fprintf(&out, "\nAs the run %s left the volume.", l.ListedBy)
	return out.String()
}

func size(bytes int64) string {
	switch {
	case bytes == 0:
		return "none"
	case bytes < 1<<20:
		return fmt.Sprintf("%.1f KiB", float64(bytes)/(1<<10))
	default:
		return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
	}
}
