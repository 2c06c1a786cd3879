// Package daemon reaches a router through vrouter-daemon and the agent that has dialled it, or through the original
// daemon or agent.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/lookup"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/specs"
)

// secretTimeout bounds the reading of a Secret.
const secretTimeout = 10 * time.Second

// Provider opens daemon targets.
type Provider struct {
	env      reconcile.Env
	clusters *target.Clusters
	links    *links
	ledger   *ledger
}

// New returns the provider. Its connections and applies end with the context.
func New(ctx context.Context, env reconcile.Env, clusters *target.Clusters) *Provider {
	return &Provider{env: env, clusters: clusters, links: newLinks(ctx), ledger: newLedger()}
}

// Open implements provider.Open.
func (p *Provider) Open(ctx context.Context, of *v1.VRouterTarget) (provider.Provider, error) {
	ctx, cancel := context.WithTimeout(ctx, secretTimeout)
	defer cancel()
	route, err := p.route(ctx, of)
	if err != nil {
		return nil, err
	}
	link, err := p.links.get(route)
	if err != nil {
		return nil, err
	}
	agent := agent{link: link, id: of.Agent().AgentID, disconnectPolicy: strings.ToLower(of.Agent().DisconnectPolicy)}
	return &router{Calls: agent.read, agent: agent, original: original{agent: agent, router: of.RouterID(), ledger: p.ledger}}, nil
}

func (p *Provider) route(ctx context.Context, of *v1.VRouterTarget) (route, error) {
	config := of.Agent()
	if config.DaemonRef != nil {
		return p.routeToOwn(ctx, of.Namespace, config.DaemonRef.Name)
	}
	direct := route{name: "the daemon at " + config.HostPort(), target: "dns:///" + config.HostPort()}
	if config.TLS == nil {
		return direct, nil
	}
	return direct.secured(ctx, p.env.Live, client.ObjectKey{Namespace: of.Namespace, Name: config.TLS.SecretRef.Name})
}

// routeToOwn goes through the API server, since the operator may have no route to the pods.
func (p *Provider) routeToOwn(ctx context.Context, namespace, name string) (route, error) {
	daemon, err := lookup.Get[*v1.VRouterDaemon](ctx, p.env, namespace, name)
	if err != nil {
		return route{}, err
	}
	if daemon == nil {
		return route{}, fmt.Errorf("%s %q not found", v1.KindDaemon, name)
	}
	cluster, err := p.clusters.Resolve(daemon.TargetCluster(), namespace)
	if err != nil {
		return route{}, &provider.ClusterError{Err: err}
	}
	forwarded := route{
		name:   fmt.Sprintf("%s %q", v1.KindDaemon, name),
		target: "passthrough:///" + string(daemon.UID),
		dial:   func(ctx context.Context, _ string) (net.Conn, error) { return p.forward(ctx, daemon) },
	}
	return forwarded.secured(ctx, cluster.Client, client.ObjectKey{Namespace: namespace, Name: specs.Control(daemon).Name()})
}

// forward resolves the cluster anew, as its credentials may have changed. It picks a pod at random, so that one on a
// dead node is not tried for ever.
func (p *Provider) forward(ctx context.Context, daemon *v1.VRouterDaemon) (net.Conn, error) {
	cluster, err := p.clusters.Resolve(daemon.TargetCluster(), daemon.Namespace)
	if err != nil {
		return nil, err
	}
	pods, err := cluster.Pods(ctx, daemon.Namespace, specs.Server(daemon).Labels())
	if err != nil {
		return nil, err
	}
	pods = slices.DeleteFunc(pods, func(pod corev1.Pod) bool { return !rollout.PodStarted(&pod) || !rollout.PodReady(&pod) })
	if len(pods) == 0 {
		return nil, errors.New("none of its pods is ready")
	}
	return cluster.Forward(ctx, client.ObjectKeyFromObject(&pods[rand.N(len(pods))]), pb.ControlPort)
}
