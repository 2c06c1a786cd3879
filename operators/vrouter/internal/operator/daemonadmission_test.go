package operator_test

import (
	"context"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func (s scene) object(kind, name, spec string) client.Object {
	return s.manifest(fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s}, spec: {%s}}", v1.GroupVersion, kind, name, spec))
}

func viaDaemon(settings string) string {
	return "provider: {type: vrouter-daemon, daemon: {" + settings + "}}"
}

func (s scene) patchSpec(as client.Client, obj client.Object, spec string) error {
	return as.Patch(s.Context(), obj, mergePatch(`{"spec": `+spec+`}`))
}

func testDaemonRefusals(s scene) {
	for _, c := range []struct{ kind, spec, want string }{
		{v1.KindTarget, "provider: {type: vrouter-daemon}", "provider.daemon must be set"},
		{v1.KindTarget, viaDaemon("agentID: a"), "provider.daemon.address must be set"},
		{v1.KindTarget, viaDaemon("address: 'd.invalid:1', agentID: ''"), "provider.daemon.agentID must be set"},
		{v1.KindTarget, viaDaemon("address: d.invalid, agentID: a"), "must be HOST:PORT"},
		{v1.KindTarget, viaDaemon("address: 'd.invalid:0', agentID: a"), "must be HOST:PORT"},
		{v1.KindTarget, viaDaemon("address: 'https://d.invalid:1', agentID: a"), "must be HOST:PORT"},
		{v1.KindTarget, viaDaemon("address: 'd.invalid:1', agentID: a, tls: {secretRef: {name: s, namespace: other}}"), "cross-namespace"},
		{v1.KindTarget, viaDaemon("address: 'd.invalid:1', daemonRef: {name: d}, agentID: a"), "must not be set together"},
		{v1.KindTarget, viaDaemon("tls: {secretRef: {name: s}}, daemonRef: {name: d}, agentID: a"), "must not be set together"},
		{v1.KindTarget, viaDaemon("daemonRef: {name: d, namespace: other}, agentID: a"), "cross-namespace"},
		{v1.KindTarget, viaDaemon("daemonRef: {name: d}, agentID: a/b"), "is not an agent ID"},
		{v1.KindTarget, viaDaemon("daemonRef: {name: d}, agentID: a, timeoutSeconds: -1"), "must not be negative"},
		{v1.KindTarget, viaDaemon("daemonRef: {name: d}, agentID: a, disconnectPolicy: Drop"), `Unsupported value: "Drop"`},
		{v1.KindTarget, viaDaemon("daemonRef: {name: d}, agentID: a") + ", targetClusterRef: {name: c}", "spec.targetClusterRef: Forbidden"},
		{v1.KindDaemon, "replicas: 2", "spec.redis: Required value: more than one replica needs redis"},
		{v1.KindDaemon, "replicas: 0", "spec.replicas"},
		{v1.KindDaemon, "redis: {address: 'redis://r.invalid'}", "spec.redis.address: Invalid value: must be HOST:PORT"},
		{v1.KindDaemon, "redis: {address: 'r.invalid:1', username: $(A)}", "spec.redis.username"},
		{v1.KindDaemon, "redis: {address: 'r.invalid:1', tls: {caSecretRef: {name: other/ca}}}", "spec.redis.tls.caSecretRef.name"},
		{v1.KindDaemon, "agents: {serviceType: ClusterIP}", `Unsupported value: "ClusterIP"`},
		{v1.KindDaemon, "agents: {nodePort: 70000}", "spec.agents.nodePort"},
		{v1.KindDaemon, "agents: {host: 'd.invalid:1'}", "with no port"},
		{v1.KindDaemon, "agents: {annotations: {'a b': c}}", "spec.agents.annotations"},
		{v1.KindDaemon, "agents: {loadBalancerSourceRanges: [192.0.2.0/24]}", "needs serviceType LoadBalancer"},
		{v1.KindDaemon, "agents: {serviceType: LoadBalancer, loadBalancerSourceRanges: [all]}", "loadBalancerSourceRanges[0]"},
		{v1.KindDaemon, "image: {repository: r}", "exactly one of image.tag or image.digest"},
		{v1.KindDaemon, "priorityClassName: High", "spec.priorityClassName"},
		{v1.KindDaemon, "tolerations: [{operator: Equal}]", "operator must be Exists"},
		{v1.KindDaemon, "resources: {requests: {cpu: 2}, limits: {cpu: 1}}", "must not exceed limit"},
		{v1.KindDaemon, "verticalAutoscaling: {updateMode: Initial, minAllowed: {cpu: 2}, maxAllowed: {cpu: 1}}", "must not exceed maxAllowed"},
	} {
		s.wantRefusal(s.cluster.Client.Create(s.Context(), s.object(c.kind, "bad", c.spec), client.DryRunAll), c.want)
	}
	for name, want := range map[string]string{"a.b": "hold no dot", strings.Repeat("a", v1.MaxDaemonNameLength+1): "at most 48"} {
		s.wantRefusal(s.cluster.Client.Create(s.Context(), s.object(v1.KindDaemon, name, "")), want)
	}

	local := s.manifest(fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: local}}", v1.GroupVersion, v1.KindDaemon))
	remote := s.object(v1.KindDaemon, "remote", "targetClusterRef: {name: c}")
	s.create(local, remote)
	for _, daemon := range []client.Object{local, remote} {
		s.wantRefusal(s.patchSpec(s.cluster.Client, daemon, `{"targetClusterRef": {"name": "d"}}`), "targetClusterRef is immutable")
	}
	s.wantRefusal(s.patchSpec(s.cluster.Client, remote, "null"), "targetClusterRef is immutable")
	testenv.AwaitCondition(s, s.cluster, &v1.VRouterDaemon{ObjectMeta: s.meta("local")}, v1.ConditionTLSReady, metav1.ConditionFalse, api.ReasonCertManagerUnavailable)
}

