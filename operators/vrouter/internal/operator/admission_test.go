package operator_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/operator"
)

// TestWithRealProvider runs the operator as it ships, with its webhooks.
func TestWithRealProvider(t *testing.T) {
	t.Parallel()
	cluster := startCluster(t, generated+"webhook")
	cluster.Run(t, operator.New())
	runScenes(t, cluster, nil, map[string]func(scene){
		"bad specs are refused":                          testRefusals,
		"a mode ignores the fields of another":           testUnusedRolloutFields,
		"what is referenced cannot be deleted":           testDeletionGuards,
		"a selected target can be deleted":               testDeletingSelectedTargets,
		"a stale spec does not block deletion":           testTerminatingExemption,
		"a kubeconfig Secret reaches a cluster":          testKubeconfigSecret,
		"a kubeconfig needs the right to read it":        testKubeconfigNeedsTheRightToReadIt,
		"a VM elsewhere needs the right to exec":         testVMInAnotherNamespace,
		"bad daemons and agents are refused":             testDaemonRefusals,
		"plaintext draws a warning":                      testDaemonWarnings,
		"a daemon in use cannot be deleted":              testDaemonDeletionGuard,
		"a daemon's Secrets need the right to read them": testDaemonSecrets,
		"the example is admitted and rendered":           testExample,
		"KubeVirt is used once it is installed":          testKubeVirtArrives,
		"a registration guards the VM's namespace":       testRegistrationScope,
	})
}

func (s scene) wantRefusal(err error, parts ...string) {
	s.Helper()
	if err == nil {
		s.Errorf("the request was admitted, want %q", parts)
		return
	}
	s.wantText(err.Error(), parts...)
}

func (s scene) manifest(text string) *unstructured.Unstructured {
	s.Helper()
	obj := &unstructured.Unstructured{}
	testenv.Must(s, yaml.Unmarshal([]byte(text), obj))
	obj.SetNamespace(s.namespace)
	return obj
}

func testUnusedRolloutFields(s scene) {
	s.create(s.target("a"), s.template("set a b"))
	for i, rollout := range []string{
		"{}", "{pollInterval: -1s, waitInterval: -1s}",
		"{mode: WaitForApplied, waitInterval: -1s}", "{mode: FixedInterval, waitInterval: 1s, waitAfterApplied: -1s}",
	} {
		s.create(s.manifest(fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: b%d}, spec: {templateRefs: [{name: base}], targetRefs: [{name: a}], rollout: %s}}",
			v1.GroupVersion, v1.KindBinding, i, rollout)))
	}
}

