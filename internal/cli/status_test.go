package cli_test

import (
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/switchyard-operators/switchyard/internal/cli"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/internal/common/version"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func (f fleet) testStatus(t *testing.T) {
	testenv.Golden(t, "status.txt", []byte(f.ok(t, "status -A")))
	testenv.Golden(t, "status.json", []byte(f.ok(t, "status -A -o json")))
	testenv.Golden(t, "status-empty.yaml", []byte(f.ok(t, "status -o yaml")))
	testenv.Golden(t, "status-expanded.txt", []byte(f.ok(t, "status -n network --expand")))
	if got := f.ok(t, "status -n network"); !strings.Contains(readFile(t, "../../docs/plugin.md"), got) {
		t.Errorf("the manual should show:\n%s", got)
	}

	reader := f.as(t, "reader", "network", rbacv1.PolicyRule{
		APIGroups: []string{v1.GroupVersion.Group}, Resources: []string{"vroutertargets", "vrouterconfigs"}, Verbs: []string{"list"},
	})
	testenv.Golden(t, "status-limited.txt", []byte(reader.ok(t, "status -n network")))
	wantFailure(t, reader.run("status -A"), "you may list none of the operators' kinds in all namespaces")
	wantFailure(t, f.run("status -n other --as reader"), "you may list none")
	wantFailure(t, f.run("status -o wide"), "must be json or yaml")
}

func (f fleet) testStatusOfChanges(t *testing.T) {
	f.create(t, readFile(t, "testdata/changes.yaml"))
	testenv.Golden(t, "status-changes.txt", []byte(f.ok(t, "status -n changes")))
}

func (f fleet) testStatusOfRestores(t *testing.T) {
	f.create(t, readFile(t, "testdata/restores.yaml"))
	testenv.Golden(t, "status-restores.txt", []byte(f.ok(t, "status -n restores")))
	if got := f.ok(t, "status -n restores -o yaml"); !strings.Contains(got, "step: Join") || !strings.Contains(got, "serverID: 3bcd") {
		t.Errorf("the members are missing from:\n%s", got)
	}
	f.ok(t, "reconcile -n restores ovnrestore/refused")
}

func (f fleet) testCompletion(t *testing.T) {
	for line, want := range map[string]string{
		"su":                                   "suspend :4",
		"suspend vrouter":                      "vrouterdaemon/ vrouterbinding/ vrouterconfig/ :6",
		"reconcile pxc":                        "pxc/ :6",
		"reconcile -n network vrt/edge-1 vrt/": "vrt/edge-2 vrt/edge-3 :4",
		"resume -n other vrc w":                "waiting :4",
		"rollout status -n network ":           "edge :4",
		"import -n network edge-":              "edge-1 edge-2 edge-3 :4",
		"diff -o ":                             "json yaml :4",
		"backup -n other ":                     "lost :4",
		"nbctl -n other ":                      "lost :4",
		"status -n netw":                       "network :4",
		"status -o ":                           "json yaml :4",
		"status --context ":                    "envtest :4",
		"sbctl --context absent ":              ":4",
	} {
		commandLine := append([]string{"/bin/kubectl_complete-switchyard", "--kubeconfig", f.kubeconfig}, strings.Split(line, " ")...)
		var words []string
		for offer := range strings.Lines(run("", cli.Arguments(commandLine)...).out) {
			words = append(words, strings.Fields(offer)[0])
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("%q is completed with %q, want %q", line, got, want)
		}
	}
}

func TestVerbsWithoutACluster(t *testing.T) {
	for line, want := range map[string]string{
		"version":         "kubectl-switchyard " + version.Version + "\n",
		"--version":       "kubectl-switchyard " + version.Version + "\n",
		"version -o yaml": "version: " + version.Version + "\n",
		"completion bash": "__start_kubectl-switchyard",
	} {
		if got := run("", strings.Fields(line)...); got.exit != 0 || !strings.Contains(got.out, want) {
			t.Errorf("%s: %+v", line, got)
		}
	}
	for line, words := range map[string]string{
		"rollout stats edge":           `unknown command "stats"`,
		"rollout status":               "name one VRouterBinding",
		"rollout status vrb a b":       "name one VRouterBinding",
		"rollout status vrc/a":         `"vrc" is not a kind that this command takes: vrouterbinding (vrb)`,
		"backup":                       "name one OVNCentral",
		"backup a --list --wait=false": "[list wait] were all set",
		"import":                       "name one VRouterTarget",
		"import a --name A":            `"A" cannot name a VRouterConfig`,
		"suspend":                      "name a resource",
		"suspend vrt/a":                `"vrt" is not a kind that this command takes: ovncentral, ovnchassis, ovnrestore, vrouterdaemon (vrd)`,
		"suspend /a":                   `"" is not a kind`,
		"resume vrb vrc/a":             "either as KIND/NAME",
		"reconcile vrb.apps/a":         "is not a kind",
		"nbctl ovn show":               "then --",
		"sbctl -- show":                "name one OVNCentral",
		"cluster register east":        "--target-context or --target-kubeconfig",
		"cluster register East":        "cannot name a Secret",
		"cluster register east --from-kubeconfig - --target-context a": "takes the place of",
		"cluster register east --from-kubeconfig - --operators ovs":    "takes ovn and vrouter",
		"cluster register east --from-kubeconfig - --namespaces=":      "names no namespace",
	} {
		wantFailure(t, run("", append([]string{"--kubeconfig", "absent"}, strings.Fields(line)...)...), words)
	}
}
