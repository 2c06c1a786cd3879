package specs

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

const annotationDefaultContainer = "kubectl.kubernetes.io/default-container"

var ovsRunMount = corev1.VolumeMount{Name: "run-openvswitch", MountPath: "/run/openvswitch"}

// daemonSet runs a pod in the network namespace of each selected node. kubectl picks its first container.
func daemonSet(component workload.Component, spec *v1alpha1.OVNChassisSpec, prepare corev1.Container, containers []corev1.Container, volumes ...corev1.Volume) *appsv1.DaemonSet {
	template := pod(component, chassisScripts(component.Instance), append(volumes, configMapVolume(nodesMount, Nodes(component.Instance).Name()),
		hostVolume(ovsRunMount, corev1.HostPathDirectoryOrCreate), hostVolume(ovnRunMount, corev1.HostPathDirectoryOrCreate))...)
	template.Annotations = map[string]string{annotationDefaultContainer: containers[0].Name}
	template.Spec.HostNetwork = true
	template.Spec.NodeSelector = spec.NodeSelector
	template.Spec.Tolerations = spec.Tolerations
	template.Spec.InitContainers = []corev1.Container{prepare}
	template.Spec.Containers = containers

	// The operator restarts the pods. Kubernetes would pace each DaemonSet apart, and replace all that are not ready at once.
	strategy := appsv1.DaemonSetUpdateStrategy{Type: appsv1.OnDeleteDaemonSetStrategyType}
	return &appsv1.DaemonSet{ObjectMeta: component.Meta(), Spec: appsv1.DaemonSetSpec{
		Selector: component.Selector(), Template: template, UpdateStrategy: strategy,
	}}
}

// grant gives a container capabilities. Only root keeps them across exec; it gets none of root's others.
func grant(c *corev1.Container, capabilities ...corev1.Capability) {
	c.SecurityContext.RunAsNonRoot, c.SecurityContext.RunAsUser = new(false), new(int64(0))
	c.SecurityContext.Capabilities.Add = capabilities
}

// hostVolume is the node's own file or folder at the mount's path.
func hostVolume(mount corev1.VolumeMount, kind corev1.HostPathType) corev1.Volume {
	return corev1.Volume{Name: mount.Name, VolumeSource: corev1.VolumeSource{
		HostPath: &corev1.HostPathVolumeSource{Path: mount.MountPath, Type: &kind},
	}}
}

func nodeEnv(spec *v1alpha1.OVNChassisSpec, more ...corev1.EnvVar) []corev1.EnvVar {
	return append([]corev1.EnvVar{
		envFromPod("NODE_NAME", "spec.nodeName"),
		envFromPod("NODE_IP", "status.hostIP"),
		env("DATAPATH_TYPE", string(cmp.Or(spec.OVS.DatapathType, v1alpha1.DatapathSystem))),
		env("OVS_RUNDIR", ovsRunMount.MountPath),
		env("OVN_RUNDIR", ovnRunDir),
	}, more...)
}
