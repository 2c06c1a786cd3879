package workload

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"
)

// SameSettings reports whether two pods agree in all that a resource's spec and status decide: images, resources,
// placement, how they stop, and the variables and Secrets that both have. The rest is how a release builds them.
func SameSettings(a, b *corev1.PodSpec) bool {
	return equality.Semantic.DeepEqual(podSettings(a), podSettings(b)) &&
		agree(a.Volumes, b.Volumes, func(v corev1.Volume) string { return v.Name }, sameSecret) &&
		agree(slices.Concat(a.InitContainers, a.Containers), slices.Concat(b.InitContainers, b.Containers),
			func(c corev1.Container) string { return c.Name }, sameContainerSettings)
}

func podSettings(pod *corev1.PodSpec) corev1.PodSpec {
	return corev1.PodSpec{
		NodeSelector: pod.NodeSelector, Tolerations: pod.Tolerations, Affinity: pod.Affinity,
		TopologySpreadConstraints: pod.TopologySpreadConstraints, PriorityClassName: pod.PriorityClassName,
		TerminationGracePeriodSeconds: new(ptr.Deref(pod.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)),
	}
}

func sameSecret(a, b corev1.Volume) bool {
	return a.Secret == nil || b.Secret == nil || a.Secret.SecretName == b.Secret.SecretName
}

func sameContainerSettings(a, b corev1.Container) bool {
	return a.Image == b.Image && a.ImagePullPolicy == b.ImagePullPolicy &&
		equality.Semantic.DeepEqual(a.Resources, b.Resources) && equality.Semantic.DeepEqual(a.Lifecycle, b.Lifecycle) &&
		agree(a.Env, b.Env, func(v corev1.EnvVar) string { return v.Name }, func(a, b corev1.EnvVar) bool { return a.Value == b.Value })
}

// agree compares the items whose name is in both lists.
func agree[T any](a, b []T, name func(T) string, same func(T, T) bool) bool {
	for _, item := range a {
		if slices.ContainsFunc(b, func(other T) bool { return name(item) == name(other) && !same(item, other) }) {
			return false
		}
	}
	return true
}
