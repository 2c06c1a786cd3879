package operator_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	vpav1 "k8s.io/autoscaler/vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/daemontest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/server"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/operator"
)

// TestDaemons runs the real providers and the real cert-manager, without webhooks.
func TestDaemons(t *testing.T) {
	t.Parallel()
	cluster := startCluster(t)
	cluster.InstallCRDs(t, testenv.CertManagerCRDs(t), testenv.AutoscalerCRD(t))
	cluster.RunCertManager(t)
	inherited := newScene(t, cluster, nil)
	checkTakeOver := inheritedDaemonTarget(inherited)

	flags := flag.NewFlagSet("", flag.ContinueOnError)
	images := operator.BindFlags(flags)
	t.Run("a daemon needs an image", func(t *testing.T) {
		s := newScene(t, cluster, nil)
		cluster.Run(t, operator.WithImages(images))
		s.awaitDaemon(s.daemon(""), v1.ConditionServerReady, v1.ReasonImageRequired, "--default-daemon-image")
	})
	testenv.Must(t, flags.Parse([]string{"--default-daemon-image=example.test/vrouter-operator:1"}))
	cluster.Run(t, operator.WithImages(images))
	checkTakeOver()
	runScenes(t, cluster, nil, map[string]func(scene){
		"a daemon's children are kept":              testDaemonChildren,
		"a daemon says what it waits for":           testDaemonWaits,
		"a daemon takes the user's issuer":          testDaemonIssuer,
		"a target cluster's daemon reaches routers": testRemoteDaemon,
		"a change that cuts the link is reported":   testRevertedChange,
		"the original agent is refused save: false": testOriginalAgent,
	})
}

func (s scene) daemon(spec string) *v1.VRouterDaemon {
	s.Helper()
	s.create(s.object(v1.KindDaemon, "edge", spec))
	return &v1.VRouterDaemon{ObjectMeta: s.meta("edge")}
}

func (s scene) awaitDaemon(daemon *v1.VRouterDaemon, condition, reason string, words ...string) {
	s.Helper()
	s.wantText(testenv.AwaitCondition(s, s.cluster, daemon, condition, metav1.ConditionFalse, reason).Message, words...)
}

func awaitChild[T client.Object](s scene, name string) T {
	s.Helper()
	obj := reconcile.NewObject[T]()
	obj.SetNamespace(s.namespace)
	obj.SetName(name)
	testenv.Eventually(s, name+" exists", func() error { return testenv.Refresh(s, s.cluster, obj) })
	return obj
}

func testDaemonChildren(s scene) {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.namespace}}
	testenv.Edit(s, s.cluster, namespace, func() { namespace.Labels["pod-security.kubernetes.io/enforce"] = "restricted" })
	daemon := s.daemon("verticalAutoscaling: {updateMode: Initial}")
	s.awaitDaemon(daemon, v1.ConditionServerReady, v1.ReasonDeploymentProgressing)
	s.awaitDaemon(daemon, v1.ConditionAddressReady, v1.ReasonAddressPending, "node")
	deployment, service := awaitChild[*appsv1.Deployment](s, "edge-server"), awaitChild[*corev1.Service](s, "edge-agents")
	s.runPod(deployment, "node-1")
	testenv.AwaitCondition(s, s.cluster, daemon, api.ConditionReady, metav1.ConditionTrue, api.ReasonAllReady)
	if want := fmt.Sprint("192.0.2.1:", service.Spec.Ports[0].NodePort); daemon.Status.AgentAddress != want || daemon.Status.ReadyReplicas != 1 {
		s.Errorf("the status is %+v, want the address %s", daemon.Status, want)
	}

	budget := awaitChild[*policyv1.PodDisruptionBudget](s, "edge-server")
	children := []client.Object{
		deployment, service, budget, awaitChild[*corev1.Service](s, "edge-control"), awaitChild[*corev1.Secret](s, "edge-ca"),
		awaitChild[*vpav1.VerticalPodAutoscaler](s, "edge-server"), awaitChild[*certmanagerv1.Issuer](s, "edge-ca"),
	}
	testenv.RequestPass(s, s.cluster, daemon)
	for _, child := range children {
		version := child.GetResourceVersion()
		testenv.Must(s, s.cluster.Client.Get(s.Context(), client.ObjectKeyFromObject(child), child))
		if !metav1.IsControlledBy(child, daemon) || child.GetResourceVersion() != version {
			s.Errorf("%T %s is not owned, or was written again", child, child.GetName())
		}
	}

	testenv.Edit(s, s.cluster, daemon, func() { daemon.Spec.Suspend = true })
	testenv.AwaitCondition(s, s.cluster, daemon, api.ConditionSuspended, metav1.ConditionTrue, api.ReasonSuspended)
	testenv.Must(s, s.cluster.Client.Delete(s.Context(), budget))
	testenv.Edit(s, s.cluster, daemon, func() { daemon.Spec.Agents.Host = "edge.example" })
	testenv.AwaitCondition(s, s.cluster, daemon, api.ConditionSuspended, metav1.ConditionTrue, api.ReasonSuspended)
	testenv.AwaitGone(s, s.cluster, budget)
	testenv.Edit(s, s.cluster, daemon, func() { daemon.Spec.Suspend = false })
	awaitChild[*policyv1.PodDisruptionBudget](s, "edge-server")
	s.wantText(s.cluster.AwaitEvent(s, daemon, v1.ReasonAddressChanged).Note, "192.0.2.1")
}

