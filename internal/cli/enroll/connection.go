package enroll

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // the auth providers that kubectl has
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// connection holds kubectl's flags for the management cluster, and two more for a target cluster.
type connection struct {
	kubeconfig                      string
	overrides                       clientcmd.ConfigOverrides
	targetKubeconfig, targetContext string
}

func (c *connection) bind(flags *pflag.FlagSet) {
	flags.StringVar(&c.kubeconfig, clientcmd.RecommendedConfigPathFlag, "", "the kubeconfig file of the management cluster")
	names := clientcmd.RecommendedConfigOverrideFlags("")
	names.ClusterOverrideFlags.APIServer.ShortName = "s"
	clientcmd.BindOverrideFlags(&c.overrides, flags, names)
	flags.StringVar(&c.targetKubeconfig, "target-kubeconfig", "", "the kubeconfig file of the daemon's target cluster")
	flags.StringVar(&c.targetContext, "target-context", "", "the kubeconfig context of the daemon's target cluster")
}

// find returns the daemon, and a client of the cluster that runs it.
func (c *connection) find(ctx context.Context, name string) (*v1.VRouterDaemon, client.Client, error) {
	config := load(c.kubeconfig, &c.overrides)
	management, err := connect(ctx, config)
	if err != nil {
		return nil, nil, err
	}
	namespace, _, err := config.Namespace()
	if err != nil {
		return nil, nil, err
	}
	daemon, err := findDaemon(ctx, management, namespace, name)
	switch {
	case err != nil:
		return nil, nil, err
	case daemon.TargetCluster() == "":
		return daemon, management, nil
	case c.targetKubeconfig == "" && c.targetContext == "":
		return nil, nil, fmt.Errorf("%s %q runs on target cluster %q: reach that with --target-context or --target-kubeconfig",
			v1.KindDaemon, daemon.Name, daemon.TargetCluster())
	}
	target, err := connect(ctx, load(cmp.Or(c.targetKubeconfig, c.kubeconfig), &clientcmd.ConfigOverrides{CurrentContext: c.targetContext}))
	if err != nil {
		return nil, nil, fmt.Errorf("target cluster %q: %w", daemon.TargetCluster(), err)
	}
	return daemon, target, nil
}

func load(path string, overrides *clientcmd.ConfigOverrides) clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = path
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides)
}

func connect(ctx context.Context, config clientcmd.ClientConfig) (client.Client, error) {
	rest, err := config.ClientConfig()
	if err != nil {
		return nil, err
	}
	// Discovery takes no context.
	if deadline, bounded := ctx.Deadline(); bounded && rest.Timeout == 0 {
		rest.Timeout = max(time.Until(deadline), time.Second)
	}
	scheme := runtime.NewScheme()
	if err := errors.Join(v1.AddToScheme(scheme), certmanagerv1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	return client.New(rest, client.Options{Scheme: scheme})
}

func findDaemon(ctx context.Context, cluster client.Reader, namespace, name string) (*v1.VRouterDaemon, error) {
	if name != "" {
		daemon := &v1.VRouterDaemon{}
		return daemon, cluster.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, daemon)
	}
	var daemons v1.VRouterDaemonList
	if err := cluster.List(ctx, &daemons, client.InNamespace(namespace)); err != nil {
		return nil, err
	}
	var names []string
	for i := range daemons.Items {
		names = append(names, daemons.Items[i].Name)
	}
	switch len(names) {
	case 0:
		return nil, fmt.Errorf("namespace %q has no %s", namespace, v1.KindDaemon)
	case 1:
		return &daemons.Items[0], nil
	default:
		return nil, fmt.Errorf("choose a %s with --daemon: %s", v1.KindDaemon, strings.Join(names, ", "))
	}
}
