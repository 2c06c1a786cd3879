package dashboards

import (
	"fmt"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/target"
)

// stateCounts is a row with the number of resources in each state.
func (o operator) stateCounts(matchers string) []panel {
	of := func(state, description, colour string) panel {
		return count(state, description, colour, "sum("+o.resources(matchers+is("state", state))+")")
	}
	return []panel{
		of(api.ConditionReady, "All is as the spec says.", "green"),
		of(api.ConditionReconciling, "The operator is at work, or waits for something that should come by itself.", "yellow"),
		of(api.ConditionStalled, "Nothing will move until a person acts.", "red"),
		of(api.ConditionSuspended, "spec.suspend is set.", "blue"),
	}
}

func (o operator) reconcileBoard() board {
	duration := o.metric(reconcile.MetricDuration)
	return board{name: "reconcile", title: "Reconcile health", panels: append(o.stateCounts(""),
		list("False conditions", "kubectl describe has each one's message.", "",
			o.problems("kind, namespace, name, state, condition, reason", "")),
		graph("Resources that are not ready", "By kind and state.", "short", "{{kind}} {{state}}",
			"sum by (kind, state) ("+o.resources(fmt.Sprintf(",state!=%q", api.ConditionReady))+")"),
		graph("Steps run", "In all namespaces.", "ops", "{{sub_reconciler}}",
			fmt.Sprintf("sum by (sub_reconciler) (rate(%s_count[$__rate_interval]))", duration)),
		graph("Steps that ended in an error", "In all namespaces. Waiting is no error.", "ops", "{{sub_reconciler}}",
			fmt.Sprintf("sum by (sub_reconciler) (rate(%s[$__rate_interval]))", o.metric(reconcile.MetricErrors))),
		graph("Time of a step, 99th percentile", "In all namespaces.", "s", "{{sub_reconciler}}",
			fmt.Sprintf("histogram_quantile(0.99, sum by (sub_reconciler, le) (rate(%s_bucket[$__rate_interval])))", duration)),
		list("Certificates", "Those that cert-manager issued for a resource.", "Expires in",
			fmt.Sprintf("min by (kind, namespace, name, certificate) (%s{%s}) - time()",
				o.metric(reconcile.MetricCertificateExpiration), inNamespaces)).Unit("dtdurations"),
	)}
}

func (o operator) clustersBoard() board {
	up := fmt.Sprintf("max by (target_cluster) (%s)", o.metric(target.MetricUp))
	return board{name: "clusters", title: "Target clusters", panels: []panel{
		count("Usable", "Registered clusters that answer and grant the operator's rights.", "green", "sum("+up+")"),
		count("Unusable", "The events of a cluster's Secret say why.", "red", "sum(1 - "+up+")"),
		graph("Usable, by cluster", "1 while the operator can use the cluster.", "bool_yes_no", "{{target_cluster}}", up).Height(4),
		list("Unusable clusters", "The events of a cluster's Secret say why.", "", up+" == 0"),
		list("Resources that wait for a cluster", "Also those that name a cluster which is not registered.", "",
			o.problems("kind, namespace, name", is("reason", api.ReasonTargetClusterUnavailable))),
	}}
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