func testDaemonWaits(s scene) {
	foreign := &corev1.Service{ObjectMeta: s.meta("edge-control"), Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 1}}}}
	s.create(foreign)
	daemon := s.daemon("replicas: 2, agents: {serviceType: LoadBalancer}, redis: {address: 'r.invalid:1', passwordSecretRef: {name: redis, key: password}}")
	s.awaitDaemon(daemon, v1.ConditionServerReady, v1.ReasonRedisSecretMissing, `Secret "redis" with the key "password"`)
	s.awaitDaemon(daemon, v1.ConditionAddressReady, v1.ReasonServiceError, "refusing to overwrite")
	testenv.Must(s, s.cluster.Client.Delete(s.Context(), foreign))
	s.create(&corev1.Secret{ObjectMeta: s.meta("redis"), StringData: map[string]string{"password": "p"}})
	testenv.RequestPass(s, s.cluster, daemon)
	s.awaitDaemon(daemon, v1.ConditionServerReady, v1.ReasonDeploymentProgressing)
	s.awaitDaemon(daemon, v1.ConditionAddressReady, v1.ReasonAddressPending, "load balancer")

	service := awaitChild[*corev1.Service](s, "edge-agents")
	service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: "192.0.2.9"}}
	testenv.Must(s, s.cluster.Client.Status().Update(s.Context(), service))
	published := testenv.AwaitCondition(s, s.cluster, daemon, v1.ConditionAddressReady, metav1.ConditionTrue, v1.ReasonAddressPublished)
	s.wantText(published.Message, "192.0.2.9:50051")
}

func testDaemonIssuer(s scene) {
	daemon := s.daemon("")
	issued := func(issuer string) {
		s.Helper()
		s.wantText(testenv.AwaitCondition(s, s.cluster, daemon, v1.ConditionTLSReady, metav1.ConditionTrue, api.ReasonCertificatesIssued).Message, issuer)
	}
	issued("Issuer edge-ca")
	ownKey, ownIssuer := awaitChild[*corev1.Secret](s, "edge-ca").Data[identity.KeyFile], awaitChild[*certmanagerv1.Issuer](s, "edge-ca")

	company := &certmanagerv1.Issuer{ObjectMeta: s.meta("company")}
	company.Spec.CA = &certmanagerv1.CAIssuer{SecretName: "edge-ca"}
	testenv.Edit(s, s.cluster, daemon, func() { daemon.Spec.TLS.IssuerRef = &api.IssuerRef{Kind: "Issuer", Name: "company"} })
	s.awaitDaemon(daemon, v1.ConditionTLSReady, api.ReasonCertificatePending, "edge-server")
	s.create(company)
	issued("Issuer company")
	testenv.AwaitGone(s, s.cluster, ownIssuer)

	testenv.Edit(s, s.cluster, daemon, func() { daemon.Spec.TLS.IssuerRef = nil })
	issued("Issuer edge-ca")
	if !bytes.Equal(awaitChild[*corev1.Secret](s, "edge-ca").Data[identity.KeyFile], ownKey) {
		s.Error("the daemon's own CA has a new key")
	}
}

