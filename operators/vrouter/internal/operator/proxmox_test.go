package operator_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/operator"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/proxmox/proxmoxtest"
)

func TestProxmox(t *testing.T) {
	t.Parallel()
	// Without webhooks the controllers meet what admission would refuse.
	cluster := startCluster(t)
	checkTakeOver := inheritedProxmox(newScene(t, cluster, nil))
	cluster.Run(t, operator.New())
	checkTakeOver()
	runScenes(t, cluster, nil, map[string]func(scene){
		"a sync wakes what has changed":        testProxmoxLifeOfARouter,
		"a cluster says what is wrong with it": testProxmoxClusterFaults,
		"unsafe specs reach no cluster":        testProxmoxUnsafeSpecs,
	})
}

func TestProxmoxAdmission(t *testing.T) {
	t.Parallel()
	cluster := startCluster(t, generated+"webhook")
	cluster.Run(t, operator.New())
	runScenes(t, cluster, nil, map[string]func(scene){
		"bad specs are refused":                testProxmoxRefusals,
		"a token needs the right to read it":   testProxmoxTokenNeedsTheRightToReadIt,
		"a stale spec does not block deletion": testProxmoxTerminatingExemption,
	})
}

// pveSite is a Proxmox cluster with VM 100, and the objects that lead to it. None of them is created yet.
type pveSite struct {
	*proxmoxtest.Cluster
	endpoint *proxmoxtest.Endpoint
	secret   *corev1.Secret
	cluster  *v1.ProxmoxCluster
	target   *v1.VRouterTarget
}

func (s scene) pveSite() pveSite {
	site := pveSite{Cluster: proxmoxtest.New("hunter2", 100), target: s.target("a")}
	site.endpoint = site.Serve(s)
	site.secret = &corev1.Secret{ObjectMeta: s.meta("token"), Data: map[string][]byte{
		v1.KeyProxmoxTokenID: []byte(proxmoxtest.TokenID), v1.KeyProxmoxTokenSecret: []byte("hunter2"), "ca.crt": site.endpoint.CA,
	}}
	ref := v1.SecretReference{Name: "token"}
	site.cluster = &v1.ProxmoxCluster{ObjectMeta: s.meta("pve"), Spec: v1.ProxmoxClusterSpec{
		Endpoints: []string{site.endpoint.URL}, CredentialsRef: ref, CASecretRef: &v1.CASecretRef{SecretReference: ref},
	}}
	site.target.Spec.Provider = v1.ProviderConfig{Type: v1.ProviderProxmox, Proxmox: &v1.ProxmoxConfig{VMID: 100, ClusterRef: v1.NameRef{Name: "pve"}}}
	return site
}

func (site pveSite) applies() (count int) {
	site.With(func(state *proxmoxtest.State) { count = state.VMs[100].Applies })
	return count
}

func (s scene) awaitSynced(cluster *v1.ProxmoxCluster, reason string) string {
	s.Helper()
	status := metav1.ConditionFalse
	if reason == v1.ReasonSyncSucceeded {
		status = metav1.ConditionTrue
	}
	return testenv.AwaitCondition(s, s.cluster, cluster, v1.ConditionSynced, status, reason).Message
}

// soon fails what only the next probe, a minute later, brought about.
func (s scene) soon(await func()) {
	s.Helper()
	started := time.Now()
	if await(); time.Since(started) > 45*time.Second {
		s.Error("the target was not woken")
	}
}

