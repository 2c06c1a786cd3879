package specs

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func TestGoldens(t *testing.T) {
	images := ImageDefaults{Image: &api.Image{Repository: "example.test/vrouter-operator", Tag: "1"}, PullPolicy: corev1.PullNever}
	owner := map[string]string{"owner": "edge"}
	for name, spec := range map[string]string{
		"plain": "{replicas: 1, agents: {serviceType: NodePort}}",
		"full": `
  replicas: 3
  image: {repository: example.test/other, tag: "2", pullPolicy: Always}
  tls: {issuerRef: {kind: ClusterIssuer, name: company}}
  agents: {serviceType: LoadBalancer, nodePort: 30051, annotations: {pool: routers}, loadBalancerSourceRanges: [192.0.2.0/24]}
  redis:
    address: redis:6379
    username: edge
    passwordSecretRef: {name: redis, key: password}
    tls: {caSecretRef: {name: redis-ca, key: ca.crt}}
  resources: {limits: {memory: 1Gi}}
  priorityClassName: high
  nodeSelector: {role: edge}`,
	} {
		daemon := testenv.Parse[v1.VRouterDaemon](t, "metadata: {name: edge, namespace: demo}\nspec: "+spec)
		image, _ := images.Resolve(daemon)
		objects := []any{Deployment(daemon, image), Server(daemon).DisruptionBudget(), AgentService(daemon), ControlService(daemon)}
		for _, certificate := range Certificates(daemon, owner) {
			objects = append(objects, certificate)
		}
		if ca := CA(daemon, owner); daemon.Spec.TLS.IssuerRef == nil {
			objects = append(objects, ca.Signer, ca.Certificate, ca.Issuer)
		}
		testenv.GoldenYAML(t, name, objects...)
	}
}

func TestAgentAddress(t *testing.T) {
	const nodePort, balancer = "spec: {type: NodePort, ports: [{port: 50051, nodePort: 30051}]}", "spec: {type: LoadBalancer, ports: [{port: 50051}]}"
	const ingress = balancer + "\nstatus: {loadBalancer: {ingress: [%s]}}"
	for name, c := range map[string]struct{ host, last, service, nodes, want string }{
		"no pod":                  {service: nodePort},
		"the lowest node":         {service: nodePort, nodes: "192.0.2.2 192.0.2.1", want: "192.0.2.1:30051"},
		"IPv6":                    {service: nodePort, nodes: "2001:db8::1", want: "[2001:db8::1]:30051"},
		"the last node has a pod": {service: nodePort, last: "192.0.2.2:30051", nodes: "192.0.2.2 192.0.2.1", want: "192.0.2.2:30051"},
		"no node has a pod":       {service: nodePort, last: "192.0.2.2:30051", want: "192.0.2.2:30051"},
		"the pods have moved":     {service: nodePort, last: "192.0.2.2:30051", nodes: "192.0.2.3", want: "192.0.2.3:30051"},
		"the port has changed":    {service: nodePort, last: "192.0.2.2:30000"},
		"a host for nodes":        {service: nodePort, host: "edge.example", nodes: "192.0.2.1", want: "edge.example:30051"},
		"no load balancer":        {service: balancer, last: "192.0.2.2:30051", nodes: "192.0.2.2"},
		"its IP":                  {service: fmt.Sprintf(ingress, "{ip: 192.0.2.9}"), want: "192.0.2.9:50051"},
		"its name":                {service: fmt.Sprintf(ingress, "{ip: 192.0.2.9, hostname: lb.example}"), want: "lb.example:50051"},
		"a host for it":           {service: fmt.Sprintf(ingress, "{ip: 192.0.2.9}"), host: "edge.example", want: "edge.example:50051"},
	} {
		daemon := &v1.VRouterDaemon{}
		daemon.Spec.Agents.Host, daemon.Status.AgentAddress = c.host, c.last
		pods := []corev1.Pod{{}, {Status: corev1.PodStatus{HostIP: "192.0.2.0", Phase: corev1.PodFailed}}}
		for ip := range strings.FieldsSeq(c.nodes) {
			pods = append(pods, corev1.Pod{Status: corev1.PodStatus{HostIP: ip}})
		}
		if got := AgentAddress(daemon, testenv.Parse[corev1.Service](t, c.service), pods); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
