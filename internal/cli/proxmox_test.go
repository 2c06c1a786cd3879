package cli_test

import (
	"regexp"
	"strings"
	"testing"
)

func TestProxmoxTargetsRenderAsAnyOther(t *testing.T) {
	text := readFile(t, site)
	moved := regexp.MustCompile(`provider: \{kubevirt: .*?\}\}`).ReplaceAllString(text, "provider: {type: proxmox, proxmox: {vmid: 100, clusterRef: {name: pve}}}")
	if strings.Contains(moved, "kubevirt") {
		t.Fatal("a target is still on KubeVirt")
	}
	const cluster = `---
apiVersion: vrouter.kojuro.date/v1
kind: ProxmoxCluster
metadata: {name: pve}
spec: {endpoints: ["https://pve1.example.com:8006"], credentialsRef: {name: token}}
`
	for _, input := range []string{moved, moved + cluster} {
		if got := run(input, "render", "-f", "-"); got != (result{out: readFile(t, "testdata/configs.yaml")}) {
			t.Errorf("%+v", got)
		}
	}
}
