package reference

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	_ "github.com/switchyard-operators/switchyard/operators/ovn/metrics" // registers them
	vroutermetrics "github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

// description reads a prometheus.Desc, which has no accessors.
var description = regexp.MustCompile(`fqName: "(\w+)", help: "(.*?)", .*constLabels: \{(\w*).*?\}, variableLabels: \{(.*)\}\}`)

// Metrics lists Switchyard's own metrics.
func Metrics() (string, error) {
	const either = "OPERATOR"
	registered, _ := ctrlmetrics.Registry.(prometheus.Collector)
	zero := func() float64 { return 0 }
	daemon := vroutermetrics.NewDaemon(zero)

	p := newPage("Metrics", "[Monitoring](../monitoring.md) says how to scrape them. Each program also has those of the Go runtime, and\n"+
		"the operators those of controller-runtime. `"+either+"` stands for `ovn_operator` and `vrouter_operator`.")
	for _, program := range []struct {
		title, prefix string
		collectors    []prometheus.Collector
	}{
		{"Both operators", either, append(reconcile.NewMetrics(either).Collectors(), new(target.Clusters).Collector(either))},
		{"ovn-operator", "ovn_operator", []prometheus.Collector{registered}},
		{"vrouter-operator", "vrouter_operator", []prometheus.Collector{vroutermetrics.NewProxmoxRequests(), vroutermetrics.NewDriftedRouters(), vroutermetrics.NewAttempts()}},
		{"vrouter-daemon", "vrouter_daemon", append(daemon.Collectors(), vroutermetrics.NewRedisUp(zero), vroutermetrics.NewCertificateExpiry("", zero))},
	} {
		p.section(program.title)
		p.table("Metric", "Labels", "Meaning")
		for _, text := range describe(program.collectors) {
			parts := description.FindStringSubmatch(text)
			if parts == nil {
				return "", fmt.Errorf("cannot read %s", text)
			}
			if strings.HasPrefix(parts[1], program.prefix) {
				labels := strings.FieldsFunc(parts[3]+","+parts[4], func(r rune) bool { return r == ',' })
				p.row(code(parts[1]), code(labels...), parts[2])
			}
		}
	}
	return p.String(), nil
}

func describe(collectors []prometheus.Collector) []string {
	descs := make(chan *prometheus.Desc)
	go func() {
		defer close(descs)
		for _, collector := range collectors {
			collector.Describe(descs)
		}
	}()
	var texts []string
	for desc := range descs {
		texts = append(texts, desc.String())
	}
	slices.Sort(texts)
	return texts
}
