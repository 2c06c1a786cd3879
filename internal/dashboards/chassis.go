package dashboards

import (
	"fmt"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/metrics"
)

func chassisBoard() board {
	nodes := func(matchers string) string {
		return fmt.Sprintf("max by (%s, %s, %s) (%s{%s%s})",
			metrics.LabelNamespace, metrics.LabelChassis, metrics.LabelState, metrics.RolloutNodes, inNamespaces, matchers)
	}
	total := func(state string) string { return "sum(" + nodes(is(metrics.LabelState, state)) + ")" }
	return board{name: "chassis", title: "Chassis rollouts", panels: []panel{
		count("Outdated", "Nodes that have a pod of an earlier spec.", "yellow", total(metrics.StateOutdated)),
		count("Restarting", "Nodes whose pods are being replaced.", "blue", total(metrics.StateRestarting)),
		count("Skipped", "Outdated nodes that are down or tainted.", "red", total(metrics.StateSkipped)),
		count("Stalled", "Rollouts in which a restarted node has not become ready.", "red",
			"count("+ovn.problems("namespace, name", is("reason", v1alpha1.ReasonRolloutStalled))+") or vector(0)"),
		graph("Nodes", "The condition RolloutReady names them.", "short", "{{namespace}}/{{ovnchassis}} {{state}}", nodes("")).Span(full),
	}}
}

func chassisAlerts() []alert {
	return []alert{{
		name: "OVNChassisRolloutStuck", pending: "15m", severity: warning, runbook: "a-chassis-rollout-is-stuck",
		expr: ovn.unwell("namespace, name", is("condition", v1alpha1.ConditionRolloutReady)+
			fmt.Sprintf(`,reason=~"%s|%s"`, v1alpha1.ReasonRolloutWaiting, v1alpha1.ReasonRolloutStalled)),
		summary: "The rollout of OVNChassis " + resource + " does not advance.",
	}}
}
