package specs

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
)

// Where a node's ovn-controller is found.
const (
	ControllerContainer = "ovn-controller"
	ControllerSocket    = ovnRunDir + "/ovn-controller.ctl"
)

// sharedValuesKey is no valid name for a node.
const sharedValuesKey = "_shared"

var nodesMount = corev1.VolumeMount{Name: "nodes", MountPath: "/nodes", ReadOnly: true}

// Controller is a chassis's ovn-controller component.
func Controller(chassis string) workload.Component {
	return chassisComponent(chassis, "ovn-controller")
}

// Nodes is the component that holds a chassis's node entries.
func Nodes(chassis string) workload.Component { return chassisComponent(chassis, "nodes") }

// NodesConfigMap holds one file for each node, named after it, and one with the values that all share.
func NodesConfigMap(chassis string, shared nodes.Shared, members []nodes.Member) *corev1.ConfigMap {
	configMap := &corev1.ConfigMap{ObjectMeta: Nodes(chassis).Meta(), Data: map[string]string{sharedValuesKey: shared.Text()}}
	for _, member := range members {
		configMap.Data[member.Entry.Node] = member.Entry.Text()
	}
	return configMap
}

// ControllerDaemonSet runs ovn-controller. What an apply Job can change stays out of the pod template, so that such
// a change rolls no pod.
func ControllerDaemonSet(chassis *v1alpha1.OVNChassis, image workload.Image, clientSecret string) *appsv1.DaemonSet {
	spec := &chassis.Spec
	resources := workload.ResourcesOr(spec.Controller.Resources, corev1.ResourceRequirements{})

	apply := container("apply-node", image, "apply-node.sh", ovsRunMount, nodesMount)
	apply.Resources = resources
	apply.Env = nodeEnv(spec)

	controller := container(ControllerContainer, image, "run-controller.sh", ovsRunMount, ovnRunMount, tlsMount)
	controller.Resources = resources
	controller.Env = []corev1.EnvVar{env("OVS_RUNDIR", ovsRunMount.MountPath), env("OVN_RUNDIR", ovnRunDir)}
	grant(&controller, "NET_ADMIN")
	probeReadiness(&controller, "probe-controller.sh")

	return daemonSet(Controller(chassis.Name), spec, apply, []corev1.Container{controller}, tlsVolume(clientSecret))
}
