//go:build e2e

package e2e

import (
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

func TestOperatorsLeadAndGuardTheirMetrics(t *testing.T) {
	var steps []step
	for operator, series := range map[string]string{
		"ovn-operator":     `ovn_operator_reconcile_duration_seconds_count{sub_reconciler="Northbound"}`,
		"vrouter-operator": `vrouter_operator_reconcile_duration_seconds_count{sub_reconciler="VRouterConfig"}`,
	} {
		steps = append(steps, step{operator, func(t *testing.T) {
			leader := leaderPod(t, operator)
			if status, _ := scrape(t, leader, ""); status != http.StatusUnauthorized {
				t.Errorf("without a token: %d", status)
			}
			if status, _ := scrape(t, leader, tokenOf(t, operator+"-stranger", "view")); status != http.StatusForbidden {
				t.Errorf("without the role: %d", status)
			}
			if status, body := scrape(t, leader, tokenOf(t, operator+"-scraper", operator+"-metrics-reader")); !strings.Contains(body, series) {
				t.Errorf("with the role: %d, and no %s in:\n%s", status, series, body)
			}
		}})
	}
	scenario(t, steps...)
}

func TestBuiltInRolesCoverTheKinds(t *testing.T) {
	for role, rights := range map[string]map[string]string{
		"view": {"list": "yes", "update": "no"},
		"edit": {"update": "yes", "update --subresource=status": "no"},
	} {
		account := accountWith(t, "aggregated-"+role, role)
		user := "system:serviceaccount:" + account.Namespace + ":" + account.Name
		for _, kind := range []string{"ovncentrals", "ovnrestores", "vrouterconfigs"} {
			for right, want := range rights {
				answer, _ := fleet.Lab.Kubectl(t.Context(), site.Management,
					strings.Fields("auth can-i --as "+user+" "+right+" "+kind)...).Output()
				if got := strings.TrimSpace(string(answer)); got != want {
					t.Errorf("may %s %s %s? %q", role, right, kind, got)
				}
			}
		}
	}
}

// leaderOf names the pod that holds an operator's lease.
func leaderOf(t *testing.T, operator string) string {
	t.Helper()
	var lease coordinationv1.Lease
	must(t, fleet.Management.Get(t.Context(), client.ObjectKey{Namespace: lab.SystemNamespace, Name: operator + ".switchyard.io"}, &lease))
	pod, _, _ := strings.Cut(*lease.Spec.HolderIdentity, "_")
	return pod
}

// forwardPort returns a loopback address of a pod.
func forwardPort(t *testing.T, cluster site.Cluster, namespace, pod string, port int) (address string) {
	t.Helper()
	forward := fleet.Lab.Kubectl(t.Context(), cluster, "port-forward", "-n", namespace, "--address=127.0.0.1", pod, fmt.Sprint(":", port))
	output, err := forward.StdoutPipe()
	must(t, err)
	must(t, forward.Start())
	t.Cleanup(func() { _ = forward.Wait() })
	_, err = fmt.Fscanf(output, "Forwarding from %s", &address)
	must(t, err)
	return address
}

func accountWith(t *testing.T, name, clusterRole string) *corev1.ServiceAccount {
	t.Helper()
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: lab.TestNamespace, Name: name}}
	for _, obj := range []client.Object{account, &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: clusterRole},
		Subjects:   []rbacv1.Subject{{Kind: "ServiceAccount", Namespace: account.Namespace, Name: name}},
	}} {
		must(t, client.IgnoreAlreadyExists(fleet.Management.Create(t.Context(), obj)))
	}
	return account
}

func tokenOf(t *testing.T, name, clusterRole string) string {
	t.Helper()
	request := &authenticationv1.TokenRequest{}
	must(t, fleet.Management.SubResource("token").Create(t.Context(), accountWith(t, name, clusterRole), request))
	return request.Status.Token
}

func scrape(t *testing.T, operator *corev1.Pod, token string) (int, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "https://"+operator.Status.PodIP+":8443/metrics", nil)
	must(t, err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	// The endpoint's certificate is self-signed.
	scraper := http.Client{Transport: &http.Transport{
		DialContext: fleet.Lab.DialFromNode, DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true},
	}}
	response, err := scraper.Do(request)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(body)
}

func TestSecondDemoDisturbsNothing(t *testing.T) {
	snapshot := func(t *testing.T) string {
		var state []any
		for _, pod := range append(ovnPods(t), pods(t, fleet.Management, lab.SystemNamespace, nil)...) {
			state = append(state, pod.Name, pod.UID)
		}
		for _, router := range site.Routers() {
			state = append(state, router.Name, commits(t, router.Name))
		}
		return fmt.Sprintln(state...)
	}
	scenario(t,
		step{"no pod is replaced and no router is changed", func(t *testing.T) {
			before := snapshot(t)
			inCheckout(t, "make", "demo")
			if after := snapshot(t); after != before {
				t.Errorf("before: %safter:  %s", before, after)
			}
		}},
		step{"what it suggests works", func(t *testing.T) {
			inCheckout(t, "bash", "-euc", strings.Join(demo.Suggestions, "\n"))
			for _, router := range []site.Router{site.RouterA, site.RouterB} {
				awaitRunning(t, router, "name-server 192.0.2.54")
			}
			must(t, fleet.ApplyExamples(t.Context()))
			for _, router := range []site.Router{site.RouterA, site.RouterB} {
				awaitRunning(t, router, "name-server 192.0.2.53")
			}
		}},
	)
}

func TestLabMachines(t *testing.T) {
	scenario(t,
		step{"exec passes on input, output and the exit status", func(t *testing.T) {
			cmd := exec.CommandContext(t.Context(), fleet.Lab.Checkout+"/bin/lab", "exec", "router-b", "--", "sh", "-c", "hostname; cat; exit 7")
			cmd.Stdin = strings.NewReader("typed")
			if output, _ := cmd.Output(); string(output) != "router-b\ntyped" || cmd.ProcessState.ExitCode() != 7 {
				t.Errorf("got %q and %v", output, cmd.ProcessState)
			}
		}},
	)
}
