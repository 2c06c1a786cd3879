package proxmox

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/background"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/qga"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// recallLife outlasts the time between two looks at an attempt, also in a busy fleet.
const recallLife = 30 * time.Second

// vm is the provider.Provider of one router.
type vm struct {
	provider.Calls
	pool    *Pool
	cluster *v1.ProxmoxCluster
	vmid    int32
}

func newVM(pool *Pool, cluster *v1.ProxmoxCluster, vmid int32) vm {
	v := vm{pool: pool, cluster: cluster, vmid: vmid}
	v.Calls = v.run
	return v
}

type probeKey struct {
	vmid int32
	// passive probes may answer from the listing alone.
	passive bool
}

func (v vm) Probe(ctx context.Context) (provider.State, error) { return v.await(ctx, false) }

// Glance implements provider.Glancer.
func (v vm) Glance(ctx context.Context) (provider.State, error) {
	return v.await(ctx, !v.cluster.Spec.ChecksGuests())
}

// Recall implements provider.Recaller.
func (v vm) Recall() (provider.State, bool) {
	session := v.pool.sessionOf(v.cluster)
	if session == nil {
		return provider.State{}, false
	}
	boot := session.readyBoot(v.vmid)
	return provider.State{Running: true, Probe: vyos.Probe{BootID: boot.id}}, boot.id != "" && time.Since(boot.heard) < recallLife
}

func (v vm) Start(ctx context.Context, attempt vyos.Attempt) error {
	agent, err := v.guest(ctx)
	if err != nil {
		return err
	}
	err = qga.Router{Agent: agent}.Start(ctx, attempt)
	agent.session.hear(v.vmid, err)
	agent.doubt(err)
	return err
}

func (v vm) run(ctx context.Context, call vyos.Call) (string, error) {
	agent, err := v.guest(ctx)
	if err != nil {
		return "", err
	}
	output, err := qga.Router{Agent: agent}.Run(ctx, call)
	agent.session.hear(v.vmid, err)
	agent.doubt(err)
	return output, err
}

// guest goes by the listing of the last sync, and makes its own only if syncs have stopped, or are another shard's.
func (v vm) guest(ctx context.Context) (*guest, error) {
	agent, life := &guest{vmid: v.vmid}, v.cluster.Spec.Interval()
	if v.pool.env.Serves(v.cluster) {
		life += background.Timeout
	}
	var err error
	if agent.session, err = v.pool.recent(ctx, v.cluster); err == nil {
		err = agent.locate(ctx, time.Now().Add(-life))
	}
	if err != nil {
		err = fmt.Errorf("%s %q: %w", v1.KindProxmoxCluster, v.cluster.Name, err)
	}
	return agent, err
}

func (v vm) await(ctx context.Context, passive bool) (provider.State, error) {
	return v.pool.linkOf(v.cluster).probes.Await(ctx, probeKey{v.vmid, passive}, func(ctx context.Context) (provider.State, error) {
		state := provider.State{Running: true, Interval: v.cluster.Spec.Interval()}
		agent, err := v.guest(ctx)
		if err == nil {
			state.Probe, err = v.probe(ctx, agent, passive)
			agent.doubt(err)
		}
		if stopped, ok := errors.AsType[*stoppedError](err); ok {
			state.Running, state.NotReady, err = false, stopped.message, nil
		}
		if silent, ok := errors.AsType[*qga.GuestError](err); ok {
			state.NotReady, err = silent.Message, nil
		}
		state.Node = agent.at.node
		return state, err
	})
}

// probe runs the probe script only if the router may not be in the boot that was found ready.
func (v vm) probe(ctx context.Context, agent *guest, passive bool) (vyos.Probe, error) {
	if passive && agent.at.status == statusStopped {
		return vyos.Probe{}, agent.stopped()
	}
	ready := agent.session.readyBoot(v.vmid)
	switch same, err := v.stillIn(ctx, agent, ready, passive); {
	case err != nil:
		return vyos.Probe{}, err
	case same:
		return vyos.Probe{BootID: ready.id}, nil
	}
	since := agent.at.since
	state, err := qga.Router{Agent: agent}.Probe(ctx)
	ready = readyBoot{}
	if err == nil && state.NotReady == "" {
		ready = readyBoot{id: state.BootID, since: since}
	}
	agent.session.setReadyBoot(v.vmid, ready)
	return state.Probe, err
}

// stillIn takes one call at most. That call may be repeated, so it also finds an endpoint for the exec that follows.
func (v vm) stillIn(ctx context.Context, agent *guest, ready readyBoot, passive bool) (bool, error) {
	sameProcess := func() bool { return ready.id != "" && ready.since.Equal(agent.at.since) }
	switch {
	case passive && sameProcess():
		return true, nil
	case passive:
		err := agent.ping(ctx)
		return sameProcess(), err
	}
	id, err := agent.bootID(ctx)
	if refused, ok := errors.AsType[*qga.GuestError](err); ok && strings.HasPrefix(refused.Message, agentError) {
		// The agent answers but reads no files, so the script must tell.
		return false, nil
	}
	return id != "" && id == ready.id, err
}
