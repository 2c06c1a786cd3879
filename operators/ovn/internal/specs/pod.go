package specs

import (
	"math"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/workload"
)

const (
	// userID is also the group that containers share files and sockets through.
	userID int64 = 42424

	tlsDir    = "/etc/ovn/tls"
	ovnRunDir = "/run/ovn"

	clientTLSOptions = "--private-key=" + tlsDir + "/tls.key --certificate=" + tlsDir + "/tls.crt --ca-cert=" + tlsDir + "/ca.crt"
)

var (
	scriptsMount = corev1.VolumeMount{Name: "scripts", MountPath: "/scripts", ReadOnly: true}
	tmpMount     = corev1.VolumeMount{Name: "tmp", MountPath: "/tmp"}
	ovnRunMount  = corev1.VolumeMount{Name: "run-ovn", MountPath: ovnRunDir}
	// The Secret is mounted whole: the kubelet then swaps key and certificate together, which a renewal needs.
	tlsMount = corev1.VolumeMount{Name: "tls", MountPath: tlsDir, ReadOnly: true}
)

// pod is what all pods have in common: the scripts, and a writable /tmp.
func pod(component, scripts workload.Component, volumes ...corev1.Volume) corev1.PodTemplateSpec {
	return component.Pod(userID, append([]corev1.Volume{configMapVolume(scriptsMount, scripts.Name()), emptyVolume(tmpMount)}, volumes...)...)
}

// container runs a script with no privilege at all.
func container(name string, image workload.Image, script string, mounts ...corev1.VolumeMount) corev1.Container {
	return image.Container(name, scriptCommand(script), append([]corev1.VolumeMount{scriptsMount, tmpMount}, mounts...)...)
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

func tlsVolume(secret string) corev1.Volume { return workload.SecretVolume(tlsMount, secret) }
