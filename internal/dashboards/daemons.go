package dashboards

import (
	"fmt"

	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

// A daemon is scraped on the cluster where it runs, perhaps by settings that are not ours. So these queries ask only
// for the labels that every scrape of a pod has: namespace and pod.

// agentCertificateLeft is the seconds until the first certificate of a connected agent expires.
func agentCertificateLeft(matchers string) string {
	return fmt.Sprintf("min by (namespace) (%s{%s=%q%s}) - time()", metrics.DaemonCertificateExpiry, metrics.LabelRole, identity.RoleAgent, matchers)
}

func daemonsBoard() board {
	agents := fmt.Sprintf("%s{%s}", metrics.DaemonAgents, inNamespaces)
	return board{name: "daemons", title: "Daemons", panels: []panel{
		count("Agents", "Those that are connected.", "green", "sum("+agents+")"),
		count("Replicas", "Those that are scraped.", "green", "count("+agents+")"),
		count("Replicas without Redis", "They serve only their own agents.", "red",
			fmt.Sprintf("sum(1 - %s{%s})", metrics.DaemonRedisUp, inNamespaces)),
		count("Refused", "Peers turned away in the time range.", "yellow",
			fmt.Sprintf("sum(increase(%s{%s}[$__range]))", metrics.DaemonRefusals, inNamespaces)),
		stacked(graph("Agents, by replica", "An agent moves when its replica ends.", "short", "{{namespace}}/{{pod}}",
			"sum by (namespace, pod) ("+agents+")")),
		graph("Peers turned away", "The daemon's log has each one's address and cause.", "ops", "{{"+metrics.LabelRefusal+"}}",
			rate(metrics.LabelRefusal, metrics.DaemonRefusals)),
		graph("Requests", "NotFound means that the agent is not connected.", "ops", "{{"+metrics.LabelMethod+"}} {{"+metrics.LabelCode+"}}",
			rate(metrics.LabelMethod+", "+metrics.LabelCode, metrics.DaemonRequests)),
		graph("Time of a request, 99th percentile", "That of a call to a router includes the router's own time.", "s", "{{"+metrics.LabelMethod+"}}",
			"histogram_quantile(0.99, "+rate(metrics.LabelMethod+", le", metrics.DaemonRequestDuration+"_bucket")+")"),
		list("Agents' certificates", "The first to expire, of the agents that are connected.", "Expires in",
			agentCertificateLeft(","+inNamespaces)+" < +Inf").Unit("dtdurations"),
	}}
}

func daemonAlerts() []alert {
	return []alert{
		{
			name: "VRouterDaemonWithoutRedis", pending: "5m", severity: warning, runbook: "a-daemon-has-lost-redis",
			expr:    fmt.Sprintf("max by (namespace, pod) (%s) == 0", metrics.DaemonRedisUp),
			summary: "Daemon replica {{ $labels.namespace }}/{{ $labels.pod }} has no Redis, so it serves only its own agents.",
		},
		{
			name: "VRouterAgentCertificateExpiring", pending: "1h", severity: warning, runbook: "an-agent-must-be-enrolled-again",
			expr:    agentCertificateLeft("") + " < 30 * 24 * 3600",
			summary: "The certificate of an agent of a daemon in {{ $labels.namespace }} expires in {{ $value | humanizeDuration }}.",
		},
	}
}
