// Package kubevirt reaches a router that is a KubeVirt VM, through virsh in its launcher pod.
package kubevirt

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/utils/lru"
	kubevirtv1 "kubevirt.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/target"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/qga"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

const (
	lookUpTimeout = 10 * time.Second
	// maxClusters bounds the clusters whose clients and probes are kept. What was dropped is made again when it is needed.
	maxClusters = 256
)

// Open returns the provider.Open of VMs on the management cluster, on registered ones, and behind a kubeconfig.
// Its probes end with life.
func Open(life context.Context, clusters *target.Clusters) provider.Open {
	bySecret := kubeconfigs{clients: lru.New(maxClusters), limit: clusters.Limit}
	probes := &probesByCluster{life: life, known: lru.New(maxClusters)}
	return func(ctx context.Context, router *v1.VRouterTarget) (provider.Provider, error) {
		host, err := clusterOf(ctx, router, clusters, bySecret)
		if err != nil {
			return nil, &provider.ClusterError{Err: err}
		}
		opened := vm{cluster: host, name: router.VM(), probes: probes.of(host)}
		opened.Calls = opened.run
		return opened, nil
	}
}

// cluster is where a VM runs.
type cluster struct {
	live        client.Reader
	config      *rest.Config
	description string
}

func (c cluster) String() string { return c.description }

func clusterOf(ctx context.Context, router *v1.VRouterTarget, clusters *target.Clusters, bySecret kubeconfigs) (cluster, error) {
	if router.Kubeconfig() != nil {
		management, err := clusters.Resolve("", router.Namespace)
		if err != nil {
			return cluster{}, err
		}
		return bySecret.open(ctx, management, router)
	}
	// The registration must be open to the namespace that asks, and to the one that holds the VM.
	resolved, err := clusters.Resolve(router.TargetCluster(), router.Namespace)
	if err == nil {
		resolved, err = clusters.Resolve(router.TargetCluster(), router.VM().Namespace)
	}
	if err != nil {
		return cluster{}, err
	}
	return cluster{live: resolved.Live, config: resolved.Config, description: resolved.String()}, nil
}

// vm finds its launcher pod afresh for each operation, since a migration moves it.
type vm struct {
	provider.Calls
	cluster cluster
	name    types.NamespacedName
	probes  *vmProbes
}

// absentError says why a VM has no guest agent to ask.
type absentError struct {
	running bool
	message string
}

func (e *absentError) Error() string { return e.message }

func (v vm) Probe(ctx context.Context) (provider.State, error) {
	return v.probes.Await(ctx, v.name, v.probe)
}

func (v vm) probe(ctx context.Context) (provider.State, error) {
	router, err := v.router(ctx)
	if absent, ok := errors.AsType[*absentError](err); ok {
		return provider.State{Running: absent.running, Probe: vyos.Probe{NotReady: absent.message}}, nil
	}
	if err != nil {
		return provider.State{}, err
	}
	return router.Probe(ctx)
}

func (v vm) Start(ctx context.Context, attempt vyos.Attempt) error {
	router, err := v.router(ctx)
	if err != nil {
		return err
	}
	return router.Start(ctx, attempt)
}

func (v vm) run(ctx context.Context, call vyos.Call) (string, error) {
	router, err := v.router(ctx)
	if err != nil {
		return "", err
	}
	return router.Run(ctx, call)
}

func (v vm) router(ctx context.Context) (qga.Router, error) {
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	vmi, err := v.runningInstance(ctx)
	if err != nil {
		return qga.Router{}, err
	}
	var pods corev1.PodList
	err = v.cluster.live.List(ctx, &pods, client.InNamespace(vmi.Namespace),
		client.MatchingLabels{kubevirtv1.AppLabel: "virt-launcher", kubevirtv1.CreatedByLabel: string(vmi.UID)})
	if err != nil {
		return qga.Router{}, fmt.Errorf("listing the launcher pods of %s: %w", v, err)
	}
	pod := launcherOf(vmi, pods.Items)
	if pod == nil {
		return qga.Router{}, &absentError{running: true, message: fmt.Sprintf("%s has no running launcher pod on node %q", v, vmi.Status.NodeName)}
	}
	virsh := podExec{config: v.cluster.config, pod: client.ObjectKeyFromObject(pod), command: virshCommand(vmi)}
	return qga.Router{Agent: qga.Channel(virsh.send)}, nil
}

func (v vm) runningInstance(ctx context.Context) (*kubevirtv1.VirtualMachineInstance, error) {
	vmi := &kubevirtv1.VirtualMachineInstance{}
	switch err := v.cluster.live.Get(ctx, v.name, vmi); {
	case meta.IsNoMatchError(err):
		return nil, fmt.Errorf("KubeVirt is not installed on %s: it has no VirtualMachineInstance kind", v.cluster)
	case apierrors.IsNotFound(err):
		return nil, &absentError{message: fmt.Sprintf("%s does not exist", v)}
	case err != nil:
		return nil, fmt.Errorf("reading %s: %w", v, err)
	case vmi.Status.Phase != kubevirtv1.Running:
		return nil, &absentError{message: fmt.Sprintf("%s is in phase %q", v, vmi.Status.Phase)}
	}
	return vmi, nil
}

func (v vm) String() string {
	return fmt.Sprintf("VirtualMachineInstance %s on %s", v.name, v.cluster)
}

// launcherOf picks the pod that runs the VM now. During and after a migration there are several.
func launcherOf(vmi *kubevirtv1.VirtualMachineInstance, pods []corev1.Pod) *corev1.Pod {
	var newest *corev1.Pod
	for i := range pods {
		pod := &pods[i]
		current := metav1.IsControlledBy(pod, vmi) && pod.Spec.NodeName == vmi.Status.NodeName && pod.Status.Phase == corev1.PodRunning
		if current && (newest == nil || newest.CreationTimestamp.Before(&pod.CreationTimestamp)) {
			newest = pod
		}
	}
	return newest
}
