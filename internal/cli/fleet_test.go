package cli_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"

	"github.com/switchyard-operators/switchyard/internal/cli"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// fleet is an API server with no operator, so that each test says what a status holds, and when.
type fleet struct {
	*testenv.Cluster
	kubeconfig string
}

func startFleet(t *testing.T) fleet {
	scheme := runtime.NewScheme()
	testenv.Must(t, errors.Join(clientgoscheme.AddToScheme(scheme), v1.AddToScheme(scheme), v1alpha1.AddToScheme(scheme)))
	cluster := testenv.Start(t, testenv.Setup{Scheme: scheme})
	return fleet{cluster, cluster.KubeconfigFile(t)}
}

func TestVerbsOnACluster(t *testing.T) {
	f := startFleet(t)
	wantFailure(t, f.run("status"), "neither operator is installed")
	f.InstallCRDs(t, "manifest/crds")
	if got := f.ok(t, "status -o json"); !strings.Contains(got, "\"notInstalled\": [\n    \"OVNCentral\",\n    \"OVNChassis\",\n    \"OVNRestore\"\n") {
		t.Errorf("with one operator: %s", got)
	}
	wantFailure(t, f.run("suspend ovncentral/ovn"), "is not installed")
	f.InstallCRDs(t, "../../charts/ovn-operator/generated/crds")
	f.Register(t, "east", f.Kubeconfig)
	f.Register(t, "idle", f.Kubeconfig)
	f.create(t, readFile(t, "testdata/fleet.yaml"))

	// The first sees all namespaces, before the others add theirs.
	t.Run("status", f.testStatus)
	t.Run("completion", f.testCompletion)
	t.Run("status of drift, previews and canaries", f.testStatusOfChanges)
	t.Run("status of members and restores", f.testStatusOfRestores)
	t.Run("backup", f.testBackup)
	t.Run("suspend and resume", f.testSuspend)
	t.Run("reconcile", f.testReconcile)
	t.Run("rollout status", f.testRollout)
	t.Run("diff", f.testDiff)
	t.Run("import", f.testImport)
	t.Run("the pod of nbctl", f.testPodChoice)
	t.Run("cluster register", f.testRegister)
}

func (f fleet) args(line string) []string {
	return append([]string{"--kubeconfig", f.kubeconfig}, strings.Fields(line)...)
}

func (f fleet) run(line string) result { return run("", f.args(line)...) }

func (f fleet) ok(t *testing.T, line string) string {
	t.Helper()
	got := f.run(line)
	if got.exit != 0 || got.err != "" {
		t.Fatalf("%s: %+v", line, got)
	}
	return got.out
}

// create stores manifests with their status. A condition is about generation 1, unless it says otherwise.
func (f fleet) create(t *testing.T, manifests string) {
	t.Helper()
	for document := range strings.SplitSeq(manifests, "\n---\n") {
		obj := &unstructured.Unstructured{}
		testenv.Must(t, yaml.Unmarshal([]byte(document), &obj.Object))
		if len(obj.Object) == 0 {
			continue
		}
		if obj.GetNamespace() != "" {
			f.Namespace(t, obj.GetNamespace())
		}
		status, _ := obj.Object["status"].(map[string]any)
		testenv.Must(t, f.Client.Create(t.Context(), obj))
		if status == nil {
			continue
		}
		conditions, _ := status["conditions"].([]any)
		for _, condition := range conditions {
			for field, value := range map[string]any{"observedGeneration": int64(1), "lastTransitionTime": "2026-01-01T00:00:00Z", "message": ""} {
				if fields := condition.(map[string]any); fields[field] == nil {
					fields[field] = value
				}
			}
		}
		obj.Object["status"] = status
		testenv.Must(t, f.Client.Status().Update(t.Context(), obj))
	}
}

// as is the fleet of a user who may do what the rules say in one namespace.
func (f fleet) as(t *testing.T, user, namespace string, rules ...rbacv1.PolicyRule) fleet {
	t.Helper()
	meta := metav1.ObjectMeta{Namespace: namespace, Name: user}
	testenv.Must(t, f.Client.Create(t.Context(), &rbacv1.Role{ObjectMeta: meta, Rules: rules}))
	testenv.Must(t, f.Client.Create(t.Context(), &rbacv1.RoleBinding{
		ObjectMeta: meta, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: user}, Subjects: []rbacv1.Subject{{Kind: "User", Name: user}},
	}))
	limited := fleet{f.Cluster, writeFile(t, f.KubeconfigFor(t, user))}
	limited.await(t, "status -n "+namespace)
	return limited
}

// await repeats a command until the API server's authorizer has seen new rights.
func (f fleet) await(t *testing.T, line string) {
	t.Helper()
	testenv.Eventually(t, line+" to succeed", func() error {
		if got := f.run(line); got.exit != 0 {
			return errors.New(got.err)
		}
		return nil
	})
}

func writeFile(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	testenv.Must(t, os.WriteFile(path, content, 0o600))
	return path
}

// running is a command that goes on beside the test.
type running struct {
	mu     sync.Mutex
	output strings.Builder
	exit   chan int
}

func (f fleet) start(line string) *running {
	r := &running{exit: make(chan int, 1)}
	go func() { r.exit <- cli.Run(f.args(line+" --timeout 2m"), strings.NewReader(""), r, r) }()
	return r
}

func (r *running) Write(text []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.output.Write(text)
}

func (r *running) text() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.output.String()
}

func (r *running) says(t *testing.T, words string) {
	t.Helper()
	testenv.Eventually(t, "the command to say "+words, func() error {
		if !strings.Contains(r.text(), words) {
			return fmt.Errorf("it said: %s", r.text())
		}
		return nil
	})
}

func (r *running) ends(t *testing.T, want int, words string) {
	t.Helper()
	if exit := <-r.exit; exit != want || !strings.Contains(r.text(), words) {
		t.Errorf("want exit status %d and %q, got %d and: %s", want, words, exit, r.text())
	}
}
