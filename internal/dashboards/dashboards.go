// Package dashboards defines the Grafana dashboards and the Prometheus alerts that the operators' charts ship.
package dashboards

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

// operator is one chart's share.
type operator struct {
	// chart is also the operator's name.
	chart string
	// title begins the names of its dashboards and alerts.
	title string
}

var (
	ovn     = operator{chart: "ovn-operator", title: "OVN"}
	vrouter = operator{chart: "vrouter-operator", title: "VRouter"}
)

// metric is the full name of a metric that both operators have.
func (o operator) metric(name string) string {
	return strings.ReplaceAll(o.chart, "-", "_") + "_" + name
}

// Files maps paths below the charts' folder to their content.
func Files() (map[string][]byte, error) {
	files := map[string][]byte{}
	for o, own := range map[operator]struct {
		boards []board
		alerts []alert
	}{
		ovn:     {[]board{databasesBoard(), backupsBoard(), chassisBoard()}, slices.Concat(databaseAlerts(), backupAlerts(), chassisAlerts())},
		vrouter: {[]board{routersBoard(), daemonsBoard()}, append(routerAlerts(), daemonAlerts()...)},
	} {
		generated := path.Join(o.chart, "generated")
		for _, b := range append(own.boards, o.reconcileBoard(), o.clustersBoard()) {
			content, err := b.json(o)
			if err != nil {
				return nil, fmt.Errorf("dashboard %s of %s: %w", b.name, o.chart, err)
			}
			files[path.Join(generated, "dashboards", b.name+".json")] = content
		}
		rules, err := yaml.Marshal(ruleFile{Groups: []ruleGroup{{Name: o.chart, Rules: rulesOf(append(o.commonAlerts(), own.alerts...))}}})
		if err != nil {
			return nil, fmt.Errorf("alerts of %s: %w", o.chart, err)
		}
		files[path.Join(generated, "alerts.yaml")] = rules
	}
	return files, nil
}