func testRefusals(s scene) {
	s.create(s.target("a"), s.template("set a b"))
	const refs = "templateRefs: [{name: base}], targetRefs: [{name: a}]"
	for _, c := range []struct{ kind, spec, want string }{
		{v1.KindTemplate, `config: "a\n{{ if }}"`, "spec.config: Invalid value: line 2: missing value for if"},
		{v1.KindTemplate, `commands: "{{ env 1 }}"`, `spec.commands: Invalid value: line 1: function "env" not defined`},
		{v1.KindBinding, refs + ", rollout: {mode: Canary}", `spec.rollout.mode: Unsupported value: "Canary"`},
		{v1.KindBinding, refs + ", rollout: {mode: FixedInterval}", "spec.rollout.waitInterval must be greater than zero"},
		{v1.KindBinding, refs + ", rollout: {mode: WaitForApplied, pollInterval: -1s}", "spec.rollout.pollInterval must not be negative"},
		{v1.KindBinding, refs + ", rollout: {mode: WaitForApplied, waitAfterApplied: -1s}", "spec.rollout.waitAfterApplied must not be negative"},
		{v1.KindBinding, refs + ", rollout: {waitInterval: soon}", "must be a duration"},
		{v1.KindTarget, "targetClusterRef: {name: c}, provider: {kubevirt: {name: a, kubeconfig: {secretRef: {name: s, key: k}}}}", "must not both be set"},
		{v1.KindTarget, "provider: {kubevirt: {name: a, kubeconfig: {secretRef: {name: s}}}}", "secretRef.key: Required"},
		{v1.KindTarget, "provider: {kubevirt: {name: a, kubeconfig: {secretRef: {name: other/s, key: k}}}}", "secretRef.name: Invalid"},
		{v1.KindParams, "params: [1]", "must be of type object"},
		{v1.KindTarget, "provider: {}", "provider.kubevirt must be set"},
		{v1.KindTarget, "provider: {kubevirt: {name: ''}}", "provider.kubevirt.name must be set"},
		{v1.KindTarget, "provider: {kubevirt: {name: a/b}}", "spec.provider.kubevirt.name: Invalid value"},
		{v1.KindTarget, "provider: {type: other}", `Unsupported value: "other"`},
		{v1.KindBinding, "templateRef: {name: base}, targetRefs: []", "spec.targetRefs must not be empty"},
		{v1.KindBinding, "templateRef: {name: base}", "spec.targetRefs must not be empty"},
		{v1.KindBinding, refs + ", targetSelector: {matchLabels: {}}", "spec.targetSelector: Invalid value: it must not be empty"},
		{v1.KindBinding, refs + ", targetSelector: {matchExpressions: [{key: a, operator: Near}]}", `"Near" is not a valid`},
		{v1.KindBinding, refs + ", rollout: {mode: FixedInterval, waitInterval: 1s, canary: 1}", "canary: Forbidden: needs mode WaitForApplied"},
		{v1.KindBinding, refs + ", rollout: {batchSize: 2}", "batchSize: Forbidden: needs mode"},
		{v1.KindBinding, refs + ", rollout: {antiAffinityLabels: [pair]}", "antiAffinityLabels: Forbidden: needs mode"},
		{v1.KindBinding, refs + ", rollout: {mode: WaitForApplied, antiAffinityLabels: [pair=a]}", "antiAffinityLabels[0]: Invalid"},
		{v1.KindBinding, refs + ", rollout: {mode: WaitForApplied, batchSize: 0}", "must be a count of at least 1"},
		{v1.KindBinding, refs + ", rollout: {mode: WaitForApplied, batchSize: 101%}", "must be a count of at least 1"},
		{v1.KindBinding, refs + ", rollout: {mode: WaitForApplied, canary: -1}", "spec.rollout.canary: Invalid value: -1"},
		{v1.KindBinding, refs + ", mode: Merge, migrate: true", "migrate needs mode Replace"},
		{v1.KindBinding, refs + ", deletionPolicy: Delete", "deletionPolicy Delete needs mode Merge"},
		{v1.KindBinding, refs + ", verify: {timeout: 0s}", "must be a duration from 1s to 1h"},
		{v1.KindBinding, refs + ", verify: {stableFor: -1s}", "must be a duration from 0s to 1h"},
		{v1.KindBinding, refs + ", verify: {confirmTimeout: 2h}", "must be a duration from 5s to 1h"},
		{v1.KindBinding, refs + ", drift: {interval: 1s}", "must be a duration of at least 5s"},
		{v1.KindBinding, refs + ", drift: {policy: Fix}", `spec.drift.policy: Unsupported value: "Fix"`},
		{v1.KindConfig, "targetRef: {name: a}, previewOf: other", "previewOf needs dryRun"},
		{v1.KindConfig, "targetRef: {name: a}, import: true", "import needs dryRun"},
		{v1.KindConfig, "targetRef: {name: a}, import: true, dryRun: true, commands: set a", "neither config nor commands"},
		{v1.KindTemplate, `checks: "ping {{ .a"`, "spec.checks: Invalid value: line 1: unclosed action"},
		{v1.KindBinding, "targetRefs: [{name: a}]", "at least one of spec.templateRef or spec.templateRefs"},
		{v1.KindBinding, refs + ", templateRef: {name: x}", `spec.templateRef.name: Invalid value: "x": VRouterTemplate "x" not found`},
		{v1.KindBinding, refs + ", paramsRefs: [{name: x}]", `VRouterParams "x" not found`},
		{v1.KindBinding, "templateRefs: [{name: base}], targetRefs: [{name: a}, {name: x}]", "spec.targetRefs[1].name"},
		{v1.KindBinding, refs + ", paramsRefs: [{name: x, namespace: other}]", "cross-namespace references are rejected"},
		{v1.KindConfig, "targetRef: {name: x}", `VRouterTarget "x" not found`},
		{v1.KindConfig, "targetRef: {name: a, namespace: other}", "cross-namespace references are rejected"},
		{v1.KindConfig, "targetRef: {name: a}, applyTimeout: 0s", "at least 1s"},
		{v1.KindConfig, "targetRef: {name: a}, applyTimeout: soon", "spec.applyTimeout"},
		{v1.KindConfig, "targetRef: {name: a}, mode: Patch", `Unsupported value: "Patch"`},
	} {
		obj := s.manifest(fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: bad}, spec: {%s}}", v1.GroupVersion, c.kind, c.spec))
		s.wantRefusal(s.cluster.Client.Create(s.Context(), obj), c.want)
	}
}

func testDeletionGuards(s scene) {
	target, shared, config := s.target("a"), &v1.VRouterParams{ObjectMeta: s.meta("site")}, s.config("direct", "a")
	binding := s.binding("a")
	binding.Spec.ParamsRefs, binding.Spec.Suspend = []v1.NameRef{{Name: "site"}}, true
	s.create(target, shared, s.template("set a b"), binding, config)
	remove := func(obj client.Object) error { return s.cluster.Client.Delete(s.Context(), obj) }

	s.wantRefusal(remove(shared), `still referenced by VRouterBinding "edge"`)
	s.wantRefusal(remove(target), `still referenced by VRouterBinding "edge" and 1 more`)
	testenv.Must(s, remove(binding))
	testenv.Must(s, remove(shared))
	s.wantRefusal(remove(target), `still referenced by VRouterConfig "direct"`)
	testenv.Must(s, remove(config))
	testenv.Must(s, remove(target))
}

