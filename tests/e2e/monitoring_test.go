//go:build e2e

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	promapi "github.com/prometheus/client_golang/api"
	promv1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/switchyard-operators/switchyard/tests/lab"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

const troubles = "tests/e2e/testdata/troubles.yaml"

func TestPrometheusAnswersEveryPanel(t *testing.T) {
	prometheus := startPrometheus(t)
	awaitData := func(t *testing.T, expr string) {
		t.Helper()
		await(t, "data for "+expr, func(ctx context.Context) error {
			answer, _, _, err := prometheus.Query(ctx, expr, time.Time{})
			if vector, _ := answer.(model.Vector); err != nil || slices.ContainsFunc(vector, func(s *model.Sample) bool { return !math.IsNaN(float64(s.Value)) }) {
				return err
			}
			return fmt.Errorf("the answer is %q", answer)
		})
	}
	kubectl := func(ctx context.Context, cluster site.Cluster, args ...string) {
		must(t, toolbox.Run(fleet.Lab.Kubectl(ctx, cluster, args...)))
	}
	defer kubectl(context.WithoutCancel(t.Context()), site.Management, "delete", "--ignore-not-found", "--filename", troubles)
	defer kubectl(context.WithoutCancel(t.Context()), site.Target, "delete", "--ignore-not-found", "--namespace", site.DemoNamespace, "job/watched")

	scenario(t,
		step{"every replica is scraped, and one of each operator leads", func(t *testing.T) {
			awaitData(t, "sum(up) == 6")
			awaitData(t, "sum(leader_election_master_status) == 2")
		}},
		step{"each panel has data", func(t *testing.T) {
			kubectl(t.Context(), site.Management, "apply", "--filename", troubles)
			kubectl(t.Context(), site.Target, "create", "job", "--namespace", site.DemoNamespace, "--from=cronjob/ovn-backup", "watched")
			for _, expr := range panelQueries(t) {
				awaitData(t, expr)
			}
		}},
		step{"the troubles set off their alerts, and no other", func(t *testing.T) {
			const expected = `alertname=~"OVNTargetClusterUnreachable|VRouterTargetClusterUnreachable|VRouterConfigFailed|VRouterUnreachable"`
			awaitData(t, "count(count by (alertname) (ALERTS{"+expected+"})) == 4")
			// Errors of earlier tests stay in a rate for minutes.
			awaitData(t, "absent(ALERTS{"+strings.Replace(expected, "=~", "!~", 1)+`,alertname!~".*ReconcileErrors"})`)
		}},
	)
}

func panelQueries(t *testing.T) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(fleet.Lab.Checkout, "charts", "*", "generated", "dashboards", "*.json"))
	must(t, err)
	variables := strings.NewReplacer("$namespace", ".*", "$__rate_interval", "5m", "$__range", "6h")
	var queries []string
	for _, file := range files {
		var dashboard struct {
			Panels []struct{ Targets []struct{ Expr string } }
		}
		content, err := os.ReadFile(file)
		must(t, err)
		must(t, json.Unmarshal(content, &dashboard))
		for _, panel := range dashboard.Panels {
			queries = append(queries, variables.Replace(panel.Targets[0].Expr))
		}
	}
	if len(queries) == 0 {
		t.Fatal("there are no panels")
	}
	return queries
}

// daemonJob finds the demo's daemon by the selector of the chart's ServiceMonitor.
func daemonJob(t *testing.T) map[string]any {
	t.Helper()
	rendered, err := toolbox.Output(fleet.Lab.Helm(t.Context(), site.Management, "template", "charts/vrouter-operator", "--kube-version=1.34.0",
		"--set=image.repository=r,serviceMonitor.enabled=true", "--show-only=templates/daemonmonitor.yaml"))
	must(t, err)
	var monitor struct {
		Spec struct {
			Selector  metav1.LabelSelector
			Endpoints []struct{ Port string }
		}
	}
	must(t, yaml.Unmarshal([]byte(rendered), &monitor))
	var services corev1.ServiceList
	must(t, fleet.Target.List(t.Context(), &services, client.InNamespace(site.DemoNamespace), client.MatchingLabels(monitor.Spec.Selector.MatchLabels)))
	if len(services.Items) != 1 {
		t.Fatalf("the ServiceMonitor selects %d Services", len(services.Items))
	}
	service := services.Items[0].Spec
	port := service.Ports[slices.IndexFunc(service.Ports, func(p corev1.ServicePort) bool { return p.Name == monitor.Spec.Endpoints[0].Port })]
	var targets []any
	for _, pod := range pods(t, fleet.Target, site.DemoNamespace, service.Selector) {
		if pod.DeletionTimestamp.IsZero() {
			targets = append(targets, map[string]any{
				"targets": []string{forwardPort(t, site.Target, pod.Namespace, pod.Name, int(port.Port))},
				"labels":  map[string]string{"namespace": pod.Namespace, "pod": pod.Name},
			})
		}
	}
	return map[string]any{"job_name": "vrouter-daemon", "static_configs": targets}
}

// startPrometheus scrapes the operators and the daemon as the charts' ServiceMonitors have it done, and loads the charts' alerts.
func startPrometheus(t *testing.T) promv1.API {
	t.Helper()
	dir := t.TempDir()
	write := func(name string, content []byte) string {
		must(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
		return filepath.Join(dir, name)
	}
	var rules []string
	jobs := []any{daemonJob(t)}
	for _, operator := range lab.Operators {
		var keys corev1.Secret
		must(t, fleet.Management.Get(t.Context(), client.ObjectKey{Namespace: lab.SystemNamespace, Name: operator + "-tls"}, &keys))
		var targets []string
		for _, pod := range pods(t, fleet.Management, lab.SystemNamespace, client.MatchingLabels{"app.kubernetes.io/name": operator}) {
			if pod.DeletionTimestamp.IsZero() {
				targets = append(targets, forwardPort(t, site.Management, lab.SystemNamespace, pod.Name, 8443))
			}
		}
		rules = append(rules, filepath.Join(fleet.Lab.Checkout, "charts", operator, "generated", "alerts.yaml"))
		jobs = append(jobs, map[string]any{
			"job_name": operator, "scheme": "https", "honor_labels": true, "static_configs": []any{map[string]any{"targets": targets}},
			"authorization": map[string]any{"credentials": tokenOf(t, operator+"-scraper", operator+"-metrics-reader")},
			"tls_config":    map[string]any{"ca_file": write(operator, keys.Data["ca.crt"]), "server_name": operator + "." + lab.SystemNamespace + ".svc"},
		})
	}
	config, err := json.Marshal(map[string]any{
		"global": map[string]any{"scrape_interval": "2s", "evaluation_interval": "2s"}, "rule_files": rules, "scrape_configs": jobs,
	})
	must(t, err)

	box, err := toolbox.Open(io.Discard)
	must(t, err)
	program, err := box.Path(t.Context(), toolbox.Prometheus)
	must(t, err)
	free, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	must(t, free.Close())
	server := exec.CommandContext(t.Context(), program, "--config.file", write("config.json", config), "--log.level=warn",
		"--storage.tsdb.path", filepath.Join(dir, "data"), "--web.listen-address", free.Addr().String())
	server.Stderr = os.Stderr
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })

	connection, err := promapi.NewClient(promapi.Config{Address: "http://" + free.Addr().String()})
	must(t, err)
	return promv1.NewAPI(connection)
}
