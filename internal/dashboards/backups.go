package dashboards

import (
	"fmt"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/metrics"
)

func backupsBoard() board {
	const central = metrics.LabelNamespace + ", " + metrics.LabelCentral
	const legend = "{{" + metrics.LabelNamespace + "}}/{{" + metrics.LabelCentral + "}}"
	runs := func(result string) string {
		return fmt.Sprintf("sum(increase(%s{%s%s}[$__range]))", metrics.BackupTotal, inNamespaces, is(metrics.LabelResult, result))
	}
	stale := fmt.Sprintf("max by (%s) (%s{%s})", central, metrics.BackupStale, inNamespaces)
	age := fmt.Sprintf("time() - max by (%s) (%s{%s})", central, metrics.BackupLastSuccess, inNamespaces)
	return board{name: "backups", title: "Backups", panels: []panel{
		count("Scheduled", "Centrals whose backups are not suspended.", "green", "count("+stale+")"),
		count("Stale", "Centrals that have missed two scheduled backups in a row.", "red", "sum("+stale+" < bool time())"),
		count("Succeeded", "Runs in the time range.", "green", runs(metrics.ResultSucceeded)),
		count("Failed", "Runs in the time range.", "red", runs(metrics.ResultFailed)),
		graph("Age of the last good backup", "What a restore would lose.", "s", legend, age),
		graph("Time of a run", "The mean over the day before.", "s", legend, fmt.Sprintf(
			"sum by (%[1]s) (increase(%[2]s_sum{%[3]s}[1d])) / sum by (%[1]s) (increase(%[2]s_count{%[3]s}[1d]))",
			central, metrics.BackupDuration, inNamespaces)),
		list("Last good backup", "A central that has had none is not listed.", "Age", age).Unit("dtdurations"),
	}}
}

func backupAlerts() []alert {
	return []alert{
		{
			name: "OVNBackupFailed", pending: "5m", severity: warning, runbook: "a-backup-failed",
			expr:    ovn.unwell("namespace, name", is("condition", v1alpha1.ConditionBackupReady)+is("reason", v1alpha1.ReasonBackupJobFailed)),
			summary: "The last backup of OVNCentral " + resource + " failed.",
		},
		{
			name: "OVNBackupStale", pending: "15m", severity: critical, runbook: "backups-are-stale",
			expr:    fmt.Sprintf("max by (%s, %s) (%s) < time()", metrics.LabelNamespace, metrics.LabelCentral, metrics.BackupStale),
			summary: "OVNCentral {{ $labels.namespace }}/{{ $labels.ovncentral }} has missed two scheduled backups in a row.",
		},
		{
			name: "OVNRestoreUnfinished", pending: "10m", severity: warning, runbook: "a-restore-has-not-finished",
			expr:    ovn.unwell("namespace, name", is("kind", "OVNRestore")),
			summary: "OVNRestore " + resource + " has failed, or is held up.",
		},
	}
}
