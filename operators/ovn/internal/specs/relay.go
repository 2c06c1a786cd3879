package specs

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// Relay is a central's relay component. Its Certificate and Secret have its name too.
func Relay(central string) workload.Component { return centralComponent(central, "sb-relay") }

// RelayService spreads the chassis over the relays that are in touch with the database.
func RelayService(central *v1alpha1.OVNCentral) *corev1.Service {
	component := Relay(central.Name)
	service := &corev1.Service{ObjectMeta: component.Meta(), Spec: corev1.ServiceSpec{
		Type:     corev1.ServiceTypeClusterIP,
		Selector: component.Labels(),
		Ports:    []corev1.ServicePort{servicePort("client", Southbound(central).ClientPort)},
	}}
	if relay := central.Spec.Relay; relay.ExternallyReachable {
		service.Spec.Type = corev1.ServiceTypeNodePort
		service.Spec.Ports[0].NodePort = relay.EffectiveNodePort()
	}
	return service
}

// RelayDeployment runs the relays against the Southbound address in the central's status.
func RelayDeployment(central *v1alpha1.OVNCentral, image workload.Image) *appsv1.Deployment {
	component, spec, source := Relay(central.Name), central.Spec.Relay, Southbound(central)

	relay := container("relay", image, "run-relay.sh", ovnRunMount, tlsMount)
	relay.Resources = workload.ResourcesOr(spec.Resources, daemonResources(1))
	relay.Env = []corev1.EnvVar{
		env("OVN_SB_DB", source.pinnedAddress()),
		envNumber("CLIENT_PORT", source.ClientPort),
		envNumber("INACTIVITY_PROBE_MS", ptr.Deref(source.Spec.InactivityProbeMs, 0)),
		envFromPod("POD_IP", "status.podIP"),
		env("OVS_RUNDIR", ovnRunDir),
	}
	relay.Ports = []corev1.ContainerPort{{Name: "client", Protocol: corev1.ProtocolTCP, ContainerPort: source.ClientPort}}
	probeReadiness(&relay, "probe-relay.sh")

	template := pod(component, centralScripts(central.Name), emptyVolume(ovnRunMount), tlsVolume(component.Name()))
	template.Spec.Containers = []corev1.Container{relay}
	workload.Place(&template.Spec, &spec.Workload)
	component.Spread(&template.Spec)

	return &appsv1.Deployment{ObjectMeta: component.Meta(), Spec: appsv1.DeploymentSpec{
		Replicas: new(spec.Replicas), Selector: component.Selector(), Template: template,
	}}
}

// RelayAddress is "" while the relays' Service has no cluster IP.
func RelayAddress(central *v1alpha1.OVNCentral, service *corev1.Service) string {
	return Southbound(central).InternalAddress([]string{service.Spec.ClusterIP})
}

// LastRelayNodeAddress is the published node address, unless the spec has given up the port that it names.
func LastRelayNodeAddress(central *v1alpha1.OVNCentral) string {
	relay, last := central.Spec.Relay, central.Status.RelayDBAddress
	if relay == nil || !relay.ExternallyReachable || !strings.HasSuffix(last, fmt.Sprintf(":%d", relay.EffectiveNodePort())) {
		return ""
	}
	return last
}

// RelayNodeAddress lists the nodes of the relay pods. While pods come or go the last list stays, unless every
// relay has left its nodes: the port answers on every node, and each change has to be carried to every chassis.
func RelayNodeAddress(central *v1alpha1.OVNCentral, pods []corev1.Pod) string {
	var hostIPs []string
	for _, pod := range pods {
		ended := pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
		if pod.Status.HostIP != "" && pod.DeletionTimestamp.IsZero() && !ended {
			hostIPs = append(hostIPs, pod.Status.HostIP)
		}
	}
	relay := central.Spec.Relay
	entries := strings.Split(remotes(hostIPs, func(int) int32 { return relay.EffectiveNodePort() }), ",")
	last := LastRelayNodeAddress(central)
	stillServes := slices.ContainsFunc(strings.Split(last, ","), func(entry string) bool { return slices.Contains(entries, entry) })
	if last != "" && len(hostIPs) != int(relay.Replicas) && (len(hostIPs) == 0 || stillServes) {
		return last
	}
	slices.Sort(entries)
	return strings.Join(slices.Compact(entries), ",")
}
