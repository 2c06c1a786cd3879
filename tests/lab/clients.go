package lab

import (
	"context"
	"os"
	"os/exec"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/clientcmd"
	kubevirtv1 "kubevirt.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// Client returns an administrator's client that knows the built-in kinds, the lab's, and those that more adds.
func (l *Lab) Client(cluster site.Cluster, more ...func(*runtime.Scheme) error) (client.Client, error) {
	config, err := clientcmd.BuildConfigFromFlags("", l.Dir.Kubeconfig(cluster))
	if err != nil {
		return nil, err
	}
	ctrllog.SetLogger(logr.Discard())
	config.QPS, config.Timeout = -1, patience
	scheme := runtime.NewScheme()
	kinds := append(runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, certmanagerv1.AddToScheme, kubevirtv1.AddToScheme), more...)
	if err := kinds.AddToScheme(scheme); err != nil {
		return nil, err
	}
	return client.New(config, client.Options{Scheme: scheme})
}

// Kubectl returns a kubectl command for a cluster.
func (l *Lab) Kubectl(ctx context.Context, cluster site.Cluster, args ...string) *exec.Cmd {
	return l.command(ctx, cluster, "kubectl", args)
}

// Helm returns a helm command for a cluster.
func (l *Lab) Helm(ctx context.Context, cluster site.Cluster, args ...string) *exec.Cmd {
	return l.command(ctx, cluster, "helm", args)
}

// command runs in the checkout, and keeps the program away from the user's own clusters, settings and caches.
func (l *Lab) command(ctx context.Context, cluster site.Cluster, program string, args []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, l.Dir.Path("bin", program), args...)
	cmd.Dir = l.Checkout
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + l.Dir.State("home"), "KUBECONFIG=" + l.Dir.Kubeconfig(cluster)}
	return cmd
}
