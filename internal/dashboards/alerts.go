package dashboards

import (
	"fmt"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	ovnv1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	ovnmetrics "github.com/switchyard-operators/switchyard/operators/ovn/metrics"
	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	vroutermetrics "github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

const (
	warning  = "warning"
	critical = "critical"
	// resource names the subject of an alert in its summary.
	resource = "{{ $labels.namespace }}/{{ $labels.name }}"
)

// alert is a rule. Each drops the labels of the operator's pod, so that it goes on when another replica takes the lead.
type alert struct {
	name, expr, pending, severity, summary string
	// runbook is the anchor of a section of docs/runbooks.md.
	runbook string
}

// unwell selects False conditions of resources that are not suspended. The matchers begin with a comma.
func (o operator) unwell(labels, matchers string) string {
	return fmt.Sprintf("max by (%s) (%s{state!=%q%s})", labels, o.metric(reconcile.MetricFalseCondition), api.ConditionSuspended, matchers)
}

func (o operator) commonAlerts() []alert {
	return []alert{
		{
			name: o.title + "OperatorDown", pending: "10m", severity: critical, runbook: "no-operator-leads",
			expr:    fmt.Sprintf(`absent(leader_election_master_status{name="%s.switchyard.io"} == 1)`, o.chart),
			summary: "No replica of " + o.chart + " leads, so nothing is reconciled and its other alerts are silent.",
		},
		{
			name: o.title + "ReconcileErrors", pending: "15m", severity: warning, runbook: "reconcile-errors",
			expr:    fmt.Sprintf("sum by (sub_reconciler) (rate(%s[5m])) > 0", o.metric(reconcile.MetricErrors)),
			summary: "Step {{ $labels.sub_reconciler }} of " + o.chart + " keeps ending in an error.",
		},
		{
			// Whether a cluster is up would not do: one that is not registered has no series, and one may be for the other operator alone.
			name: o.title + "TargetClusterUnreachable", pending: "5m", severity: warning, runbook: "a-target-cluster-is-unreachable",
			expr:    "count by (namespace) (" + o.unwell("kind, namespace, name", is("reason", api.ReasonTargetClusterUnavailable)) + ")",
			summary: o.chart + " cannot use the target cluster of resources in {{ $labels.namespace }}: {{ $value }} of them.",
		},
		{
			name: o.title + "CertificateExpiring", pending: "1h", severity: warning, runbook: "a-certificate-is-expiring",
			expr: fmt.Sprintf("max by (kind, namespace, name, certificate) (%s) - time() and max by (kind, namespace, name, certificate) (%s) < time()",
				o.metric(reconcile.MetricCertificateExpiration), o.metric(reconcile.MetricCertificateRenewal)),
			summary: "Certificate {{ $labels.certificate }} of " + resource + " was not renewed when it was due. Time left: {{ $value | humanizeDuration }}.",
		},
	}
}

func ovnAlerts() []alert {
	return []alert{
		{
			name: "OVNDatabaseNotReady", pending: "10m", severity: critical, runbook: "a-database-is-not-ready",
			expr: ovn.unwell("namespace, name, condition",
				fmt.Sprintf(`,condition=~"%s|%s"`, ovnv1.ConditionNorthboundReady, ovnv1.ConditionSouthboundReady)),
			summary: "OVNCentral " + resource + " has {{ $labels.condition }}=False.",
		},
		{
			name: "OVNBackupFailed", pending: "5m", severity: warning, runbook: "a-backup-failed",
			expr:    ovn.unwell("namespace, name", is("condition", ovnv1.ConditionBackupReady)+is("reason", ovnv1.ReasonBackupJobFailed)),
			summary: "The last backup of OVNCentral " + resource + " failed.",
		},
		{
			name: "OVNBackupStale", pending: "15m", severity: critical, runbook: "backups-are-stale",
			expr:    fmt.Sprintf("max by (%s, %s) (%s) < time()", ovnmetrics.LabelNamespace, ovnmetrics.LabelCentral, ovnmetrics.BackupStale),
			summary: "OVNCentral {{ $labels.namespace }}/{{ $labels.ovncentral }} has missed two scheduled backups in a row.",
		},
		{
			name: "OVNRestoreUnfinished", pending: "10m", severity: warning, runbook: "a-restore-has-not-finished",
			expr:    ovn.unwell("namespace, name", is("kind", "OVNRestore")),
			summary: "OVNRestore " + resource + " has failed, or is held up.",
		},
	}
}

func routerAlerts() []alert {
	return []alert{
		{
			name: "VRouterConfigFailed", pending: "2m", severity: critical, runbook: "a-router-failed",
			expr:    vrouter.unwell("namespace, name, reason", is("kind", vrouterv1.KindConfig)+is("state", api.ConditionStalled)),
			summary: "VRouterConfig " + resource + " needs a person: {{ $labels.reason }}.",
		},
		{
			name: "VRouterRolloutHalted", pending: "2m", severity: warning, runbook: "a-rollout-has-halted",
			expr:    vrouter.unwell("namespace, name", is("kind", vrouterv1.KindBinding)+is("reason", vrouterv1.ReasonRolloutHalted)),
			summary: "The rollout of VRouterBinding " + resource + " has halted.",
		},
		{
			// A count, since the config's reason is gone as soon as the old template is back.
			name: "VRouterChangeReverted", pending: "1m", severity: warning, runbook: "a-change-was-reverted",
			expr:    fmt.Sprintf("sum by (namespace) (increase(%s{result=%q}[30m])) > 0", vroutermetrics.Attempts, vrouterv1.ReasonReverted),
			summary: "A router in {{ $labels.namespace }} undid a change in the last 30 minutes.",
		},
		{
			name: "VRouterDrifted", pending: "15m", severity: warning, runbook: "a-router-has-drifted",
			expr:    fmt.Sprintf("max by (namespace) (%s) > 0", vroutermetrics.DriftedRouters),
			summary: "Routers in {{ $labels.namespace }} differ from what was applied: {{ $value }} of them.",
		},
		{
			name: "VRouterUnreachable", pending: "15m", severity: warning, runbook: "a-router-is-unreachable",
			expr: vrouter.unwell("namespace, name",
				is("kind", vrouterv1.KindTarget)+fmt.Sprintf(",reason!=%q", vrouterv1.ReasonVMNotRunning)),
			summary: "The router of VRouterTarget " + resource + " cannot be configured.",
		},
	}
}
