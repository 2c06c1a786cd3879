package dashboards

// runbooks is the page that explains the alerts. The charts put their own address in its place.
const runbooks = "docs/runbooks.md"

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

// ruleFile is both a rule file of Prometheus and the spec of a PrometheusRule.
type ruleFile struct {
	Groups []ruleGroup `json:"groups"`
}

type ruleGroup struct {
	Name  string `json:"name"`
	Rules []rule `json:"rules"`
}

type rule struct {
	Alert       string            `json:"alert"`
	Expr        string            `json:"expr"`
	For         string            `json:"for"`
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
}

func rulesOf(alerts []alert) []rule {
	var rules []rule
	for _, a := range alerts {
		rules = append(rules, rule{
			Alert: a.name, Expr: a.expr, For: a.pending,
			Labels:      map[string]string{"severity": a.severity},
			Annotations: map[string]string{"summary": a.summary, "runbook_url": runbooks + "#" + a.runbook},
		})
	}
	return rules
}
