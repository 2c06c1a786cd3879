package lab

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/switchyard-operators/switchyard/internal/common/target"
	"github.com/switchyard-operators/switchyard/tests/lab/images"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

// Namespaces of the lab's clusters.
const (
	// SystemNamespace holds the operators on the management cluster, and their account on the target.
	SystemNamespace = "switchyard-system"
	// ClustersNamespace holds the registrations.
	ClustersNamespace = "c5c3-clusters"
	// TestNamespace is open to the operators on the target, as the demo's is.
	TestNamespace = "e2e"
)

const accessChart = "target-cluster-access"

// Operators are the names of the operators' programs, images, charts and Deployments.
var Operators = images.Operators

var chartValues = map[string][]string{
	"ovn-operator": {"--set-string", "ovn.image=" + site.OVNImage, "--set-string", "ovn.imagePullPolicy=IfNotPresent"},
}

// installSwitchyard does from the checkout what docs/install.md does from a release.
func (l *Lab) installSwitchyard(ctx context.Context) error {
	for _, cluster := range site.Clusters() {
		if err := l.applyManifest(ctx, cluster, "switchyard.yaml"); err != nil {
			return err
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return l.registerTarget(ctx) })
	group.Go(func() error { return l.installOperators(ctx, Operators...) })
	return group.Wait()
}

func (l *Lab) installOperators(ctx context.Context, names ...string) error {
	group, ctx := errgroup.WithContext(ctx)
	l.Progressf("Building and installing %s", strings.Join(names, " and "))
	for _, name := range names {
		image, err := l.buildOperator(ctx, name)
		if err != nil {
			return errors.Join(err, group.Wait())
		}
		group.Go(func() error { return l.installOperator(ctx, name, image) })
	}
	return group.Wait()
}

func (l *Lab) buildOperator(ctx context.Context, name string) (images.Image, error) {
	program, err := l.build(ctx, images.OperatorPackage(name))
	if err != nil {
		return images.Image{}, err
	}
	return images.Operator(name, program).Build(site.Registry + "/" + name)
}

func (l *Lab) installOperator(ctx context.Context, name string, image images.Image) error {
	// The operators' images also upload backups and run daemons, on any cluster.
	for _, node := range site.Nodes() {
		if err := l.load(ctx, node, image); err != nil {
			return err
		}
	}
	values := append([]string{
		"--set-string", "image.repository=" + image.Tag.Context().Name(),
		"--set-string", "image.tag=" + image.Tag.TagStr(),
	}, chartValues[name]...)
	if err := l.installChart(ctx, site.Management, name, values...); err != nil {
		return err
	}
	err := toolbox.Run(l.Kubectl(ctx, site.Management,
		"rollout", "status", "--namespace", SystemNamespace, "--timeout", patience.String(), "deployment/"+name))
	if err != nil {
		return err
	}
	l.Progressf("%s is running", name)
	return nil
}

func (l *Lab) installChart(ctx context.Context, cluster site.Cluster, chart string, values ...string) error {
	args := []string{"upgrade", "--install", "--namespace", SystemNamespace, chart, "./charts/" + chart}
	// A release that is interrupted refuses every later upgrade, so this one runs to its end.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	helm := l.Helm(ctx, cluster, append(args, values...)...)
	helm.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return toolbox.Run(helm)
}

// registerTarget installs the access chart on the target, and registers its account on the management cluster.
func (l *Lab) registerTarget(ctx context.Context) error {
	namespaces := site.DemoNamespace + "," + TestNamespace
	if err := l.installChart(ctx, site.Target, accessChart, "--set", "namespaces={"+namespaces+"}"); err != nil {
		return err
	}
	onTarget, targetErr := l.Client(site.Target)
	onManagement, managementErr := l.Client(site.Management)
	if err := errors.Join(targetErr, managementErr); err != nil {
		return err
	}

	var account corev1.Secret
	err := l.Await(ctx, "the token of "+accessChart, func(ctx context.Context) error {
		err := onTarget.Get(ctx, client.ObjectKey{Namespace: SystemNamespace, Name: accessChart + "-token"}, &account)
		if err == nil && len(account.Data[corev1.ServiceAccountTokenKey]) == 0 {
			return fmt.Errorf("the Secret %s is still empty", account.Name)
		}
		return err
	})
	if err != nil {
		return err
	}
	kubeconfig, err := clientcmd.Write(kubeconfigOf(site.Target.Name, site.Target.APIAddress(),
		account.Data[corev1.ServiceAccountRootCAKey], &clientcmdapi.AuthInfo{Token: string(account.Data[corev1.ServiceAccountTokenKey])}))
	if err != nil {
		return err
	}

	registration := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: ClustersNamespace, Name: site.Target.Name}}
	_, err = controllerutil.CreateOrUpdate(ctx, onManagement, registration, func() error {
		registration.Labels = map[string]string{target.RegistrationLabel: "true"}
		registration.Data = map[string][]byte{target.KubeconfigKey: kubeconfig, target.NamespacesKey: []byte(namespaces)}
		return nil
	})
	return err
}