func testProxmoxLifeOfARouter(s scene) {
	site, config := s.pveSite(), s.config("direct", "a")
	s.create(site.secret, site.cluster, site.target)
	testenv.AwaitCondition(s, s.cluster, site.target, api.ConditionReady, metav1.ConditionTrue, v1.ReasonRouterReady)
	s.awaitSynced(site.cluster, v1.ReasonSyncSucceeded)
	site.TakeCalls()
	s.create(config)
	s.awaitApplied(config)
	s.Log("the calls of an apply:", site.TakeCalls())
	if status := site.cluster.Status; status.LastSyncTime == nil || status.ActiveEndpoint != site.endpoint.URL || *status.VMs != 1 {
		s.Errorf("the cluster's status is %+v", status)
	}
	change := func(edit func(*proxmoxtest.State), reason string) {
		s.Helper()
		site.With(edit)
		testenv.RequestPass(s, s.cluster, site.cluster)
		s.soon(func() { s.cluster.AwaitEvent(s, site.target, reason) })
		testenv.Must(s, testenv.Refresh(s, s.cluster, site.target))
	}

	change(func(state *proxmoxtest.State) { state.VMs[100].Node, state.VMs[100].Uptime = "pve2", 5 }, v1.ReasonRouterMoved)
	testenv.RequestPass(s, s.cluster, config)
	if status := site.target.Status; status.ProxmoxNode != "pve2" || status.LastRebootTime != nil || site.applies() != 1 {
		s.Errorf("a migration left %d applies and %+v", site.applies(), status)
	}

	change(func(state *proxmoxtest.State) { state.VMs[100].BootID, state.VMs[100].Uptime = "boot-2", 0 }, v1.ReasonRouterRebooted)
	testenv.Eventually(s, "the config is applied in the new boot", func() error {
		if err := testenv.Refresh(s, s.cluster, config); err != nil || config.Status.Attempt.BootID != "boot-2" {
			return fmt.Errorf("%+v, %w", config.Status, err)
		}
		return nil
	})
	if s.awaitApplied(config); site.applies() != 2 {
		s.Errorf("a reboot left %d applies", site.applies())
	}

	change(func(state *proxmoxtest.State) { delete(state.VMs, 100) }, v1.ReasonVMNotRunning)
	if status := site.target.Status; status.ProxmoxNode != "" || *status.VMRunning {
		s.Errorf("a destroyed VM left %+v", status)
	}
}

func testProxmoxClusterFaults(s scene) {
	site := s.pveSite()
	want := func(reason, message string) {
		s.Helper()
		testenv.RequestPass(s, s.cluster, site.cluster)
		s.wantText(s.awaitSynced(site.cluster, reason), message)
	}
	s.create(site.target)
	s.awaitUnready(site.target, v1.ReasonProviderUnavailable, `ProxmoxCluster "pve" not found`)
	s.create(site.cluster)
	want(v1.ReasonCredentialsUnavailable, `secrets "token" not found`)
	site.With(func(state *proxmoxtest.State) { state.Secret = "rotated" })
	s.create(site.secret)
	want(v1.ReasonUnauthorized, "401")
	testenv.Edit(s, s.cluster, site.secret, func() { site.secret.Data[v1.KeyProxmoxTokenSecret] = []byte("rotated") })
	want(v1.ReasonSyncSucceeded, "listed")
	testenv.AwaitCondition(s, s.cluster, site.target, api.ConditionReady, metav1.ConditionTrue, v1.ReasonRouterReady)

	dead := proxmoxtest.Refusing(s)
	testenv.Edit(s, s.cluster, site.cluster, func() { site.cluster.Spec.Endpoints = []string{dead, site.Serve(s).URL} })
	s.cluster.AwaitEvent(s, site.cluster, v1.ReasonEndpointChanged)
	testenv.Edit(s, s.cluster, site.cluster, func() { site.cluster.Spec.Endpoints = []string{dead} })
	want(v1.ReasonSyncFailed, dead+": connect: connection refused")
	s.soon(func() { s.awaitUnready(site.target, v1.ReasonProviderUnavailable, "connection refused") })
	if site.target.Status.VMRunning != nil || site.cluster.Status.VMs != nil {
		s.Errorf("stale facts are shown: %+v, %+v", site.target.Status, site.cluster.Status)
	}
	if shown := fmt.Sprint(s.cluster.Events(s, site.cluster), s.cluster.Events(s, site.target)); strings.Contains(shown, "hunter2") {
		s.Errorf("the token is shown: %s", shown)
	}
}

