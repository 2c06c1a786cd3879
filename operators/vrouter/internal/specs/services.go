package specs

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
)

// AgentService is what routers dial. It exposes no other port.
func AgentService(daemon *v1.VRouterDaemon) *corev1.Service {
	spec := daemon.Spec.Agents
	service := &corev1.Service{ObjectMeta: component(daemon, "agents").Meta(), Spec: corev1.ServiceSpec{
		Type:                     spec.ServiceType,
		Selector:                 Server(daemon).Labels(),
		Ports:                    []corev1.ServicePort{servicePort("agents", pb.AgentPort)},
		LoadBalancerSourceRanges: spec.LoadBalancerSourceRanges,
	}}
	service.Annotations, service.Spec.Ports[0].NodePort = spec.Annotations, spec.NodePort
	return service
}

// ControlService serves control clients and scrapers inside the cluster.
func ControlService(daemon *v1.VRouterDaemon) *corev1.Service {
	return &corev1.Service{ObjectMeta: Control(daemon).Meta(), Spec: corev1.ServiceSpec{
		Type:     corev1.ServiceTypeClusterIP,
		Selector: Server(daemon).Labels(),
		Ports:    []corev1.ServicePort{servicePort("control", pb.ControlPort), servicePort("metrics", pb.MetricsPort)},
	}}
}

func servicePort(name string, port int32) corev1.ServicePort {
	return corev1.ServicePort{Name: name, Protocol: corev1.ProtocolTCP, Port: port, TargetPort: intstr.FromString(name)}
}

// AgentAddress is what agents dial, given the stored AgentService and the server's pods. It is "" while not known.
func AgentAddress(daemon *v1.VRouterDaemon, service *corev1.Service, pods []corev1.Pod) string {
	host, port := daemon.Spec.Agents.Host, service.Spec.Ports[0].Port
	if service.Spec.Type == corev1.ServiceTypeNodePort {
		port = service.Spec.Ports[0].NodePort
		host = cmp.Or(host, nodeIP(daemon.Status.AgentAddress, port, pods))
	} else if ingress := service.Status.LoadBalancer.Ingress; len(ingress) > 0 {
		host = cmp.Or(host, ingress[0].Hostname, ingress[0].IP)
	}
	if host == "" {
		return ""
	}
	return net.JoinHostPort(host, strconv.Itoa(int(port)))
}

// nodeIP picks the node of a pod. The last one stays for as long as it has a pod, or no node has.
func nodeIP(published string, port int32, pods []corev1.Pod) string {
	var nodes []string
	for _, pod := range pods {
		if pod.Status.HostIP != "" && pod.DeletionTimestamp.IsZero() && pod.Status.Phase != corev1.PodFailed {
			nodes = append(nodes, pod.Status.HostIP)
		}
	}
	last, err := netip.ParseAddrPort(published)
	switch {
	case err == nil && int32(last.Port()) == port && (len(nodes) == 0 || slices.Contains(nodes, last.Addr().String())):
		return last.Addr().String()
	case len(nodes) == 0:
		return ""
	default:
		return slices.Min(nodes)
	}
}
