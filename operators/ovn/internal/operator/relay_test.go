package operator

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	vpav1 "k8s.io/autoscaler/vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// runRelays puts a relay on each of the nodes.
func (s *site) runRelays(hostIPs ...string) {
	s.t.Helper()
	deployment := await[*appsv1.Deployment](s, "ovn-sb-relay")
	for i, ip := range hostIPs {
		s.putPod(fmt.Sprintf("ovn-sb-relay-%d", i), deployment.Spec.Template.Labels, corev1.PodStatus{HostIP: ip})
	}
	setStatus(s, deployment, func() {
		n := int32(len(hostIPs))
		deployment.Status = appsv1.DeploymentStatus{ObservedGeneration: deployment.Generation, Replicas: n, UpdatedReplicas: n, ReadyReplicas: n, AvailableReplicas: n}
	})
}

func testRelay(t *testing.T, w *world) {
	s := w.remote(t, "relay")
	central := s.readyCentral(s.central())
	expect(s, central, "RelayReady", yes, "RelayNotRequired", "spec.relay is not set")
	change := func(change func()) { testenv.Edit(t, w.management, central, change) }

	// A member is down throughout.
	s.setReadyMembers("sb", 2)
	change(func() {
		central.Spec.Relay = &v1alpha1.RelaySpec{Replicas: 3, Workload: api.Workload{VerticalAutoscaling: &api.VerticalAutoscaling{UpdateMode: "Initial"}}}
	})
	expect(s, central, "TLSReady", no, "CertificatePending", "ovn-sb-relay")
	s.issueCertificate("ovn-sb-relay", keypair())
	expect(s, central, "RelayReady", no, "DeploymentProgressing", "Waiting for the sb-relay Deployment")
	s.runRelays("192.0.2.9", "192.0.2.10", "192.0.2.9")
	inside := "ssl:" + await[*corev1.Service](s, "ovn-sb-relay").Spec.ClusterIP + ":6642"
	expect(s, central, "RelayReady", yes, "DeploymentReady", "available at "+inside)
	expect(s, central, "VPAReady", yes, "VPAReady", "ovn-sb-relay")
	autoscaler := await[*vpav1.VerticalPodAutoscaler](s, "ovn-sb-relay")
	addresses := func(what string, want ...string) {
		t.Helper()
		equal(t, what, []string{central.Status.RelayAddress, central.Status.RelayDBAddress}, want)
	}
	addresses("added", inside, "")

	change(func() { central.Spec.Relay.ExternallyReachable, central.Spec.Relay.NodePort = true, 31661 })
	const published = "ssl:192.0.2.10:31661,ssl:192.0.2.9:31661"
	expect(s, central, "RelayReady", yes, "DeploymentReady", " and at "+published+" outside the cluster")
	requireQuiet(s, central)
	remove(s, w.target, await[*corev1.Pod](s, "ovn-sb-relay-1"))
	testenv.RequestPass(t, w.management, central)
	addresses("while a pod is gone", inside, published)
	s.runRelays("192.0.2.9", "192.0.2.9", "192.0.2.9")

	change(func() { central.Spec.Relay.NodePort = 31662 })
	expect(s, central, "RelayReady", yes, "DeploymentReady", "")
	addresses("moved", inside, "ssl:192.0.2.9:31662")
	equal(t, "port", await[*corev1.Service](s, "ovn-sb-relay").Spec.Ports[0].NodePort, 31662)

	change(func() { central.Spec.Relay.ExternallyReachable, central.Spec.Relay.NodePort = false, 0 })
	expect(s, central, "RelayReady", yes, "DeploymentReady", "")
	addresses("withdrawn", inside, "")
	equal(t, "Service", await[*corev1.Service](s, "ovn-sb-relay").Spec.Type, corev1.ServiceTypeClusterIP)

	change(func() { central.Spec.Relay = nil })
	expect(s, central, "RelayReady", yes, "RelayNotRequired", "")
	addresses("removed", "", "")
	testenv.AwaitGone(t, w.target, autoscaler)
	equal(t, "a child is left", slices.ContainsFunc(s.names(), func(name string) bool { return strings.Contains(name, "relay") }), false)
}
