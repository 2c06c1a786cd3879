package restore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/paged"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/ovsdb"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

const (
	resetting = "Each ovn-controller is told to accept the new Southbound database"

	resetsAtOnce   = 64
	resetTries     = 2
	maxMissedNames = 50
	// listTimeout and resetTime keep a pass within its deadline, whatever hangs.
	listTimeout = 10 * time.Second
	resetTime   = 15 * time.Second
)

// controller is one node's ovn-controller, or without a cluster all of an OVNChassis that could not be listed.
type controller struct {
	name, pod string
	cluster   *rest.Config
}

// resetClients is needed because a client refuses a database whose index is lower than one that it has seen. northd and
// the relays need none: their pods name the cluster, and so are replaced.
func (p *pass) resetClients(ctx context.Context) reconcile.Outcome {
	controllers, err := p.controllers(ctx)
	if errors.Is(err, target.ErrConnecting) {
		return target.Unavailable(err)
	} else if err != nil {
		return p.retry(err)
	}
	tally, started := &p.Object.Status.Clients, time.Now()
	controllers = slices.DeleteFunc(controllers, func(c controller) bool { return c.name <= tally.Last })
	slices.SortFunc(controllers, func(a, b controller) int { return strings.Compare(a.name, b.name) })
	for batch := range slices.Chunk(controllers, resetsAtOnce) {
		if time.Since(started) > resetTime {
			return p.wait(resetting).RequeueAfter(nextPass)
		}
		done := make([]bool, len(batch))
		var asking sync.WaitGroup
		for i, c := range batch {
			asking.Go(func() { done[i] = c.cluster != nil && p.reset(ctx, c) })
		}
		if asking.Wait(); ctx.Err() != nil {
			return p.retry(ctx.Err())
		}
		for i, c := range batch {
			count(tally, c.name, done[i])
		}
	}
	return p.complete()
}

func count(tally *v1alpha1.RestoreClients, name string, reset bool) {
	if tally.Last = name; reset {
		tally.Reset++
	} else if tally.Missed++; len(tally.MissedNames) < maxMissedNames {
		tally.MissedNames = append(tally.MissedNames, name)
	}
}

func (p *pass) reset(ctx context.Context, c controller) (done bool) {
	for range resetTries {
		if _, err := p.appctl(ctx, c.cluster, ovsdb.Controller(p.Object.Namespace, c.pod), "sb-cluster-state-reset"); err == nil {
			return true
		}
	}
	return false
}

// controllers lists those of every OVNChassis of the central, side by side so that a dead cluster delays no other.
func (p *pass) controllers(ctx context.Context) ([]controller, error) {
	var list v1alpha1.OVNChassisList
	if err := p.management.List(ctx, &list, client.InNamespace(p.Object.Namespace), client.UnsafeDisableDeepCopy); err != nil {
		return nil, fmt.Errorf("listing each OVNChassis: %w", err)
	}
	found, errs := make([][]controller, len(list.Items)), make([]error, len(list.Items))
	var listing sync.WaitGroup
	for i := range list.Items {
		if chassis := &list.Items[i]; chassis.Spec.CentralRef.Name == p.central.Name {
			listing.Go(func() {
				var err error
				if found[i], err = p.controllersOf(ctx, chassis); errors.Is(err, target.ErrConnecting) {
					errs[i] = err
				} else if err != nil {
					found[i] = []controller{{name: chassis.Name + "/*"}}
				}
			})
		}
	}
	listing.Wait()
	return slices.Concat(found...), errors.Join(errs...)
}

// controllersOf leaves out one that does not run, since it will start with no memory of the old database.
func (p *pass) controllersOf(ctx context.Context, chassis *v1alpha1.OVNChassis) (found []controller, err error) {
	cluster, err := p.keeper.Clusters.Resolve(chassis.TargetCluster(), chassis.Namespace)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	filter := &client.ListOptions{Namespace: chassis.Namespace, LabelSelector: labels.SelectorFromSet(specs.Controller(chassis.Name).Labels())}
	err = paged.Each(ctx, cluster.Live, &corev1.PodList{}, filter, func(pod *corev1.Pod) {
		if rollout.ContainerRuns(pod, specs.ControllerContainer) {
			found = append(found, controller{chassis.Name + "/" + pod.Spec.NodeName, pod.Name, cluster.Config})
		}
	})
	return found, err
}
