package v1

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestOnlyAPlaintextAgentCanBeClaimedFromAnotherNamespace(t *testing.T) {
	id := func(namespace string, tls *DaemonTLS) string {
		return (&VRouterTarget{ObjectMeta: metav1.ObjectMeta{Namespace: namespace}, Spec: VRouterTargetSpec{Provider: ProviderConfig{
			Type: ProviderVRouterDaemon, Daemon: &DaemonConfig{Address: "daemon.example:50052", AgentID: "a", TLS: tls},
		}}}).RouterID()
	}
	secured := &DaemonTLS{SecretRef: NameRef{Name: "control"}}
	if id("ours", nil) != id("theirs", nil) {
		t.Errorf("one router is both %s and %s", id("ours", nil), id("theirs", nil))
	}
	if ours := id("ours", secured); ours == id("theirs", nil) || ours == id("theirs", secured) {
		t.Errorf("another namespace can claim %s", ours)
	}
}
