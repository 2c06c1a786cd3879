package specs

import (
	"math"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

const (
	// userID is also the group that containers share files and sockets through.
	userID int64 = 42424

	tlsDir    = "/etc/ovn/tls"
	ovnRunDir = "/run/ovn"
)

var (
	scriptsMount = corev1.VolumeMount{Name: "scripts", MountPath: "/scripts", ReadOnly: true}
	tmpMount     = corev1.VolumeMount{Name: "tmp", MountPath: "/tmp"}
	ovnRunMount  = corev1.VolumeMount{Name: "run-ovn", MountPath: ovnRunDir}
	// The Secret is mounted whole: the kubelet then swaps key and certificate together, which a renewal needs.
	tlsMount = corev1.VolumeMount{Name: "tls", MountPath: tlsDir, ReadOnly: true}
)

// pod is what all pods have in common: no API credentials, the scripts, and a writable /tmp.
func pod(component, scripts Component, volumes ...corev1.Volume) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: component.Labels()},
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
			Volumes: append([]corev1.Volume{configMapVolume(scriptsMount, scripts.Name()), emptyVolume(tmpMount)}, volumes...),
		},
	}
}

func place(spec *corev1.PodSpec, workload *v1alpha1.Workload) {
	spec.PriorityClassName = workload.PriorityClassName
	spec.NodeSelector = workload.NodeSelector
	spec.Tolerations = workload.Tolerations
	spec.Affinity = workload.Affinity
}

// container runs a script with no privilege at all.
func container(name string, image Image, script string, mounts ...corev1.VolumeMount) corev1.Container {
	return corev1.Container{
		Name:                     name,
		Image:                    image.Reference,
		ImagePullPolicy:          image.PullPolicy,
		Command:                  scriptCommand(script),
		VolumeMounts:             append([]corev1.VolumeMount{scriptsMount, tmpMount}, mounts...),
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
		SecurityContext: &corev1.SecurityContext{
			AllowPrivilegeEscalation: new(false),
			ReadOnlyRootFilesystem:   new(true),
			Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		},
	}
}

func scriptCommand(script string) []string {
	return []string{"bash", scriptsMount.MountPath + "/" + script}
}

// probeReadiness checks often until the first success and seldom after it. The startup probe never gives up, because
// a restart cures none of what a container waits for.
func probeReadiness(c *corev1.Container, script string) {
	handler := corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: scriptCommand(script)}}
	c.StartupProbe = &corev1.Probe{ProbeHandler: handler, PeriodSeconds: 2, TimeoutSeconds: 30, FailureThreshold: math.MaxInt32}
	c.ReadinessProbe = &corev1.Probe{ProbeHandler: handler, PeriodSeconds: 10, TimeoutSeconds: 30, FailureThreshold: 2}
}

func resourcesOr(given *corev1.ResourceRequirements, fallback corev1.ResourceRequirements) corev1.ResourceRequirements {
	if given == nil {
		return fallback
	}
	return *given
}

func env(name, value string) corev1.EnvVar { return corev1.EnvVar{Name: name, Value: value} }

func envNumber[N int32 | int64](name string, value N) corev1.EnvVar {
	return env(name, strconv.FormatInt(int64(value), 10))
}

func envFromPod(name, fieldPath string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: fieldPath}}}
}

func emptyVolume(mount corev1.VolumeMount) corev1.Volume {
	return corev1.Volume{Name: mount.Name, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}
}

func configMapVolume(mount corev1.VolumeMount, name string) corev1.Volume {
	return corev1.Volume{Name: mount.Name, VolumeSource: corev1.VolumeSource{
		ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: name}},
	}}
}

func tlsVolume(secret string) corev1.Volume {
	return corev1.Volume{Name: tlsMount.Name, VolumeSource: corev1.VolumeSource{
		Secret: &corev1.SecretVolumeSource{SecretName: secret, DefaultMode: new(int32(0o440))},
	}}
}
