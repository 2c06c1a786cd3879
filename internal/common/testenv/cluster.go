// Package testenv gives tests real API servers, a running operator, golden files and the status invariants.
package testenv

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"github.com/switchyard-operators/switchyard/internal/common/target"
)

// ClustersNamespace holds the registrations of a test's management cluster.
const ClustersNamespace = target.DefaultNamespace

var setLogger = sync.OnceFunc(func() {
	if os.Getenv("SWITCHYARD_TEST_LOGS") == "" {
		ctrl.SetLogger(logr.Discard())
		return
	}
	ctrl.SetLogger(zap.New(zap.UseDevMode(true)))
})

// Setup says what a cluster starts with.
type Setup struct {
	Scheme *runtime.Scheme
	// CRDPaths and WebhookPaths are files or folders of manifests.
	CRDPaths, WebhookPaths []string
	CRDs                   []*apiextensionsv1.CustomResourceDefinition
}

// Cluster is a real API server and etcd, with no controllers and no kubelet.
type Cluster struct {
	// Client is an administrator's, and reads live.
	Client client.Client
	Config *rest.Config
	// Kubeconfig holds Config.
	Kubeconfig []byte

	env *envtest.Environment
	// writes counts the requests of an operator that change something.
	writes writeCounter
}

// Start runs a cluster until the test ends. Starting takes seconds, so share one among subtests.
func Start(t testing.TB, setup Setup) *Cluster {
	t.Helper()
	setLogger()
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		t.Fatal(`KUBEBUILDER_ASSETS is not set: use "make test", or first run: eval "$(make -s env)"`)
	}
	env := &envtest.Environment{
		CRDDirectoryPaths:     setup.CRDPaths,
		CRDs:                  setup.CRDs,
		ErrorIfCRDPathMissing: true,
		UseExistingCluster:    new(false),
		WebhookInstallOptions: envtest.WebhookInstallOptions{Paths: setup.WebhookPaths},

		ControlPlaneStartTimeout: patience,
		ControlPlaneStopTimeout:  patience,
	}
	env.CRDInstallOptions.MaxTime = patience
	// Without these the API server looks for the machine's default route, which a sandbox may lack.
	env.ControlPlane.GetAPIServer().Configure().Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	config, err := env.Start()
	// A start that fails, as on a bad CRD, leaves the servers running.
	t.Cleanup(func() { Must(t, env.Stop()) })
	Must(t, err)

	admin, err := client.New(config, client.Options{Scheme: setup.Scheme})
	Must(t, err)
	return &Cluster{Client: admin, Config: config, Kubeconfig: env.KubeConfig, env: env}
}

// InstallCRDs adds kinds to a running cluster.
func (c *Cluster) InstallCRDs(t testing.TB, paths ...string) {
	t.Helper()
	_, err := envtest.InstallCRDs(c.Config, envtest.CRDInstallOptions{Paths: paths, ErrorIfPathMissing: true, MaxTime: patience})
	Must(t, err)
}

// KubeconfigFor returns credentials of a user who has no rights until a test grants some.
func (c *Cluster) KubeconfigFor(t testing.TB, name string) []byte {
	t.Helper()
	user, err := c.env.AddUser(envtest.User{Name: name}, nil)
	Must(t, err)
	kubeconfig, err := user.KubeConfig()
	Must(t, err)
	return kubeconfig
}

// Namespace makes sure that a namespace exists, and returns its name.
func (c *Cluster) Namespace(t testing.TB, name string) string {
	t.Helper()
	Must(t, client.IgnoreAlreadyExists(c.Client.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})))
	return name
}

// Register registers a kubeconfig on this management cluster, for the namespaces or for all, and returns the Secret.
func (c *Cluster) Register(t testing.TB, name string, kubeconfig []byte, namespaces ...string) *corev1.Secret {
	t.Helper()
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: c.Namespace(t, ClustersNamespace),
			Name:      name,
			Labels:    map[string]string{target.RegistrationLabel: "true"},
		},
		Data: map[string][]byte{target.KubeconfigKey: kubeconfig},
	}
	if len(namespaces) > 0 {
		secret.Data[target.NamespacesKey] = []byte(strings.Join(namespaces, ","))
	}
	Must(t, c.Client.Create(t.Context(), secret))
	return secret
}

// KubeconfigFile writes Kubeconfig to a file, and returns its path.
func (c *Cluster) KubeconfigFile(t testing.TB) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "kubeconfig")
	Must(t, os.WriteFile(path, c.Kubeconfig, 0o600))
	return path
}
