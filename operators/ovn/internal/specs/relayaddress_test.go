package specs

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

func TestRelayNodeAddressWhileReplicasAreMissing(t *testing.T) {
	const last = "ssl:192.0.2.1:30661,ssl:192.0.2.2:30661"
	central := &v1alpha1.OVNCentral{}
	central.Spec.Relay = &v1alpha1.RelaySpec{Replicas: 2, ExternallyReachable: true}
	central.Status.RelayDBAddress = last
	for hostIP, want := range map[string]string{"": last, "192.0.2.2": last, "192.0.2.9": "ssl:192.0.2.9:30661"} {
		if got := RelayNodeAddress(central, []corev1.Pod{{Status: corev1.PodStatus{HostIP: hostIP}}}); got != want {
			t.Errorf("with one relay on %q: got %s", hostIP, got)
		}
	}
}
