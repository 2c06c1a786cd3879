package enroll

import (
	"context"
	"fmt"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// find returns the daemon, and a client of the cluster that runs it.
func (o *options) find(ctx context.Context, name string) (*v1.VRouterDaemon, client.Client, error) {
	management, err := o.flags.Connect(ctx)
	if err != nil {
		return nil, nil, err
	}
	daemon, err := findDaemon(ctx, management, management.Namespace, name)
	switch {
	case err != nil:
		return nil, nil, err
	case daemon.TargetCluster() == "":
		return daemon, management, nil
	case !o.target.Given():
		return nil, nil, fmt.Errorf("%s %q runs on target cluster %q: reach that with --target-context or --target-kubeconfig",
			v1.KindDaemon, daemon.Name, daemon.TargetCluster())
	}
	target, err := o.target.Connect(ctx)
	if err != nil {
		return nil, nil, fmt.Errorf("target cluster %q: %w", daemon.TargetCluster(), err)
	}
	return daemon, target, nil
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
