package dashboards

import (
	"fmt"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	ovnmetrics "github.com/switchyard-operators/switchyard/operators/ovn/metrics"
	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	vroutermetrics "github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

// resources selects the counts of resources. More matchers begin with a comma.
func (o operator) resources(matchers string) string {
	return fmt.Sprintf("%s{%s%s}", o.metric(reconcile.MetricResources), inNamespaces, matchers)
}

// problems lists False conditions by the labels. More matchers begin with a comma.
func (o operator) problems(labels, matchers string) string {
	return fmt.Sprintf("max by (%s) (%s{%s%s})", labels, o.metric(reconcile.MetricFalseCondition), inNamespaces, matchers)
}

func is(label, value string) string { return fmt.Sprintf(",%s=%q", label, value) }

// rate sums a counter's rate in the chosen namespaces by the labels.
func rate(labels, metric string) string {
	return fmt.Sprintf("sum by (%s) (rate(%s{%s}[$__rate_interval]))", labels, metric, inNamespaces)
}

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

func backupsBoard() board {
	const central = ovnmetrics.LabelNamespace + ", " + ovnmetrics.LabelCentral
	const legend = "{{" + ovnmetrics.LabelNamespace + "}}/{{" + ovnmetrics.LabelCentral + "}}"
	runs := func(result string) string {
		return fmt.Sprintf("sum(increase(%s{%s%s}[$__range]))", ovnmetrics.BackupTotal, inNamespaces, is(ovnmetrics.LabelResult, result))
	}
	stale := fmt.Sprintf("max by (%s) (%s{%s})", central, ovnmetrics.BackupStale, inNamespaces)
	age := fmt.Sprintf("time() - max by (%s) (%s{%s})", central, ovnmetrics.BackupLastSuccess, inNamespaces)
	return board{name: "backups", title: "Backups", panels: []panel{
		count("Scheduled", "Centrals whose backups are not suspended.", "green", "count("+stale+")"),
		count("Stale", "Centrals that have missed two scheduled backups in a row.", "red", "sum("+stale+" < bool time())"),
		count("Succeeded", "Runs in the time range.", "green", runs(ovnmetrics.ResultSucceeded)),
		count("Failed", "Runs in the time range.", "red", runs(ovnmetrics.ResultFailed)),
		graph("Age of the last good backup", "What a restore would lose.", "s", legend, age),
		graph("Time of a run", "The mean over the day before.", "s", legend, fmt.Sprintf(
			"sum by (%[1]s) (increase(%[2]s_sum{%[3]s}[1d])) / sum by (%[1]s) (increase(%[2]s_count{%[3]s}[1d]))",
			central, ovnmetrics.BackupDuration, inNamespaces)),
		list("Last good backup", "A central that has had none is not listed.", "Age", age).Unit("dtdurations"),
	}}
}

func routersBoard() board {
	configs := is("kind", vrouterv1.KindConfig)
	drifted := fmt.Sprintf("max by (namespace) (%s{%s})", vroutermetrics.DriftedRouters, inNamespaces)
	return board{name: "routers", title: "Router fleet", panels: append(vrouter.stateCounts(configs),
		count("Drifted", "Routers that someone has changed since the last apply.", "yellow", "sum("+drifted+")"),
		count("Reverted", "Changes that a router undid in the time range.", "red",
			fmt.Sprintf("sum(increase(%s{%s%s}[$__range]))", vroutermetrics.Attempts, inNamespaces, is("result", vrouterv1.ReasonReverted))),
		graph("Drifted routers", "A config's status.drift names the paths.", "short", "{{namespace}}", drifted).Height(4),
		stacked(graph("Configs", "Ready means that the router has taken the config.", "short", "{{state}}",
			"sum by (state) ("+vrouter.resources(configs)+")")),
		stacked(graph("Why configs are not applied", "By the reason of their Applied condition.", "short", "{{reason}}",
			"count by (reason) ("+vrouter.problems("namespace, name, reason", configs)+")")),
		list("Configs that need a person", "status.message has the router's own words.", "",
			vrouter.problems("namespace, name, reason", configs+is("state", api.ConditionStalled))),
		list("Bindings that are not ready", "Rollouts that run or have halted, and renders that failed.", "",
			vrouter.problems("namespace, name, state, reason", is("kind", vrouterv1.KindBinding))).Span(half),
		list("Routers that cannot be configured", "Stopped, booting or out of reach.", "",
			vrouter.problems("namespace, name, reason", is("kind", vrouterv1.KindTarget))).Span(half),
		graph("Applies and dry runs", "Those that have ended, by their result.", "ops", "{{result}}", rate("result", vroutermetrics.Attempts)),
		graph("Calls of the Proxmox API", "Each endpoint that is tried counts.", "ops", "{{namespace}}/{{proxmoxcluster}} {{result}}",
			rate("namespace, proxmoxcluster, result", vroutermetrics.ProxmoxRequests)),
	)}
}