func testProxmoxUnsafeSpecs(s scene) {
	site := s.pveSite()
	site.target.Spec.Provider.Proxmox.ClusterRef.Namespace = "other"
	site.cluster.Spec.SyncInterval = &metav1.Duration{}
	bare := s.target("bare")
	bare.Spec.Provider.Type = v1.ProviderProxmox
	s.create(site.secret, site.cluster, site.target, bare)
	s.wantText(s.awaitSynced(site.cluster, v1.ReasonInvalidSpec), "spec.syncInterval")
	s.awaitUnready(site.target, v1.ReasonProviderUnavailable, "cross-namespace references are rejected")
	s.awaitUnready(bare, v1.ReasonProviderUnavailable, "provider.proxmox must be set")
	if calls := site.TakeCalls(); calls != "" {
		s.Errorf("Proxmox got the calls %q", calls)
	}
}

// inheritedProxmox stores what the original operator would have left, with a reboot that it had handled.
func inheritedProxmox(s scene) func() {
	site, then := s.pveSite(), metav1.NewTime(time.Now().Add(-2*time.Hour).Truncate(time.Second))
	site.cluster.Finalizers, site.cluster.Spec.CASecretRef, site.cluster.Spec.InsecureSkipTLSVerify = []string{v1.FinalizerInherited}, nil, true
	s.create(site.secret, site.cluster, site.target)
	site.cluster.Status.LastSyncTime = &then
	site.cluster.Status.Conditions = []metav1.Condition{{Type: v1.ConditionSynced, Status: metav1.ConditionTrue, Reason: "Synced", LastTransitionTime: then}}
	site.target.Status = v1.VRouterTargetStatus{ProxmoxNode: "earlier", LastRebootTime: &then, VMRunning: new(true)}
	testenv.Must(s, s.cluster.Client.Status().Update(s.Context(), site.cluster))
	testenv.Must(s, s.cluster.Client.Status().Update(s.Context(), site.target))
	config := s.storeAsOriginal(s.config("old", "a"), v1.PhaseApplied)

	return func() {
		awaitNoFinalizer(s, site.cluster)
		awaitNoFinalizer(s, config)
		s.awaitSynced(site.cluster, v1.ReasonSyncSucceeded)
		testenv.AwaitCondition(s, s.cluster, site.target, api.ConditionReady, metav1.ConditionTrue, v1.ReasonRouterReady)
		testenv.RequestPass(s, s.cluster, config)
		s.awaitApplied(config)
		if status := site.target.Status; status.ProxmoxNode != "pve1" || !status.LastRebootTime.Equal(&then) || site.applies() != 0 {
			s.Errorf("the take-over left %d applies and %+v", site.applies(), status)
		}
	}
}

