package vpa

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

func TestMinAllowed(t *testing.T) {
	list := func(cpu, memory string) corev1.ResourceList {
		resources := corev1.ResourceList{}
		for name, text := range map[corev1.ResourceName]string{corev1.ResourceCPU: cpu, corev1.ResourceMemory: memory} {
			if text != "" {
				resources[name] = resource.MustParse(text)
			}
		}
		return resources
	}
	for name, c := range map[string]struct {
		spec api.VerticalAutoscaling
		want corev1.ResourceList
	}{
		"the floor fills in":      {api.VerticalAutoscaling{}, list("70m", "256Mi")},
		"a named resource wins":   {api.VerticalAutoscaling{MinAllowed: list("10m", "")}, list("10m", "256Mi")},
		"never above the ceiling": {api.VerticalAutoscaling{MaxAllowed: list("1", "128Mi")}, list("70m", "128Mi")},
	} {
		if got := minAllowed(&c.spec, list("70m", "256Mi")); !equality.Semantic.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
