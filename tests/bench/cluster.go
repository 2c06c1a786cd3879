package bench

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/go-logr/logr"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

const (
	vrouterOperator, ovnOperator = "vrouter-operator", "ovn-operator"
	// The operator serves the first namespace alone.
	served, unserved, registrations = "fleet", "floor", "c5c3-clusters"
)

// cluster is an API server with one operator's CRDs and webhooks, and that operator once it is started.
type cluster struct {
	client.WithWatch
	env     *envtest.Environment
	scratch string
	manager *manager
}

// quiet is called once because the logger is global, and works may start side by side.
var quiet = sync.OnceFunc(func() { ctrl.SetLogger(logr.Discard()) })

// startCluster returns a cluster that must be stopped, also with an error.
func startCluster(options Options, w work) (*cluster, error) {
	quiet()
	generated := filepath.Join(options.Charts, w.operator, "generated")
	c := &cluster{env: &envtest.Environment{
		CRDDirectoryPaths: []string{filepath.Join(generated, "crds")}, ErrorIfCRDPathMissing: true, UseExistingCluster: new(false),
		WebhookInstallOptions:    envtest.WebhookInstallOptions{Paths: []string{filepath.Join(generated, "webhook")}},
		CRDInstallOptions:        envtest.CRDInstallOptions{MaxTime: 2 * time.Minute},
		ControlPlaneStartTimeout: 2 * time.Minute, ControlPlaneStopTimeout: 2 * time.Minute,
	}}
	// Without these the API server looks for the machine's default route, which a sandbox may lack.
	c.env.ControlPlane.GetAPIServer().Configure().Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	config, err := c.env.Start()
	if err != nil {
		return c, err
	}
	config.QPS = -1
	scheme, kinds := runtime.NewScheme(), runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, vrouterv1.AddToScheme, ovnv1alpha1.AddToScheme)
	if err := kinds.AddToScheme(scheme); err != nil {
		return c, err
	}
	if c.WithWatch, err = client.NewWithWatch(config, client.Options{Scheme: scheme}); err != nil {
		return c, err
	}
	if c.scratch, err = os.MkdirTemp("", "switchyard-bench-"); err != nil {
		return c, err
	}
	c.manager, err = newManager(c, options, w)
	return c, err
}

func (c *cluster) stop() error {
	if c.manager != nil {
		c.manager.stop()
	}
	return errors.Join(c.env.Stop(), os.RemoveAll(c.scratch))
}

func named(namespace, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name}
}

func (c *cluster) create(ctx context.Context, objects ...client.Object) error {
	for _, obj := range objects {
		if err := c.Create(ctx, obj); err != nil {
			return err
		}
	}
	return nil
}

// prepare makes the namespaces, and returns a token that may read metrics.
func (c *cluster) prepare(ctx context.Context) (string, error) {
	account, request := &corev1.ServiceAccount{ObjectMeta: named(unserved, "scraper")}, &authenticationv1.TokenRequest{}
	err := c.create(ctx,
		&corev1.Namespace{ObjectMeta: named("", served)}, &corev1.Namespace{ObjectMeta: named("", unserved)},
		&corev1.Namespace{ObjectMeta: named("", registrations)}, account,
		&rbacv1.ClusterRoleBinding{
			ObjectMeta: named("", account.Name), RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: "system:monitoring"},
			Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: account.Namespace, Name: account.Name}},
		})
	if err == nil {
		err = c.SubResource("token").Create(ctx, account, request)
	}
	return request.Status.Token, err
}

// edit stores what change does to an object, whatever else has happened to that.
func (c *cluster) edit(ctx context.Context, obj client.Object, change func()) error {
	before := obj.DeepCopyObject().(client.Object) //nolint:forcetypeassert // a copy has the type of its original
	change()
	return c.Patch(ctx, obj, client.MergeFrom(before))
}
