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

func TestValues(t *testing.T) {
	box, err := toolbox.Open(os.Stderr)
	if err != nil {
		t.Fatal(err)
	}
	helm, err := box.Path(t.Context(), toolbox.Helm)
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		chart, values string
		has, lacks    []string
		refusal       string
	}{
		"no image": {chart: "ovn-operator", values: "replicas=1", refusal: "image.repository must name"},
		"defaults": {
			chart: "ovn-operator", values: "image.repository=example.com/ovn-operator",
			has: []string{`"example.com/ovn-operator:0.1.0"`, "helm.sh/resource-policy: keep", "caBundle:", `namespace: "c5c3-clusters"`,
				"--default-uploader-image=example.com/ovn-operator:0.1.0"},
			lacks: []string{"--default-ovn-image=", "webhook-service"},
		},
		"webhooks and target clusters off": {
			chart: "vrouter-operator", values: "image.repository=r,image.tag=7,webhooks.enabled=false,clustersNamespace=,extraArgs={--zap-log-level=debug}",
			has:   []string{`"r:7"`, "--enable-webhooks=false", `"--clusters-namespace="`, "--zap-log-level=debug"},
			lacks: []string{"ValidatingWebhookConfiguration", "secretName:", "vrouter-operator-clusters"},
		},
		"access without namespaces": {chart: "target-cluster-access", values: "operators.ovn=true", refusal: "at least one namespace"},
		"access for nobody": {
			chart: "target-cluster-access", values: "namespaces={a},operators.ovn=false,operators.vrouter=false", refusal: "at least one operator",
		},
		"access for a typo": {chart: "target-cluster-access", values: "namespaces={a},operators.ovs=true", refusal: "operators.ovs"},
		"access for routers alone": {
			chart: "target-cluster-access", values: "namespaces={a,b},operators.ovn=false",
			has:   []string{`namespace: "a"`, `namespace: "b"`, "virtualmachineinstances"},
			lacks: []string{"ClusterRole", "statefulsets", "secrets"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			rendered, err := toolbox.Output(exec.CommandContext(t.Context(), helm,
				"template", "release", filepath.Join(box.Checkout, "charts", c.chart), "--kube-version=1.34.0", "--set", c.values))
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
