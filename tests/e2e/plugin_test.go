//go:build e2e

package e2e

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// plugin is the folder of the built plugin, which the real kubectl finds on its PATH.
type plugin string

func (p plugin) kubectl(t *testing.T, args ...string) (stdout, stderr string, exit int) {
	t.Helper()
	cmd := fleet.Lab.Kubectl(t.Context(), site.Management, args...)
	var out, errOut bytes.Buffer
	cmd.Env = append(cmd.Env, "PATH="+string(p))
	// The input is a pipe, so the plugin passes it on.
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader("unread"), &out, &errOut
	var failed *exec.ExitError
	if err := cmd.Run(); !errors.As(err, &failed) {
		must(t, err)
	}
	return out.String(), errOut.String(), cmd.ProcessState.ExitCode()
}

// want runs a verb on the demo. The line's words come before the further arguments.
func (p plugin) want(t *testing.T, wantExit int, words, line string, more ...string) {
	t.Helper()
	stdout, stderr, exit := p.kubectl(t, append(strings.Fields("switchyard -n "+site.DemoNamespace+" "+line), more...)...)
	if exit != wantExit || !strings.Contains(stdout, words) {
		t.Fatalf("%s: want exit status %d and %q, got %d and:\n%s%s", line, wantExit, words, exit, stdout, stderr)
	}
}

func TestPlugin(t *testing.T) {
	p := plugin(t.TempDir())
	inCheckout(t, "go", "build", "-trimpath", "-buildvcs=false", "-o", string(p), "-ldflags",
		"-s -w -X github.com/switchyard-operators/switchyard/internal/common/version.Version=1.2.3", "./internal/cli/cmd/kubectl-switchyard")
	must(t, os.Symlink("kubectl-switchyard", filepath.Join(string(p), "kubectl_complete-switchyard")))
	scenario(t,
		step{"it has its version, and kubectl completes names", func(t *testing.T) {
			p.want(t, 0, "kubectl-switchyard 1.2.3", "version")
			if stdout, stderr, _ := p.kubectl(t, "__complete", "switchyard", "suspend", "-n", site.DemoNamespace, "vrb/"); !strings.Contains(stdout, "vrb/routers\n") {
				t.Errorf("kubectl offers %s%s", stdout, stderr)
			}
		}},
		step{"status shows the demo", func(t *testing.T) {
			p.want(t, 0, "target cluster target\n└─ namespace demo\n   ├─ ovncentral/ovn: Ready, northbound 3/3 led by ovn-nb-", "status")
		}},
		step{"a central is suspended, resumed and reconciled", func(t *testing.T) {
			p.want(t, 0, "suspended", "suspend ovncentral/"+demo.OVN)
			p.want(t, 0, "ovncentral/ovn: Suspended", "status")
			p.want(t, 0, "resumed", "resume ovncentral/"+demo.OVN)
			p.want(t, 0, "ovncentral/ovn: Ready", "reconcile --wait --timeout 2m ovncentral/"+demo.OVN)
		}},
		step{"rollout status ends when the routers have changed", p.followsRollouts},
		step{"nbctl and sbctl pass on text and exit status", p.runsOVNPrograms},
		step{"the operator uses a cluster that the plugin registered", p.registers},
	)
}

func (p plugin) followsRollouts(t *testing.T) {
	const follow = "rollout status routers --timeout 3m"
	params := &v1.VRouterParams{ObjectMeta: inDemo("site")}
	var before []byte
	set := func(text []byte) { edit(t, fleet.Management, params, func() { params.Spec.Params.Raw = text }) }
	edit(t, fleet.Management, params, func() { before = bytes.Clone(params.Spec.Params.Raw) })
	defer func() {
		set(before)
		p.want(t, 0, "successfully rolled out", follow)
	}()

	set([]byte(`{"nameServers":["192.0.2.1/99"]}`))
	p.want(t, 1, v1.ReasonConfigRejected, follow)
	set([]byte(`{"nameServers":["192.0.2.77"]}`))
	p.want(t, 0, "successfully rolled out (2/2 routers applied)", follow)
	for _, router := range []string{"router-a", "router-b"} {
		if running := runningConfig(t, router); !strings.Contains(running, "192.0.2.77") {
			t.Errorf("%s runs:\n%s", router, running)
		}
	}
}

func (p plugin) runsOVNPrograms(t *testing.T) {
	central := demo.OVN + " --target-kubeconfig " + fleet.Lab.Dir.Kubeconfig(site.Target) + " --"
	const name = `a b; $(exit 3) 'c' & *`
	p.want(t, 0, "", "nbctl "+central+" --may-exist ls-add", name)
	defer p.want(t, 0, "", "nbctl "+central+" ls-del", name)
	p.want(t, 0, "("+name+")", "nbctl "+central+" ls-list -- lr-list")
	p.want(t, 0, "Chassis ", "sbctl "+central+" show")
	// An alarm ends the program, which a container's runtime reports as 128 + 14.
	p.want(t, 142, "", "nbctl "+central+" --timeout=1 wait-until Logical_Switch absent")
}

func (p plugin) registers(t *testing.T) {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: lab.ClustersNamespace, Name: "second"}}
	router := &v1.VRouterTarget{ObjectMeta: inDemo("on-second"), Spec: v1.VRouterTargetSpec{
		TargetClusterRef: &api.TargetClusterRef{Name: secret.Name},
		Provider:         v1.ProviderConfig{KubeVirt: &v1.KubeVirtConfig{Name: "absent"}},
	}}
	must(t, fleet.Management.Create(t.Context(), router))
	defer func() {
		ctx := context.WithoutCancel(t.Context())
		must(t, errors.Join(fleet.Management.Delete(ctx, router), fleet.Management.Delete(ctx, secret)))
	}()
	awaitCondition[*v1.VRouterTarget](t, router.Name, api.ConditionReady, api.ReasonTargetClusterUnavailable)
	p.want(t, 0, "target cluster second: not registered", "status")
	p.want(t, 0, "Secret c5c3-clusters/second created", "cluster register second",
		"--target-kubeconfig", fleet.Lab.Dir.Kubeconfig(site.Target), "--server", "https://"+site.Target.APIAddress())
	awaitCondition[*v1.VRouterTarget](t, router.Name, api.ConditionReady, v1.ReasonVMNotRunning)
}
