package v1

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestProxmoxAPIURL(t *testing.T) {
	for endpoint, want := range map[string]string{
		"https://pve:8006":            "https://pve:8006/api2/json",
		"HTTPS://pve:8006/":           "https://pve:8006/api2/json",
		"https://pve:8006/api2/json/": "https://pve:8006/api2/json",
		"http://[fd00::1]/pve":        "http://[fd00::1]/pve/api2/json",
		"":                            "",
		"pve:8006":                    "",
		"https://:8006":               "",
		"https://root:secret@pve":     "",
		"https://pve:8006/#v1:0:18":   "",
		"https://pve/other?":          "",
	} {
		if got, err := ProxmoxAPIURL(endpoint); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v", endpoint, got, err)
		}
	}
	if got, err := ProxmoxAPIURL(" https://pve\r\n"); got != "https://pve/api2/json" {
		t.Errorf("white space gives %q, %v", got, err)
	}
}

func TestProxmoxRouterID(t *testing.T) {
	id := func(namespace, name string, cluster NameRef, vmid int32) string {
		return (&VRouterTarget{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Spec: VRouterTargetSpec{Provider: ProviderConfig{
			Type: ProviderProxmox, Proxmox: &ProxmoxConfig{VMID: vmid, ClusterRef: cluster}, KubeVirt: &KubeVirtConfig{Name: "ignored"},
		}}}).RouterID()
	}
	// The ID is part of each stored digest, so a new form would apply every config again.
	const want = "proxmox/site/pve/100"
	for _, same := range []string{id("site", "a", NameRef{Name: "pve"}, 100), id("site", "b", NameRef{Namespace: "site", Name: "pve"}, 100)} {
		if same != want {
			t.Errorf("got %q, want %q", same, want)
		}
	}
	for name, other := range map[string]string{
		"another VM":           id("site", "a", NameRef{Name: "pve"}, 101),
		"another namespace":    id("other", "a", NameRef{Name: "pve"}, 100),
		"a reference inwards":  id("other", "a", NameRef{Namespace: "site", Name: "pve"}, 100),
		"a reference outwards": id("site", "a", NameRef{Namespace: "other", Name: "pve"}, 100),
	} {
		if other == want {
			t.Errorf("%s claims the router", name)
		}
	}
}
