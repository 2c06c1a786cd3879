package child

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/version"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
)

// What ApplyWorkload records. Annotations, or labels in the apply, would give a Deployment a new generation.
const (
	// labelRelease and labelTemplate are hashes of the last release that built the pod template, and of what it built.
	labelRelease  = "switchyard.io/release-hash"
	labelTemplate = "switchyard.io/template-hash"
	// labelKept says that the stored template is an earlier release's, which stands in for that.
	labelKept = "switchyard.io/template-kept"
)

// ApplyWorkload is Apply for a Deployment, StatefulSet or DaemonSet whose pods a new release of the operator must not
// restart. If this release builds them in another way, the stored template stays until there is a reason to change it.
func (s *Set) ApplyWorkload(ctx context.Context, obj client.Object) error {
	obj.SetNamespace(s.owner.GetNamespace())
	template := templateOf(obj)
	record := labels.Set{labelRelease: hashOf(version.Version), labelTemplate: hashOf(template), labelKept: "false"}

	stored, err := read(ctx, s.Cluster.Client, obj)
	if err == nil && (stored == nil || !carries(stored, record)) {
		stored, err = read(ctx, s.Cluster.Live, obj)
	}
	if err != nil {
		return fmt.Errorf("reading %s: %w", obj.GetName(), err)
	}
	if stored != nil && onlyReleaseDiffers(stored.GetLabels(), record) && workload.SameSettings(&templateOf(stored).Spec, &template.Spec) {
		*template, record[labelKept] = *templateOf(stored), "true"
	}
	if err := s.Apply(ctx, obj); err != nil || carries(obj, record) {
		return err
	}
	patch := client.MergeFrom(obj.DeepCopyObject().(client.Object)) //nolint:forcetypeassert // a copy has the type of its original
	obj.SetLabels(labels.Merge(obj.GetLabels(), record))
	if err := s.Cluster.Client.Patch(ctx, obj, patch); err != nil {
		return fmt.Errorf("labelling %s: %w", obj.GetName(), err)
	}
	return nil
}

// onlyReleaseDiffers reports whether a new release may be all that parts the stored template from the built one. When
// one release builds two templates, it was asked for the second.
func onlyReleaseDiffers(stored, built labels.Set) bool {
	if stored[labelTemplate] == built[labelTemplate] {
		return stored[labelKept] == "true"
	}
	return stored.Has(labelRelease) && stored[labelRelease] != built[labelRelease]
}

func carries(obj client.Object, marks labels.Set) bool {
	return labels.SelectorFromValidatedSet(marks).Matches(labels.Set(obj.GetLabels()))
}

func templateOf(obj client.Object) *corev1.PodTemplateSpec {
	switch obj := obj.(type) {
	case *appsv1.Deployment:
		return &obj.Spec.Template
	case *appsv1.StatefulSet:
		return &obj.Spec.Template
	case *appsv1.DaemonSet:
		return &obj.Spec.Template
	default:
		panic(fmt.Sprintf("a %T has no pods", obj))
	}
}
