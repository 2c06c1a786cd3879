package specs

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
)

var nodesMount = corev1.VolumeMount{Name: "nodes", MountPath: "/nodes", ReadOnly: true}

// Controller is a chassis's ovn-controller component.
func Controller(chassis string) Component { return chassisComponent(chassis, "ovn-controller") }

// Nodes is the component that holds a chassis's node entries.
func Nodes(chassis string) Component { return chassisComponent(chassis, "nodes") }

// NodesConfigMap holds one file for each node, named after it.
func NodesConfigMap(chassis string, entries []nodes.Entry) *corev1.ConfigMap {
	configMap := &corev1.ConfigMap{ObjectMeta: Nodes(chassis).meta(), Data: map[string]string{}}
	for _, entry := range entries {
		configMap.Data[entry.Node] = entry.Text()
	}
	return configMap
}

// ControllerDaemonSet runs ovn-controller against a Southbound remote. The values that all nodes share are in the
// pod template, so a change to one rolls the pods, whose init container writes it to the node.
func ControllerDaemonSet(chassis *v1alpha1.OVNChassis, image Image, remote, clientSecret string) *appsv1.DaemonSet {
	spec := &chassis.Spec
	resources := resourcesOr(spec.Controller.Resources, corev1.ResourceRequirements{})

	apply := container("apply-node", image, "apply-node.sh", ovsRunMount, nodesMount)
	apply.Resources = resources
	apply.Env = nodeEnv(spec,
		env("OVN_REMOTE", remote),
		envNumber("REMOTE_PROBE_INTERVAL_MS", ptr.Deref(spec.RemoteProbeIntervalMs, 0)),
		env("ENCAP_TYPE", spec.EncapType),
		env("ENCAP_NETWORK", spec.EncapNetwork),
		env("BRIDGE_MAPPINGS", nodes.BridgeMappings(spec.BridgeMappings)),
	)

	controller := container("ovn-controller", image, "run-controller.sh", ovsRunMount, ovnRunMount, tlsMount)
	controller.Resources = resources
	controller.Env = []corev1.EnvVar{env("OVS_RUNDIR", ovsRunMount.MountPath), env("OVN_RUNDIR", ovnRunDir)}
	grant(&controller, "NET_ADMIN")
	probeReadiness(&controller, "probe-controller.sh")

	return daemonSet(Controller(chassis.Name), spec, apply, []corev1.Container{controller},
		configMapVolume(nodesMount, Nodes(chassis.Name).Name()), tlsVolume(clientSecret))
}
