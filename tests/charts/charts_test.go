// Package charts tests what the charts render for the values that the lab does not use.
package charts

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

const charts = "../../charts"

func tool(t *testing.T, tool toolbox.Tool) string {
	t.Helper()
	box, err := toolbox.Open(os.Stderr)
	must(t, err)
	path, err := box.Path(t.Context(), tool)
	must(t, err)
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestValues(t *testing.T) {
	helm := tool(t, toolbox.Helm)
	for name, c := range map[string]struct {
		chart, values string
		has, lacks    []string
		refusal       string
	}{
		"no image": {chart: "ovn-operator", values: "replicas=1", refusal: "image.repository must name"},
		"defaults": {
			chart: "ovn-operator", values: "image.repository=example.com/ovn-operator",
			has: []string{`"example.com/ovn-operator:0.1.0"`, "helm.sh/resource-policy: keep", "caBundle:", "replicas: 2", "kind: PodDisruptionBudget", `namespace: "c5c3-clusters"`,
				"--default-uploader-image=example.com/ovn-operator:0.1.0"},
			lacks: []string{"--default-ovn-image=", "webhook-service", "monitoring.coreos.com", "kind: NetworkPolicy", "kind: Issuer", "--watch-"},
		},
		"webhooks and target clusters off": {
			chart: "vrouter-operator", values: "image.repository=r,image.tag=v7,webhooks.enabled=false,clustersNamespace=,extraArgs={--zap-log-level=debug}",
			has:   []string{`"r:v7"`, "--enable-webhooks=false", `"--clusters-namespace="`, "--zap-log-level=debug"},
			lacks: []string{"ValidatingWebhookConfiguration", "vrouter-operator-clusters"},
		},
		"a typo":                   {chart: "ovn-operator", values: "image.repository=r,replica=3", refusal: "replica"},
		"a namespace that is none": {chart: "ovn-operator", values: "image.repository=r,watchNamespaces={A b}", refusal: "watchNamespaces"},
		"one replica, pinned and placed": {
			chart: "vrouter-operator", values: "image.repository=r,replicas=1,nodeSelector.pool=infra,podLabels.team=net,image.digest=sha256:" + strings.Repeat("a", 64),
			has:   []string{`"r:0.1.0@sha256:aaaa`, `nodeSelector: {"pool":"infra"}`, "team: net"},
			lacks: []string{"kind: PodDisruptionBudget"},
		},
		"listed namespaces": {
			chart: "ovn-operator", values: "image.repository=r,watchNamespaces={a,b}",
			has:   []string{"--watch-namespaces=a,b", "namespaceSelector:", "kind: RoleBinding\nmetadata:\n  name: ovn-operator\n  namespace: \"b\""},
			lacks: []string{"kind: ClusterRoleBinding\nmetadata:\n  name: ovn-operator\n"},
		},
		"shards": {
			chart: "vrouter-operator", values: "image.repository=r,shards={east,west},alerts.enabled=true",
			has: []string{"kind: Deployment\nmetadata:\n  name: vrouter-operator\n", "kind: Deployment\nmetadata:\n  name: vrouter-operator-west\n",
				"selector=switchyard.io/shard notin (east,west)\n", "selector=switchyard.io/shard=east\n", "--leader-election-id=vrouter-operator-east.switchyard.io",
				"[vrouter-operator.switchyard.io, vrouter-operator-east.switchyard.io, vrouter-operator-west.switchyard.io]",
				`name="vrouter-operator-west.switchyard.io"`},
		},
		"a shard that is no name": {chart: "ovn-operator", values: "image.repository=r,shards={East}", refusal: "shards"},
		"an issuer of one's own": {
			chart: "ovn-operator", values: "image.repository=r,certManager.enabled=true,certManager.issuerRef.kind=ClusterIssuer,certManager.issuerRef.name=corp",
			has:   []string{"inject-ca-from: default/ovn-operator", `issuerRef: {"kind":"ClusterIssuer","name":"corp"}`},
			lacks: []string{"caBundle:", "selfSigned", "tls.key:"},
		},
		"monitoring": {
			chart: "ovn-operator",
			values: "image.repository=r,serviceMonitor.enabled=true,dashboards.enabled=true,networkPolicy.enabled=true," +
				"alerts.enabled=true,alerts.disabled={OVNBackupStale},alerts.runbooksURL=https://wiki.example/runbooks,alerts.labels.release=main",
			has: []string{"honorLabels: true", "ovn-operator-backups.json:", "kind: NetworkPolicy", "release: main",
				"https://wiki.example/runbooks#a-backup-failed", "$labels.sub_reconciler"},
			lacks: []string{"OVNBackupStale"},
		},
		"daemons are scraped where they may run": {
			chart: "vrouter-operator", values: "image.repository=r,serviceMonitor.enabled=true,watchNamespaces={a,b}",
			has:   []string{"app.kubernetes.io/name: vrouterdaemon", `matchNames: ["a","b"]`},
			lacks: []string{"any: true"},
		},
		"a tag that is a number":    {chart: "ovn-operator", values: "image.repository=r,image.tag=20260101", refusal: "tag"},
		"an alert that is none":     {chart: "ovn-operator", values: "image.repository=r,alerts.enabled=true,alerts.disabled={Stale}", refusal: "no alert Stale"},
		"access without namespaces": {chart: "target-cluster-access", values: "operators.ovn=true", refusal: "at least one namespace"},
		"access for nobody": {
			chart: "target-cluster-access", values: "namespaces={a},operators.ovn=false,operators.vrouter=false", refusal: "at least one operator",
		},
		"access for a typo": {chart: "target-cluster-access", values: "namespaces={a},operators.ovs=true", refusal: "ovs"},
		"access for routers alone": {
			chart: "target-cluster-access", values: "namespaces={a,b},operators.ovn=false",
			has:   []string{`namespace: "a"`, `namespace: "b"`, "virtualmachineinstances"},
			lacks: []string{"ClusterRole", "statefulsets", "configmaps"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			rendered, err := toolbox.Output(exec.CommandContext(t.Context(), helm,
				"template", "release", filepath.Join(charts, c.chart), "--kube-version=1.34.0", "--set", c.values))
			if (err != nil) != (c.refusal != "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
				t.Fatalf("want the refusal %q, got %v", c.refusal, err)
			}
			for _, text := range c.has {
				if !strings.Contains(rendered, text) {
					t.Errorf("%s is missing", text)
				}
			}
			for _, text := range c.lacks {
				if strings.Contains(rendered, text) {
					t.Errorf("%s is there", text)
				}
			}
		})
	}
}
