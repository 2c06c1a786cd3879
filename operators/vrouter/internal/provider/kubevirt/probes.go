package kubevirt

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/lru"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/background"
)

type vmProbes = background.Probes[types.NamespacedName]

// probesByCluster keeps each cluster's probes apart, so that a dead one uses up no other's places.
type probesByCluster struct {
	life context.Context

	mu    sync.Mutex
	known *lru.Cache
}

// of goes by the cluster's config, so an answer is never shared with a target that has other credentials.
func (p *probesByCluster) of(host cluster) *vmProbes {
	p.mu.Lock()
	defer p.mu.Unlock()
	cached, _ := p.known.Get(host.config)
	probes, found := cached.(*vmProbes)
	if !found {
		probes = background.New[types.NamespacedName](p.life, background.Patience)
		p.known.Add(host.config, probes)
	}
	return probes
}
