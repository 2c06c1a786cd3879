package diff

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/switchyard-operators/switchyard/internal/cli/input"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func readStored(ctx context.Context, cluster *kube.Cluster, namespace string) (input.Namespace, error) {
	stored := input.NewNamespace()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return kube.Index(ctx, cluster, namespace, &v1.VRouterTemplateList{}, stored.Templates) })
	group.Go(func() error { return kube.Index(ctx, cluster, namespace, &v1.VRouterParamsList{}, stored.Params) })
	group.Go(func() error { return kube.Index(ctx, cluster, namespace, &v1.VRouterTargetList{}, stored.Targets) })
	group.Go(func() error { return kube.Index(ctx, cluster, namespace, &v1.VRouterBindingList{}, stored.Bindings) })
	group.Go(func() error { return kube.Index(ctx, cluster, namespace, &v1.VRouterConfigList{}, stored.Configs) })
	err := group.Wait()
	if meta.IsNoMatchError(err) {
		err = fmt.Errorf("the router operator is not installed: %w", err)
	}
	return stored, err
}

// overlay is one namespace as it is stored, as the files have it, and as it would be once they are applied.
type overlay struct {
	namespace              string
	stored, files, applied input.Namespace
}

func newOverlay(namespace string, stored, files input.Namespace) overlay {
	applied := input.NewNamespace()
	for _, layer := range []input.Namespace{stored, files} {
		maps.Copy(applied.Templates, layer.Templates)
		maps.Copy(applied.Params, layer.Params)
		maps.Copy(applied.Targets, layer.Targets)
		maps.Copy(applied.Bindings, layer.Bindings)
	}
	for name, target := range files.Targets {
		if before := stored.Targets[name]; before != nil {
			applied.Targets[name] = target.DeepCopy()
			applied.Targets[name].Labels = labels.Merge(lastingLabels(before), target.Labels)
		}
	}
	return overlay{namespace, stored, files, applied}
}

// lastingLabels are those that kubectl apply leaves alone, because it did not set them. A selector may match on them.
func lastingLabels(target *v1.VRouterTarget) map[string]string {
	lasting := maps.Clone(target.Labels)
	var lastApplied metav1.PartialObjectMetadata
	if json.Unmarshal([]byte(target.Annotations[corev1.LastAppliedConfigAnnotation]), &lastApplied) == nil {
		for key := range lastApplied.Labels {
			delete(lasting, key)
		}
	}
	return lasting
}

// concernsAll reports whether the files hold a binding, or something that all its targets are rendered from.
func (o overlay) concernsAll(binding *v1.VRouterBinding) bool {
	return o.files.Bindings[binding.Name] != nil || slices.ContainsFunc(binding.References(), func(ref v1.Reference) bool {
		return ref.Kind == v1.KindTemplate && o.files.Templates[ref.Name] != nil || ref.Kind == v1.KindParams && o.files.Params[ref.Name] != nil
	})
}

// obstacle says why the operator cannot reach the router that a target would name. It is empty if it can.
func (o overlay) obstacle(target string) (reason, message string) {
	before, after := o.stored.Targets[target], o.applied.Targets[target]
	switch {
	case before == nil:
		return reasonTargetNotStored, "The VRouterTarget is only in the files, so the operator cannot ask its router. Apply the target first"
	case !equality.Semantic.DeepEqual(before.Spec.Provider, after.Spec.Provider) || before.TargetCluster() != after.TargetCluster():
		return reasonProviderDiffers, "The files give the VRouterTarget another provider or cluster, and the operator can only ask through the stored one"
	default:
		return "", ""
	}
}

// bindingOf names the binding that keeps a config. It is empty for one that was written directly.
func bindingOf(config *v1.VRouterConfig) string {
	if owner := metav1.GetControllerOf(config); owner != nil && owner.Kind == v1.KindBinding {
		return owner.Name
	}
	return ""
}
