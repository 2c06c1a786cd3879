package dashboards

import (
	"fmt"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

func routersBoard() board {
	configs := is("kind", vrouterv1.KindConfig)
	drifted := fmt.Sprintf("max by (namespace) (%s{%s})", metrics.DriftedRouters, inNamespaces)
	return board{name: "routers", title: "Router fleet", panels: append(vrouter.stateCounts(configs),
		count("Drifted", "Routers that someone has changed since the last apply.", "yellow", "sum("+drifted+")"),
		count("Reverted", "Changes that a router undid in the time range.", "red",
			fmt.Sprintf("sum(increase(%s{%s%s}[$__range]))", metrics.Attempts, inNamespaces, is("result", vrouterv1.ReasonReverted))),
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
		graph("Applies and dry runs", "Those that have ended, by their result.", "ops", "{{result}}", rate("result", metrics.Attempts)),
		graph("Calls of the Proxmox API", "Each endpoint that is tried counts.", "ops", "{{namespace}}/{{proxmoxcluster}} {{result}}",
			rate("namespace, proxmoxcluster, result", metrics.ProxmoxRequests)),
	)}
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
			expr:    fmt.Sprintf("sum by (namespace) (increase(%s{result=%q}[30m])) > 0", metrics.Attempts, vrouterv1.ReasonReverted),
			summary: "A router in {{ $labels.namespace }} undid a change in the last 30 minutes.",
		},
		{
			name: "VRouterDrifted", pending: "15m", severity: warning, runbook: "a-router-has-drifted",
			expr:    fmt.Sprintf("max by (namespace) (%s) > 0", metrics.DriftedRouters),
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
