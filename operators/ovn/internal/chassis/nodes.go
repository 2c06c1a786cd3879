package chassis

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// nodeKind is read as metadata: a node's name and labels are all that matters.
var nodeKind = metav1.TypeMeta{APIVersion: "v1", Kind: "Node"}

func syncNodes(ctx context.Context, p *pass) reconcile.Outcome {
	selected, err := p.selectedNodes(ctx)
	if err != nil {
		return reconcile.Failed(v1alpha1.ReasonNodeListError, fmt.Errorf("listing nodes: %w", err))
	}
	var stored corev1.ConfigMap
	key := client.ObjectKey{Namespace: p.Object.Namespace, Name: specs.Nodes(p.Object.Name).Name()}
	if err := p.children.Cluster.Live.Get(ctx, key, &stored); client.IgnoreNotFound(err) != nil {
		return reconcile.Failed(v1alpha1.ReasonNodesError, fmt.Errorf("reading the %s ConfigMap: %w", key.Name, err))
	}

	entries := nodes.Render(p.Object, selected, stored.Data)
	for _, configMap := range []*corev1.ConfigMap{specs.NodesConfigMap(p.Object.Name, entries), specs.ChassisScripts(p.Object.Name)} {
		if err := p.children.Apply(ctx, configMap); err != nil {
			return reconcile.Failed(v1alpha1.ReasonNodesError, fmt.Errorf("ensuring %s ConfigMap: %w", configMap.Name, err))
		}
	}
	p.Object.Status.Nodes = nil
	for _, entry := range entries {
		p.Object.Status.Nodes = append(p.Object.Status.Nodes,
			v1alpha1.OVNChassisNodeStatus{Name: entry.Node, SystemID: entry.SystemID, Leaving: entry.Leaving})
	}

	if len(selected) == 0 {
		// The DaemonSets must still follow the selector, or their pods would stay on nodes that it no longer picks.
		return reconcile.Wait(v1alpha1.ReasonNoMatchingNodes,
			"No node matches spec.nodeSelector "+labels.Set(p.Object.Spec.NodeSelector).String(), 0).AsWarning().Proceed()
	}
	return reconcile.Done(v1alpha1.ReasonNodesRendered,
		fmt.Sprintf("Rendered %d node entries (%d leaving)", len(entries), len(entries)-len(selected)))
}

func (p *pass) selectedNodes(ctx context.Context) ([]string, error) {
	list := &metav1.PartialObjectMetadataList{TypeMeta: nodeKind}
	if err := p.children.Cluster.Live.List(ctx, list, client.MatchingLabels(p.Object.Spec.NodeSelector)); err != nil {
		return nil, err
	}
	names := make([]string, len(list.Items))
	for i, node := range list.Items {
		names[i] = node.Name
	}
	return names, nil
}