func testProxmoxRefusals(s scene) {
	endpoint := proxmoxtest.Refusing(s)
	const token, proxmox = "credentialsRef: {name: token}, ", "provider: {type: proxmox, proxmox: "
	good := token + "endpoints: ['" + endpoint + "'], "
	create := func(kind, spec string) error {
		return s.cluster.Client.Create(s.Context(), s.manifest(fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: a}, spec: {%s}}", v1.GroupVersion, kind, spec)))
	}
	for _, c := range []struct{ kind, spec, want string }{
		{v1.KindProxmoxCluster, token + "endpoints: []", "spec.endpoints must not be empty"},
		{v1.KindProxmoxCluster, token + "endpoints: ['" + endpoint + "', '']", "spec.endpoints[1]: Invalid value: must not be empty"},
		{v1.KindProxmoxCluster, token + "endpoints: [pve]", "must be a URL"},
		{v1.KindProxmoxCluster, "credentialsRef: {name: ''}, endpoints: ['" + endpoint + "']", "spec.credentialsRef.name: Required"},
		{v1.KindProxmoxCluster, good + "syncInterval: 0s", "must be greater than zero"},
		{v1.KindProxmoxCluster, good + "syncInterval: -1m", "must be greater than zero"},
		{v1.KindProxmoxCluster, good + "syncInterval: soon", "must be a duration"},
		{v1.KindProxmoxCluster, good + "caSecretRef: {name: other/ca}", "spec.caSecretRef.name: Invalid"},
		{v1.KindProxmoxCluster, good + "caSecretRef: {name: ca}, insecureSkipTLSVerify: true", "must not be set together"},
		{v1.KindTarget, "provider: {type: proxmox}", "provider.proxmox must be set"},
		{v1.KindTarget, proxmox + "{vmid: 100, clusterRef: {name: ''}}}", "clusterRef.name"},
		{v1.KindTarget, proxmox + "{vmid: 0, clusterRef: {name: a}}}", "vmid: Invalid value: 0"},
		{v1.KindTarget, proxmox + "{vmid: 100, clusterRef: {name: a, namespace: other}}}", "cross-namespace references are rejected"},
		{v1.KindTarget, "targetClusterRef: {name: c}, " + proxmox + "{vmid: 100, clusterRef: {name: a}}}", "spec.targetClusterRef: Forbidden"},
	} {
		s.wantRefusal(create(c.kind, c.spec), c.want)
	}

	testenv.Must(s, create(v1.KindTarget, proxmox+"{vmid: 100, clusterRef: {name: a, namespace: "+s.namespace+"}}}"))
	testenv.Must(s, create(v1.KindProxmoxCluster, good))
	stored := &v1.ProxmoxCluster{ObjectMeta: s.meta("a")}
	testenv.Must(s, testenv.Refresh(s, s.cluster, stored))
	if spec := stored.Spec; spec.SyncInterval.Duration != time.Minute || !*spec.CheckGuestUptime || spec.InsecureSkipTLSVerify {
		s.Errorf("the defaults are %+v", spec)
	}
}

func mergePatch(json string) client.Patch {
	return client.RawPatch("application/merge-patch+json", []byte(json))
}

func testProxmoxTokenNeedsTheRightToReadIt(s scene) {
	site, tenant := s.pveSite(), s.clientOf("borrower")
	s.create(site.cluster)
	s.grant("borrower", s.namespace, v1.GroupVersion.Group, "proxmoxclusters")
	testenv.Eventually(s, "the tenant may change the interval", func() error {
		return tenant.Patch(s.Context(), site.cluster, mergePatch(`{"spec": {"syncInterval": "5m"}}`))
	})
	const refusal = `"borrower" may not use Secret "token"`
	own := &v1.ProxmoxCluster{ObjectMeta: s.meta("own"), Spec: site.cluster.Spec}
	s.wantRefusal(tenant.Create(s.Context(), own), refusal)
	for _, spec := range []string{`{"endpoints": ["` + proxmoxtest.Refusing(s) + `"]}`, `{"caSecretRef": null, "insecureSkipTLSVerify": true}`} {
		s.wantRefusal(tenant.Patch(s.Context(), site.cluster, mergePatch(`{"spec": `+spec+`}`)), refusal)
	}
	s.grant("borrower", s.namespace, "", "secrets")
	testenv.Eventually(s, "the right counts", func() error { return tenant.Create(s.Context(), own) })
}

func testProxmoxTerminatingExemption(s scene) {
	site := s.pveSite()
	for obj, stale := range map[client.Object]string{site.cluster: `{"endpoints": []}`, site.target: `{"provider": {"proxmox": null}}`} {
		obj.SetFinalizers([]string{"example.com/hold"})
		s.create(obj)
		release := mergePatch(`{"metadata": {"finalizers": null}, "spec": ` + stale + `}`)
		s.wantRefusal(s.cluster.Client.Patch(s.Context(), obj, release), "Required value")
		testenv.Must(s, s.cluster.Client.Delete(s.Context(), obj))
		testenv.Must(s, s.cluster.Client.Patch(s.Context(), obj, release))
	}
	testenv.AwaitGone(s, s.cluster, site.cluster)
	testenv.AwaitGone(s, s.cluster, site.target)
}
