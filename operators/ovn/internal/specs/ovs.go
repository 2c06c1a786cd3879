package specs

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

const defaultRevalidatorThreads = 2

var (
	// Unlike /run, this folder survives a reboot, and with it the ports that others added to the bridges.
	ovsStateMount = corev1.VolumeMount{Name: "lib-openvswitch", MountPath: "/var/lib/openvswitch"}
	modulesMount  = corev1.VolumeMount{Name: "modules", MountPath: "/lib/modules", ReadOnly: true}
	tunMount      = corev1.VolumeMount{Name: "tun", MountPath: "/dev/net/tun"}
)

// OVS is a chassis's Open vSwitch component.
func OVS(chassis string) workload.Component { return chassisComponent(chassis, "ovs") }

// OVSDaemonSet runs ovs-vswitchd and its database. Nothing has a liveness probe: a restart would turn a degraded node
// into a disconnected one.
func OVSDaemonSet(chassis *v1alpha1.OVNChassis, image workload.Image) *appsv1.DaemonSet {
	spec := &chassis.Spec
	resources := workload.ResourcesOr(spec.OVS.Resources, corev1.ResourceRequirements{})
	uplinks := env("UPLINKS", uplinkWords(spec.Uplinks))

	prepare := container("host-prepare", image, "host-prepare.sh", ovsRunMount, ovnRunMount, ovsStateMount, nodesMount)
	prepare.Resources = resources
	prepare.Env = nodeEnv(spec, uplinks, envNumber("OVN_USER_ID", userID))
	prepare.SecurityContext = &corev1.SecurityContext{
		Privileged: new(true), RunAsNonRoot: new(false), RunAsUser: new(int64(0)), ReadOnlyRootFilesystem: new(true),
	}

	vswitchd := container("ovs-vswitchd", image, "run-vswitchd.sh", ovsRunMount)
	vswitchd.Resources = resources
	vswitchd.Env = nodeEnv(spec, uplinks,
		envNumber("OVS_REVALIDATOR_THREADS", ptr.Deref(spec.OVS.RevalidatorThreads, defaultRevalidatorThreads)))
	probeReadiness(&vswitchd, "probe-vswitchd.sh")

	ovsdb := container("ovsdb-server", image, "run-ovsdb.sh", ovsRunMount, ovsStateMount)
	ovsdb.Env = []corev1.EnvVar{env("OVS_RUNDIR", ovsRunMount.MountPath)}

	var datapath corev1.Volume
	if spec.OVS.DatapathType == v1alpha1.DatapathNetdev {
		// In user space, ports are packet sockets and bridges are tap devices.
		grant(&vswitchd, "NET_ADMIN", "SYS_NICE", "NET_RAW")
		vswitchd.VolumeMounts = append(vswitchd.VolumeMounts, tunMount)
		datapath = hostVolume(tunMount, corev1.HostPathCharDev)
	} else {
		grant(&vswitchd, "NET_ADMIN", "SYS_NICE")
		prepare.VolumeMounts = append(prepare.VolumeMounts, modulesMount)
		datapath = hostVolume(modulesMount, corev1.HostPathDirectory)
	}
	return daemonSet(OVS(chassis.Name), spec, prepare, []corev1.Container{vswitchd, ovsdb},
		datapath, hostVolume(ovsStateMount, corev1.HostPathDirectoryOrCreate))
}

func uplinkWords(uplinks []v1alpha1.OVNUplink) string {
	words := make([]string, len(uplinks))
	for i, uplink := range uplinks {
		words[i] = uplink.Interface + ":" + uplink.Bridge
	}
	return strings.Join(words, " ")
}