type heard struct{ strings.Builder }

func (h *heard) HandleWarningHeaderWithContext(_ context.Context, _ int, _, text string) {
	h.WriteString(text)
}

func testDaemonWarnings(s scene) {
	config, warnings := rest.CopyConfig(s.cluster.Config), &heard{}
	config.WarningHandlerWithContext = warnings
	listening, err := client.New(config, client.Options{Scheme: s.cluster.Client.Scheme()})
	testenv.Must(s, err)
	for _, c := range []struct{ kind, spec, want string }{
		{v1.KindTarget, viaDaemon("address: 'vrouter-daemon.vrouter-system.svc:50052', agentID: any ID"), "plaintext"},
		{v1.KindTarget, viaDaemon("address: '[2001:db8::1]:1', agentID: a, tls: {secretRef: {name: s}}"), ""},
		{v1.KindTarget, viaDaemon("daemonRef: {name: later}, agentID: a"), ""},
		{v1.KindDaemon, "replicas: 2, redis: {address: 'r.invalid:1'}", "unencrypted"},
		{v1.KindDaemon, "replicas: 2, redis: {address: 'r.invalid:1', tls: {}}", ""},
		{v1.KindDaemon, "redis: {address: 'r.invalid:1', tls: {caSecretRef: {name: ca}}}", ""},
	} {
		warnings.Reset()
		testenv.Must(s, listening.Create(s.Context(), s.object(c.kind, "a", c.spec), client.DryRunAll))
		if got := warnings.String(); !strings.Contains(got, c.want) || c.want == "" && got != "" {
			s.Errorf("%s: the warnings are %q", c.spec, got)
		}
	}
}

func testDaemonDeletionGuard(s scene) {
	used, spare := s.object(v1.KindDaemon, "used", ""), s.object(v1.KindDaemon, "spare", "")
	target := s.object(v1.KindTarget, "a", viaDaemon("daemonRef: {name: used}, agentID: a"))
	s.create(used, spare, target)
	s.wantRefusal(s.cluster.Client.Delete(s.Context(), used), `still referenced by VRouterTarget "a"`)
	for _, obj := range []client.Object{spare, target, used} {
		testenv.Must(s, s.cluster.Client.Delete(s.Context(), obj))
	}
}

// The Secrets do not exist, so nothing is dialled.
func testDaemonSecrets(s scene) {
	tenant := s.clientOf("borrower")
	s.grant("borrower", s.namespace, v1.GroupVersion.Group, "*")
	testenv.Eventually(s, "the tenant may create daemons", func() error { return tenant.Create(s.Context(), s.object(v1.KindDaemon, "own", "")) })
	target := s.object(v1.KindTarget, "a", viaDaemon("address: 'd.invalid:1', agentID: a, tls: {secretRef: {name: s}}"))
	daemon := s.object(v1.KindDaemon, "a", "redis: {address: 'r.invalid:1', passwordSecretRef: {name: s, key: k}}")
	const refusal = `"borrower" may not use Secret "s"`
	s.wantRefusal(tenant.Create(s.Context(), target), refusal)
	s.wantRefusal(tenant.Create(s.Context(), daemon), refusal)
	s.create(target, daemon)
	s.wantRefusal(s.patchSpec(tenant, target, `{"provider": {"daemon": {"agentID": "b"}}}`), refusal)
	s.wantRefusal(s.patchSpec(tenant, daemon, `{"redis": {"address": "mine.invalid:1"}}`), refusal)
	s.wantRefusal(s.patchSpec(tenant, daemon, `{"image": {"repository": "mine", "tag": "1"}}`), refusal)
	testenv.Must(s, s.patchSpec(tenant, target, `{"params": {"asn": 1}}`))
	testenv.Must(s, s.patchSpec(tenant, daemon, `{"replicas": 2}`))
}
