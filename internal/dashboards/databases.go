package dashboards

import (
	"fmt"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/metrics"
)

const (
	perDatabase = metrics.LabelNamespace + ", " + metrics.LabelCentral + ", " + metrics.LabelDatabase
	perMember   = metrics.LabelNamespace + ", " + metrics.LabelMember
	perUpgrade  = metrics.LabelNamespace + ", " + metrics.LabelCentral + ", " + metrics.LabelPhase

	databaseLegend = "{{namespace}}/{{ovncentral}} {{database}}"
	memberLegend   = "{{namespace}}/{{member}}"

	// behind is the lag from which the operator calls a member Behind.
	behind = " > 100"
)

func databasesBoard() board {
	highest := func(labels, metric string) string {
		return fmt.Sprintf("max by (%s) (%s{%s})", labels, metric, inNamespaces)
	}
	led, lag := highest(perDatabase, metrics.RaftHasLeader), highest(perMember, metrics.RaftLag)
	return board{name: "databases", title: "Databases", panels: []panel{
		count("With a leader", "Databases that take writes.", "green", "sum("+led+")"),
		count("Without a leader", "No member that answers leads them.", "red", "sum(1 - "+led+")"),
		count("Members", "Of all databases.", "green", "count("+highest(perMember, metrics.RaftLeader)+")"),
		count("Members behind", "They lack more than 100 entries.", "yellow", "count("+lag+behind+") or vector(0)"),
		list("Leaders", "As of the operator's last pass.", "", highest(perDatabase+", "+metrics.LabelMember, metrics.RaftLeader)+" == 1"),
		graph("Term", "It rises with each election. A leader also steps down to compact its file.", "short", databaseLegend,
			highest(perDatabase, metrics.RaftTerm)),
		graph("Lag", "Entries of the leader's log that a member lacks or has yet to apply.", "short", memberLegend, lag),
		graph("Size of the file", "It falls at each compaction.", "bytes", memberLegend, highest(perMember, metrics.DatabaseSize)),
		graph("Free disk", "A compaction writes a second copy of the file.", "bytes", memberLegend, highest(perMember, metrics.VolumeFree)),
		graph("Upgrades", "Centrals in each phase of an upgrade.", "short", "{{phase}}",
			fmt.Sprintf("count by (%s) (%s) or vector(0)", metrics.LabelPhase, highest(perUpgrade, metrics.UpgradePhaseStart))),
	}}
}

func databaseAlerts() []alert {
	ofMember := func(metric string) string { return fmt.Sprintf("max by (%s) (%s)", perMember, metric) }
	const member = "{{ $labels.namespace }}/{{ $labels.member }}"
	return []alert{
		{
			name: "OVNDatabaseNotReady", pending: "10m", severity: critical, runbook: "a-database-is-not-ready",
			expr: ovn.unwell("namespace, name, condition",
				fmt.Sprintf(`,condition=~"%s|%s"`, v1alpha1.ConditionNorthboundReady, v1alpha1.ConditionSouthboundReady)),
			summary: "OVNCentral " + resource + " has {{ $labels.condition }}=False.",
		},
		{
			name: "OVNDatabaseNoLeader", pending: "3m", severity: critical, runbook: "a-database-has-no-leader",
			expr:    fmt.Sprintf("max by (%s) (%s) == 0", perDatabase, metrics.RaftHasLeader),
			summary: "Database {{ $labels.database }} of OVNCentral {{ $labels.namespace }}/{{ $labels.ovncentral }} has no leader that answers.",
		},
		{
			name: "OVNMemberBehind", pending: "5m", severity: warning, runbook: "a-member-is-behind",
			expr:    ofMember(metrics.RaftLag) + behind,
			summary: "Member " + member + " is {{ $value }} entries behind its leader.",
		},
		{
			name: "OVNDatabaseDiskFilling", pending: "5m", severity: warning, runbook: "a-database-disk-is-filling",
			expr: fmt.Sprintf("%[1]s < 2 * %[2]s or %[1]s < clamp_max(%[3]s / 10, 2^30)",
				ofMember(metrics.VolumeFree), ofMember(metrics.DatabaseSize), ofMember(metrics.VolumeSize)),
			summary: "The volume of member " + member + " has {{ $value | humanize1024 }}B left.",
		},
		{
			// Nothing is at risk while the chassis go first, and a large fleet takes its time.
			name: "OVNUpgradeStuck", pending: "5m", severity: warning, runbook: "an-upgrade-is-stuck",
			expr: fmt.Sprintf("time() - max by (%[1]s) (%[2]s{%[3]s!=%[4]q}) > 3600 or time() - max by (%[1]s) (%[2]s) > 86400",
				perUpgrade, metrics.UpgradePhaseStart, metrics.LabelPhase, v1alpha1.UpgradeAwaitingChassis),
			summary: "The upgrade of OVNCentral {{ $labels.namespace }}/{{ $labels.ovncentral }} has been in phase {{ $labels.phase }} for {{ $value | humanizeDuration }}.",
		},
	}
}