func (s scene) keypair(secret string) daemontest.Files {
	data := awaitChild[*corev1.Secret](s, secret).Data
	return daemontest.Files{CA: data[identity.CAFile], Cert: data[identity.CertFile], Key: data[identity.KeyFile]}
}

// remote starts a second cluster, and registers it with just the rights that the chart target-cluster-access grants.
func (s scene) remote(name string) scene {
	remote := scene{T: s.T, cluster: startCluster(s.T)}
	remote.namespace = remote.cluster.Namespace(s, s.namespace)
	remote.cluster.InstallCRDs(s, testenv.CertManagerCRDs(s))
	remote.cluster.RunCertManager(s)
	rights, err := os.ReadFile(generated + "../../target-cluster-access/generated/vrouter-namespaced.yaml")
	testenv.Must(s, err)
	remote.create(
		&rbacv1.Role{ObjectMeta: s.meta("access"), Rules: testenv.Parse[rbacv1.ClusterRole](s, string(rights)).Rules},
		&rbacv1.RoleBinding{ObjectMeta: s.meta("access"), RoleRef: rbacv1.RoleRef{Kind: "Role", Name: "access"}, Subjects: []rbacv1.Subject{{Kind: "User", Name: name}}},
	)
	s.cluster.Register(s, name, remote.cluster.KubeconfigFor(s, name), s.namespace)
	return remote
}

func testRemoteDaemon(s scene) {
	target := s.agentTarget("daemonRef: {name: edge}")
	awaitTarget := func(reason, words string) {
		s.Helper()
		testenv.Eventually(s, "the target says "+words, func() error {
			if got := testenv.AwaitCondition(s, s.cluster, target, api.ConditionReady, metav1.ConditionFalse, reason).Message; !strings.Contains(got, words) {
				return errors.New(got)
			}
			return nil
		})
	}
	awaitTarget(v1.ReasonProviderUnavailable, `VRouterDaemon "edge" not found`)
	daemon := s.daemon("targetClusterRef: {name: site}")
	s.awaitDaemon(daemon, v1.ConditionTLSReady, api.ReasonTargetClusterUnavailable)
	awaitTarget(api.ReasonTargetClusterUnavailable, "not registered")

	remote := s.remote("site")
	awaitTarget(v1.ReasonProviderUnavailable, "none of its pods is ready")
	deployment := awaitChild[*appsv1.Deployment](remote, "edge-server")
	replica := daemontest.StartServer(s, nil, func(o *server.Options) {
		o.Plaintext, o.CertDir = false, remote.keypair("edge-server").Write(s, s.TempDir())
	})
	enrolled := workload.Certificate(s.meta("agent"), api.IssuerRef{Kind: "Issuer", Name: "edge-ca"}, nil, certmanagerv1.UsageClientAuth)
	enrolled.Spec.URIs = []string{identity.Agent(daemon.Realm(), "a").URI()}
	remote.create(enrolled)
	machine := daemontest.NewRouter(s)
	daemontest.StartAgent(s, replica.AgentAddress, "a", remote.keypair("agent"), machine)
	remote.runPod(deployment, remote.startKubelet(replica.ControlAddress).Name)
	config := s.config("first", "a")
	s.create(config)
	s.awaitApplied(config)

	// cert-manager issues a deleted Secret anew.
	control := awaitChild[*corev1.Secret](remote, "edge-control")
	testenv.Must(s, remote.cluster.Client.Delete(s.Context(), control))
	awaitChild[*corev1.Secret](remote, "edge-control")
	testenv.Edit(s, s.cluster, config, func() { config.Spec.Commands = "set a b" })
	s.awaitApplied(config)
	if saved := machine.Saved(); len(saved) != 2 || config.Status.Attempt.BootID != machine.BootID() {
		s.Errorf("the router saved %v, and the attempt is %+v", saved, config.Status.Attempt)
	}

	testenv.Must(s, s.cluster.Client.Delete(s.Context(), daemon))
	testenv.AwaitGone(s, s.cluster, daemon)
	for _, child := range []client.Object{deployment, control, &certmanagerv1.Issuer{ObjectMeta: s.meta("edge-ca")}} {
		if err := remote.cluster.Client.Get(s.Context(), client.ObjectKeyFromObject(child), child); !apierrors.IsNotFound(err) {
			s.Errorf("%T %s is left: %v", child, child.GetName(), err)
		}
	}
}
