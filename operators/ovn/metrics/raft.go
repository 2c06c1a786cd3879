package metrics

import (
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/types"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"
)

// Names of the metrics about databases.
const (
	RaftHasLeader = prefix + "raft_has_leader"
	RaftLeader    = prefix + "raft_leader"
	RaftTerm      = prefix + "raft_term"
	RaftLag       = prefix + "raft_lag_entries"
	DatabaseSize  = prefix + "database_size_bytes"
	VolumeSize    = prefix + "database_volume_size_bytes"
	VolumeFree    = prefix + "database_volume_free_bytes"
)

// Labels of those metrics. A database is "nb" or "sb", and a member is its pod's name.
const (
	LabelDatabase = "database"
	LabelMember   = "member"
)

// Reading is one value of one of those metrics. RaftHasLeader has no member.
type Reading struct {
	Metric, Database, Member string
	Value                    int64
}

// readings keeps what each central's last pass saw, so that a scrape never waits for a cluster.
type readings struct {
	descriptions map[string]*prometheus.Desc

	mu   sync.RWMutex
	last map[types.NamespacedName][]Reading
}

var databases = newReadings()

func init() { ctrlmetrics.Registry.MustRegister(databases) }

func newReadings() *readings {
	r := &readings{last: map[types.NamespacedName][]Reading{}, descriptions: map[string]*prometheus.Desc{
		RaftHasLeader: prometheus.NewDesc(RaftHasLeader, "1 if a member that answers leads the database.",
			[]string{LabelCentral, LabelNamespace, LabelDatabase}, nil),
	}}
	for name, help := range map[string]string{
		RaftLeader:   "1 for the member that leads, and 0 for the others.",
		RaftTerm:     "The member's Raft term, which rises with each election.",
		RaftLag:      "Entries of the leader's log that the member lacks or has yet to apply. Absent without a leader.",
		DatabaseSize: "Size of the member's database file.",
		VolumeSize:   "Size of the file system that holds the member's file.",
		VolumeFree:   "Space left on the file system that holds the member's file.",
	} {
		r.descriptions[name] = prometheus.NewDesc(name, help, []string{LabelCentral, LabelNamespace, LabelDatabase, LabelMember}, nil)
	}
	return r
}

// ReportDatabases replaces all of a central's readings.
func ReportDatabases(central types.NamespacedName, seen []Reading) {
	databases.mu.Lock()
	defer databases.mu.Unlock()
	if databases.last[central] = seen; len(seen) == 0 {
		delete(databases.last, central)
	}
}

// Describe implements prometheus.Collector.
func (r *readings) Describe(out chan<- *prometheus.Desc) {
	for _, description := range r.descriptions {
		out <- description
	}
}

// Collect implements prometheus.Collector.
func (r *readings) Collect(out chan<- prometheus.Metric) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	for central, seen := range r.last {
		for _, reading := range seen {
			labels := []string{central.Name, central.Namespace, reading.Database}
			if reading.Member != "" {
				labels = append(labels, reading.Member)
			}
			out <- prometheus.MustNewConstMetric(r.descriptions[reading.Metric], prometheus.GaugeValue, float64(reading.Value), labels...)
		}
	}
}
