// Package workload builds what the pods of both operators have in common. It reads no cluster.
package workload

import (
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
)

// The labels that say what a child is part of.
const (
	LabelName      = "app.kubernetes.io/name"
	LabelInstance  = "app.kubernetes.io/instance"
	LabelComponent = "app.kubernetes.io/component"
)

// Component is one part of a custom resource.
type Component struct {
	// Application is the resource's kind in lower case, Instance its name, and Suffix the part's short name.
	Application, Instance, Suffix string
}

// Name is the name of the component's objects.
func (c Component) Name() string { return c.Instance + "-" + c.Suffix }

// Labels mark the component's objects, and select its pods.
func (c Component) Labels() map[string]string {
	return map[string]string{LabelName: c.Application, LabelInstance: c.Instance, LabelComponent: c.Suffix}
}

// Meta names and labels one of the component's objects.
func (c Component) Meta() metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: c.Name(), Labels: c.Labels()}
}

// Selector selects the component's pods.
func (c Component) Selector() *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: c.Labels()}
}

// DisruptionBudget lets a drain take one of the component's pods at a time.
func (c Component) DisruptionBudget() *policyv1.PodDisruptionBudget {
	return &policyv1.PodDisruptionBudget{ObjectMeta: c.Meta(), Spec: policyv1.PodDisruptionBudgetSpec{
		Selector: c.Selector(), MaxUnavailable: new(intstr.FromInt32(1)),
	}}
}

// Spread prefers a zone and a host of its own for each pod. The scheduler ignores all soft spread constraints on
// a node that lacks the label of one, so hosts are kept apart by anti-affinity as well, unless the spec has its own.
func (c Component) Spread(spec *corev1.PodSpec) {
	for _, domain := range []string{corev1.LabelTopologyZone, corev1.LabelHostname} {
		spec.TopologySpreadConstraints = append(spec.TopologySpreadConstraints, corev1.TopologySpreadConstraint{
			TopologyKey: domain, MaxSkew: 1, WhenUnsatisfiable: corev1.ScheduleAnyway, LabelSelector: c.Selector(),
		})
	}
	affinity := ptr.Deref(spec.Affinity, corev1.Affinity{})
	if affinity.PodAntiAffinity == nil {
		affinity.PodAntiAffinity = &corev1.PodAntiAffinity{
			PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{{
				Weight: 100, PodAffinityTerm: corev1.PodAffinityTerm{TopologyKey: corev1.LabelHostname, LabelSelector: c.Selector()},
			}},
		}
	}
	spec.Affinity = &affinity
}
