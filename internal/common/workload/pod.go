package workload

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// Pod meets the restricted Pod Security Standard, and has no API credentials. The user's ID is also its group's.
func (c Component) Pod(userID int64, volumes ...corev1.Volume) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: c.Labels()},
		Spec: corev1.PodSpec{
			AutomountServiceAccountToken: new(false),
			// Service links would put names such as OVN_NB_0_PORT into the environment.
			EnableServiceLinks: new(false),
			SecurityContext: &corev1.PodSecurityContext{
				RunAsNonRoot:        new(true),
				RunAsUser:           new(userID),
				RunAsGroup:          new(userID),
				FSGroup:             new(userID),
				FSGroupChangePolicy: new(corev1.FSGroupChangeOnRootMismatch),
				SeccompProfile:      &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
			},
			Volumes: volumes,
		},
	}
}

// Container runs a command with no privilege at all.
func (i Image) Container(name string, command []string, mounts ...corev1.VolumeMount) corev1.Container {
	return corev1.Container{
		Name:                     name,
		Image:                    i.Reference,
		ImagePullPolicy:          i.PullPolicy,
		Command:                  command,
		VolumeMounts:             mounts,
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
		SecurityContext: &corev1.SecurityContext{
			AllowPrivilegeEscalation: new(false),
			ReadOnlyRootFilesystem:   new(true),
			Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		},
	}
}

// Place gives a pod the workload's priority class and placement.
func Place(spec *corev1.PodSpec, workload *api.Workload) {
	spec.PriorityClassName = workload.PriorityClassName
	spec.NodeSelector = workload.NodeSelector
	spec.Tolerations = workload.Tolerations
	spec.Affinity = workload.Affinity
}

// ResourcesOr returns the given resources, or the fallback for nil.
func ResourcesOr(given *corev1.ResourceRequirements, fallback corev1.ResourceRequirements) corev1.ResourceRequirements {
	if given == nil {
		return fallback
	}
	return *given
}

// SecretVolume holds the items of a Secret, or all of it, for the pod's group alone to read.
func SecretVolume(mount corev1.VolumeMount, secret string, items ...corev1.KeyToPath) corev1.Volume {
	return corev1.Volume{Name: mount.Name, VolumeSource: corev1.VolumeSource{
		Secret: &corev1.SecretVolumeSource{SecretName: secret, Items: items, DefaultMode: new(int32(0o440))},
	}}
}
