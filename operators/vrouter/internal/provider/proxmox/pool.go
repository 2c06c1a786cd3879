// Package proxmox reaches a router that is a Proxmox VE VM, through the guest agent calls of the Proxmox API.
package proxmox

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/lookup"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/background"
)

// accessLife is how long the routers of a cluster share one read of its Secrets.
const accessLife = time.Second

// Pool keeps the connections to each ProxmoxCluster, and what is known of its VMs, for all controllers.
type Pool struct {
	life              context.Context
	env               reconcile.Env
	patience          time.Duration
	accessLife        time.Duration
	targets, clusters waker

	mu    sync.Mutex
	links map[types.NamespacedName]*link
}

// link belongs to one ProxmoxCluster. The pool's lock guards all but its probes.
type link struct {
	probes  *background.Probes[probeKey]
	session *session
	// read is when the Secrets were last found good, for this spec.
	read time.Time
	spec v1.ProxmoxClusterSpec
}

// NewPool returns a pool whose work in the background ends with the context.
func NewPool(ctx context.Context, env reconcile.Env) *Pool {
	return &Pool{life: ctx, env: env, patience: background.Patience, accessLife: accessLife, links: map[types.NamespacedName]*link{}}
}

// Open is the provider.Open of a valid target of type proxmox.
func (p *Pool) Open(ctx context.Context, target *v1.VRouterTarget) (provider.Provider, error) {
	config := target.Spec.Provider.Proxmox
	cluster, err := lookup.Get[*v1.ProxmoxCluster](ctx, p.env, target.Namespace, config.ClusterRef.Name)
	if err != nil {
		return nil, fmt.Errorf("reading the %s: %w", v1.KindProxmoxCluster, err)
	}
	if cluster == nil {
		return nil, fmt.Errorf("%s %q not found", v1.KindProxmoxCluster, config.ClusterRef.Name)
	}
	return newVM(p, cluster, config.VMID), nil
}

// Summary is what a sync found.
type Summary struct {
	// Endpoint is the one that answered.
	Endpoint string
	VMs      int32
}

// Errors of Sync that only a person can cure.
var (
	ErrInvalid      = errors.New("the spec is invalid")
	ErrCredentials  = errors.New("the credentials cannot be used")
	ErrUnauthorized = errors.New("the API token is refused")
)

// Sync lists a cluster's VMs, and wakes the targets of those that have changed.
func (p *Pool) Sync(ctx context.Context, cluster *v1.ProxmoxCluster) (Summary, error) {
	session, err := p.connect(ctx, cluster)
	if err != nil {
		return Summary{}, err
	}
	listed, err := session.sync(ctx)
	if refused, ok := errors.AsType[*refusal](err); ok && (refused.status == http.StatusUnauthorized || refused.status == http.StatusForbidden) {
		err = fmt.Errorf("%w: %w", ErrUnauthorized, err)
	}
	return Summary{Endpoint: listed.endpoint, VMs: int32(len(listed.vms))}, err
}

// Forget drops what is kept for a ProxmoxCluster that is gone.
func (p *Pool) Forget(name types.NamespacedName) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if gone := p.links[name]; gone != nil && gone.session != nil {
		gone.session.api.transport.CloseIdleConnections()
	}
	delete(p.links, name)
	dropTally(name)
}

func (p *Pool) linkOf(cluster *v1.ProxmoxCluster) *link {
	p.mu.Lock()
	defer p.mu.Unlock()
	name := client.ObjectKeyFromObject(cluster)
	if p.links[name] == nil {
		p.links[name] = &link{probes: background.New[probeKey](p.life, p.patience)}
	}
	return p.links[name]
}

func (p *Pool) sessionOf(cluster *v1.ProxmoxCluster) *session {
	link := p.linkOf(cluster)
	p.mu.Lock()
	defer p.mu.Unlock()
	return link.session
}

// recent is connect, unless that has succeeded for the same spec a moment ago.
func (p *Pool) recent(ctx context.Context, cluster *v1.ProxmoxCluster) (*session, error) {
	link := p.linkOf(cluster)
	p.mu.Lock()
	session, good := link.session, time.Since(link.read) < p.accessLife && equality.Semantic.DeepEqual(&link.spec, &cluster.Spec)
	p.mu.Unlock()
	if good {
		return session, nil
	}
	return p.connect(ctx, cluster)
}

// connect returns the session that fits the spec and the Secrets as they are now. It does not call Proxmox.
func (p *Pool) connect(ctx context.Context, cluster *v1.ProxmoxCluster) (*session, error) {
	if errs := cluster.Validate(); len(errs) > 0 {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, errs.ToAggregate())
	}
	way, token, err := readAccess(ctx, p.env.Live, cluster)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCredentials, err)
	}
	link, name := p.linkOf(cluster), client.ObjectKeyFromObject(cluster)
	p.mu.Lock()
	defer p.mu.Unlock()
	if link.session == nil || !link.session.route.equal(way) {
		if link.session != nil {
			link.session.api.transport.CloseIdleConnections()
		}
		link.session = &session{
			route: way, api: newEndpoints(way, requestTimeout, tallyOf(name)),
			turn: make(chan struct{}, 1), ready: map[int32]readyBoot{},
			moved:  func(vmids []int32) { p.wakeTargets(name, vmids) },
			shaken: func() { p.clusters.wake(name) },
		}
	}
	link.read, link.spec = time.Now(), *cluster.Spec.DeepCopy()
	link.session.useToken(token)
	link.session.useLimit(cluster.Spec.RequestLimit())
	return link.session, nil
}
