package chassis

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/paged"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/upgrade"
)

// maxListed keeps a message about many nodes readable.
const maxListed = 10

func syncNodes(ctx context.Context, p *pass) reconcile.Outcome {
	p.census = nodes.Census{Chassis: p.Object, Shared: nodes.SharedValues(&p.Object.Spec, p.addresses.remote), Selected: map[string]labels.Set{}}
	p.census.Shared.VersionPinned = upgrade.Pins(p.central.Status.Upgrade, p.Object)
	if err := p.observeNodes(ctx); err != nil {
		return reconcile.Failed(v1alpha1.ReasonNodeListError, fmt.Errorf("listing nodes: %w", err))
	}
	var stored corev1.ConfigMap
	key := client.ObjectKey{Namespace: p.Object.Namespace, Name: specs.Nodes(p.Object.Name).Name()}
	if err := p.children.Cluster.Live.Get(ctx, key, &stored); client.IgnoreNotFound(err) != nil {
		return reconcile.Failed(v1alpha1.ReasonNodesError, fmt.Errorf("reading the %s ConfigMap: %w", key.Name, err))
	}
	p.census.Stored = stored.Data

	roster, err := p.assign(ctx, p.management)
	if err != nil {
		return reconcile.Failed(v1alpha1.ReasonNodesError, err)
	}
	var lookUpErr error
	if len(roster.Unidentified) > 0 {
		// The nodes that are held already do not wait for the new ones.
		if p.census.Rows, lookUpErr = p.chassisRows(ctx, roster.Unidentified); lookUpErr == nil {
			var outcome reconcile.Outcome
			if roster, outcome = p.admit(ctx); !outcome.OK {
				return outcome
			}
		}
	}
	p.members, p.Object.Status.Nodes = roster.Members, roster.Records()
	p.Object.Status.VersionPinned = p.census.Shared.VersionPinned

	for _, configMap := range []*corev1.ConfigMap{specs.NodesConfigMap(p.Object.Name, p.census.Shared, p.members), specs.ChassisScripts(p.Object.Name)} {
		if err := p.children.Apply(ctx, configMap); err != nil {
			return reconcile.Failed(v1alpha1.ReasonNodesError, fmt.Errorf("ensuring %s ConfigMap: %w", configMap.Name, err))
		}
	}
	if lookUpErr != nil {
		return reconcile.Failed(v1alpha1.ReasonNodesError, fmt.Errorf("looking for the Chassis rows of %s: %w", listed(roster.Unidentified, ", "), lookUpErr)).Proceed()
	}
	// The DaemonSets must follow the selector in any case, or their pods would stay on nodes that it no longer picks.
	return judgeRoster(roster, p.census).Proceed()
}

// observeNodes keeps little of each node, since whole ones would be most of the operator's memory.
func (p *pass) observeNodes(ctx context.Context) error {
	p.down, p.tainted = map[string]bool{}, map[string]bool{}
	return paged.Each(ctx, p.children.Cluster.Live, &corev1.NodeList{}, client.MatchingLabels(p.Object.Spec.NodeSelector), func(node *corev1.Node) {
		p.census.Selected[node.Name], p.down[node.Name] = node.Labels, !rollout.NodeReady(node)
		p.tainted[node.Name] = rollout.NodeRepels(node, p.Object.Spec.Tolerations)
	})
}

func (p *pass) assign(ctx context.Context, management client.Reader) (nodes.Roster, error) {
	var all v1alpha1.OVNChassisList
	if err := management.List(ctx, &all); err != nil {
		return nodes.Roster{}, fmt.Errorf("listing each OVNChassis: %w", err)
	}
	p.census.Others = slices.DeleteFunc(all.Items, func(other v1alpha1.OVNChassis) bool { return other.UID == p.Object.UID })
	return nodes.Assign(p.census), nil
}

func judgeRoster(roster nodes.Roster, census nodes.Census) reconcile.Outcome {
	switch {
	case roster.Excess != "":
		return reconcile.Blocked(v1alpha1.ReasonTooManyNodes, "No further node is taken, because "+roster.Excess+"; divide them among several OVNChassis")
	case len(roster.Conflicts) > 0:
		// No watch tells of a Chassis row that is removed.
		return reconcile.Blocked(v1alpha1.ReasonNodeConflict, "Cannot take every selected node: "+listed(roster.Conflicts, "; ")).RequeueAfter(reconcile.PollInterval)
	case len(roster.Awaited) > 0:
		return reconcile.Wait(v1alpha1.ReasonNodeConflict, "Waiting while "+listed(roster.Awaited, "; "), reconcile.PollInterval)
	case len(roster.Unidentified) > 0:
		return reconcile.Wait(v1alpha1.ReasonNodeConflict, "Waiting to take over "+listed(roster.Unidentified, ", "), cacheDelay)
	case len(census.Selected) == 0:
		return reconcile.Wait(v1alpha1.ReasonNoMatchingNodes,
			"No node matches spec.nodeSelector "+labels.Set(census.Chassis.Spec.NodeSelector).String(), 0).AsWarning()
	default:
		return reconcile.Done(v1alpha1.ReasonNodesRendered,
			fmt.Sprintf("Rendered %d node entries (%d leaving)", len(roster.Members), len(roster.Members)-len(census.Selected)))
	}
}

func listed(items []string, separator string) string {
	return reconcile.List(items, separator, maxListed)
}
