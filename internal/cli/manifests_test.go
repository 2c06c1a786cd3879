package cli_test

import (
	"fmt"
	"strings"
	"testing"
)

// object is the manifest of a router resource.
func object(kind, metadata, spec string) string {
	return fmt.Sprintf("{apiVersion: vrouter.kojuro.date/v1, kind: VRouter%s, metadata: {name: %s}, spec: {%s}}\n---\n", kind, metadata, spec)
}

func vmTarget(name, more string) string {
	return object("Target", name, "provider: {kubevirt: {name: "+strings.Split(name, ",")[0]+"}}, "+more)
}

func direct(name, target, more string) string {
	return object("Config", name, "targetRef: {name: "+target+"}, commands: set system name-server 192.0.2.53, "+more)
}

func nameServer(address string) string { return object("Params", "site", "params: {dns: "+address+"}") }

func edgeBinding(more string) string {
	return object("Binding", "edge", "templateRefs: [{name: base}], paramsRefs: [{name: site}], "+more)
}

func ownedByEdge(target, more string) string {
	const owner = "{apiVersion: vrouter.kojuro.date/v1, kind: VRouterBinding, name: edge, uid: u, controller: true}"
	return direct("edge."+target+", ownerReferences: ["+owner+"]", target, more)
}

func inNamespace(namespace, manifests string) string {
	return strings.ReplaceAll(manifests, "metadata: {name:", "metadata: {namespace: "+namespace+", name:")
}

// diffSite has the binding "edge" with the routers a, b and c, and some routers that it leaves out.
func (f fleet) diffSite(t *testing.T, namespace string) {
	site := object("Template", "base", `commands: "set system name-server {{ .dns }}"`) + nameServer("192.0.2.53") +
		edgeBinding("targetRefs: [{name: a}, {name: b}, {name: c}]") +
		object("Binding", "broken", "templateRefs: [{name: absent}], targetRefs: [{name: silent}]") + direct("by-hand", "d", "") + direct("by-hand.a", "silent", "")
	for _, name := range []string{"a", "b", "c", "d", "silent", "stopped", "taken"} {
		site += vmTarget(name, "")
	}
	f.create(t, inNamespace(namespace, site+ownedByEdge("a", "")+ownedByEdge("b", "mode: Merge, deletionPolicy: Delete")+ownedByEdge("c", "")))
}