func testDeletingSelectedTargets(s scene) {
	edge := map[string]string{"role": "edge"}
	a, b, binding := s.target("a"), s.target("b"), s.binding()
	a.Labels, b.Labels, binding.Spec.TargetSelector = edge, edge, &metav1.LabelSelector{MatchLabels: edge}
	s.create(a, b, s.template("set a b"), binding)
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Pending: 2})
	testenv.Must(s, s.cluster.Client.Delete(s.Context(), a))
	testenv.AwaitGone(s, s.cluster, s.configOf(binding, "a"))

	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.Mode, binding.Spec.DeletionPolicy = v1.ModeMerge, v1.DeletionPolicyDelete })
	s.awaitCounts(binding, v1.RouterCounts{Total: 1, Pending: 1})
	s.wantRefusal(s.cluster.Client.Delete(s.Context(), b), `VRouterConfig "edge.b" (its clean-up needs the target`)
	s.label(b, nil)
	testenv.AwaitGone(s, s.cluster, s.configOf(binding, "b"))
	testenv.Must(s, s.cluster.Client.Delete(s.Context(), b))
}

func testTerminatingExemption(s scene) {
	target, template, binding := s.target("a"), s.template("set a b"), s.binding("a")
	binding.Finalizers = []string{"example.com/hold"}
	s.create(target, template, binding)
	testenv.Must(s, s.cluster.Client.Delete(s.Context(), template))
	release := client.RawPatch("application/merge-patch+json", []byte(`{"metadata": {"finalizers": null}}`))
	s.wantRefusal(s.cluster.Client.Patch(s.Context(), binding, release), "not found")

	testenv.Must(s, s.cluster.Client.Delete(s.Context(), binding))
	s.wantRefusal(s.cluster.Client.Delete(s.Context(), target), `VRouterBinding "edge"`)
	testenv.Must(s, s.cluster.Client.Patch(s.Context(), binding, release))
	testenv.AwaitGone(s, s.cluster, binding)
}

func (s scene) grant(user, namespace, group, resource string) {
	s.Helper()
	name := metav1.ObjectMeta{Namespace: namespace, GenerateName: user}
	role := &rbacv1.Role{ObjectMeta: name, Rules: []rbacv1.PolicyRule{{APIGroups: []string{group}, Resources: []string{resource}, Verbs: []string{"*"}}}}
	s.create(role)
	s.create(&rbacv1.RoleBinding{ObjectMeta: name, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: role.Name}, Subjects: []rbacv1.Subject{{Kind: "User", Name: user}}})
}

func (s scene) clientOf(user string) client.Client {
	s.Helper()
	config := rest.CopyConfig(s.cluster.Config)
	config.Impersonate.UserName = user
	impersonating, err := client.New(config, client.Options{Scheme: s.cluster.Client.Scheme()})
	testenv.Must(s, err)
	return impersonating
}

func testVMInAnotherNamespace(s scene) {
	tenant := s.clientOf("tenant")
	s.grant("tenant", s.namespace, v1.GroupVersion.Group, "vroutertargets")
	own := s.target("own")
	testenv.Eventually(s, "the tenant may create targets", func() error { return tenant.Create(s.Context(), own) })

	machines := s.cluster.Namespace(s, s.namespace+"-machines")
	elsewhere, byAdmin := s.target("elsewhere"), s.target("by-admin")
	elsewhere.Spec.Provider.KubeVirt.Namespace, byAdmin.Spec.Provider.KubeVirt.Namespace = machines, machines
	s.create(byAdmin)
	patch := func(target *v1.VRouterTarget, spec string) error {
		return tenant.Patch(s.Context(), target, client.RawPatch("application/merge-patch+json", []byte(`{"spec": `+spec+`}`)))
	}
	s.wantRefusal(tenant.Create(s.Context(), elsewhere), "pods/exec", machines)
	s.wantRefusal(patch(own, `{"provider": {"kubevirt": {"namespace": "`+machines+`"}}}`), "pods/exec")
	s.wantRefusal(patch(byAdmin, `{"provider": {"kubevirt": {"name": "another"}}}`), "pods/exec")
	testenv.Must(s, patch(byAdmin, `{"params": {"asn": 1}}`))

	s.grant("tenant", machines, "", "pods/exec")
	testenv.Eventually(s, "the right counts", func() error { return tenant.Create(s.Context(), elsewhere) })
}

func testExample(s scene) {
	example, err := os.ReadFile("../../../../docs/examples/routers.yaml")
	testenv.Must(s, err)
	for document := range strings.SplitSeq(string(example), "\n---\n") {
		testenv.Must(s, s.cluster.Client.Create(s.Context(), s.manifest(document), client.FieldValidation(metav1.FieldValidationStrict)))
	}
	binding := &v1.VRouterBinding{ObjectMeta: s.meta("routers")}
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Pending: 2})
	config := s.configOf(binding, "router-b")
	testenv.Must(s, testenv.Refresh(s, s.cluster, config))
	s.wantText(config.Spec.Config+config.Spec.Commands, "host-name router-b", "address 192.0.2.2/24", "name-server 192.0.2.53", "system-as 65002")
}
