package dashboards

import (
	"fmt"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
)

// inNamespaces is the matcher for the dashboards' variable.
const inNamespaces = `namespace=~"$namespace"`

// is makes a matcher to follow another, so it begins with a comma.
func is(label, value string) string { return fmt.Sprintf(",%s=%q", label, value) }

// rate sums a counter's rate in the chosen namespaces by the labels.
func rate(labels, metric string) string {
	return fmt.Sprintf("sum by (%s) (rate(%s{%s}[$__rate_interval]))", labels, metric, inNamespaces)
}

// resources selects the counts of resources. More matchers begin with a comma.
func (o operator) resources(matchers string) string {
	return fmt.Sprintf("%s{%s%s}", o.metric(reconcile.MetricResources), inNamespaces, matchers)
}

// problems lists False conditions by the labels. More matchers begin with a comma.
func (o operator) problems(labels, matchers string) string {
	return fmt.Sprintf("max by (%s) (%s{%s%s})", labels, o.metric(reconcile.MetricFalseCondition), inNamespaces, matchers)
}

// unwell selects False conditions of resources that are not suspended. The matchers begin with a comma.
func (o operator) unwell(labels, matchers string) string {
	return fmt.Sprintf("max by (%s) (%s{state!=%q%s})", labels, o.metric(reconcile.MetricFalseCondition), api.ConditionSuspended, matchers)
}
