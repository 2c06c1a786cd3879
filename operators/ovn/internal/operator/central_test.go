package operator

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	vpav1 "k8s.io/autoscaler/vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

const (
	yes = metav1.ConditionTrue
	no  = metav1.ConditionFalse
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func (s *site) names() []string { return slices.Sorted(maps.Keys(s.inventory())) }

// requireQuiet asks for a pass, whose only write may be the echo of that request.
func requireQuiet[T reconcile.Object](s *site, obj T) {
	s.t.Helper()
	children := s.inventory()
	// Events of earlier passes may still be on their way, but a noisy pass is noisy every time.
	testenv.Eventually(s.t, "a pass writes nothing", func() error {
		before := s.management.Writes()
		testenv.RequestPass(s.t, s.management, obj)
		if writes := s.management.Writes() - before; writes != 1 {
			return fmt.Errorf("it made %d writes", writes)
		}
		return nil
	})
	equal(s.t, "children", s.inventory(), children)
}

func testLateKinds(t *testing.T, w *world) {
	s := w.remote(t, "late")
	central := s.central()
	central.Spec.Northbound.VerticalAutoscaling = &api.VerticalAutoscaling{UpdateMode: "Initial"}
	submit(s, central)
	expect(s, central, "TLSReady", no, "CertManagerUnavailable", "cert-manager is not installed")

	w.target.InstallCRDs(t, testenv.CertificateCRD(t))
	s.issueCertificates(keypair())
	for db := range clusterIDs {
		s.createDatabase(db)
		s.runMembers(db)
	}
	s.runNorthd()
	expect(s, central, "NorthdReady", yes, "DeploymentReady", "")
	expect(s, central, "VPAReady", no, "VPANotInstalled", "ovn-nb")

	w.target.InstallCRDs(t, testenv.AutoscalerCRD(t))
	expect(s, central, "Ready", yes, "AllReady", "")
	autoscaler := await[*vpav1.VerticalPodAutoscaler](s, "ovn-nb")
	equal(t, "floor", autoscaler.Spec.ResourcePolicy.ContainerPolicies[0].MinAllowed.Memory().String(), "256Mi")

	testenv.Edit(t, w.management, central, func() { central.Spec.Northbound.VerticalAutoscaling = nil })
	testenv.AwaitGone(t, w.target, autoscaler)
}

func testUnknownCluster(t *testing.T, w *world) {
	s := w.remote(t, "unknown")
	s.ref = &api.TargetClusterRef{Name: "later"}
	central, chassis := submit(s, s.central()), submit(s, s.chassis())
	expect(s, central, "TLSReady", no, "TargetClusterUnavailable", "is not registered")
	expect(s, chassis, "CentralReady", no, "TargetClusterUnavailable", "is not registered")
	equal(t, "finalizers", append(central.Finalizers, chassis.Finalizers...), nil)
	equal(t, "children", s.names(), nil)

	registration := w.management.Register(t, "later", w.target.Kubeconfig, s.namespace)
	expect(s, central, "TLSReady", no, "CertificatePending", "ovn-nb-server, ovn-sb-server, ovn-client")
	expect(s, chassis, "CentralReady", no, "CentralNotReady", "")
	remove(s, w.management, central)
	remove(s, w.management, chassis)
	remove(s, w.management, registration)
}

func testRemoteCentral(t *testing.T, w *world) {
	s := w.remote(t, "remote")
	central := s.readyCentral(s.central())
	claims := []string{
		"PersistentVolumeClaim db-ovn-nb-0", "PersistentVolumeClaim db-ovn-nb-1", "PersistentVolumeClaim db-ovn-nb-2",
		"PersistentVolumeClaim db-ovn-sb-0", "PersistentVolumeClaim db-ovn-sb-1", "PersistentVolumeClaim db-ovn-sb-2",
		"PersistentVolumeClaim ovn-backup",
	}
	equal(t, "children", s.names(), slices.Concat([]string{
		"Certificate ovn-client", "Certificate ovn-nb-server", "Certificate ovn-sb-server", "ConfigMap ovn-central-scripts",
		"CronJob ovn-backup", "Deployment ovn-northd",
	}, claims, []string{
		"PodDisruptionBudget ovn-nb", "PodDisruptionBudget ovn-sb", "Secret ovn-client", "Secret ovn-nb-server", "Secret ovn-sb-server",
		"Service ovn-nb", "Service ovn-nb-0", "Service ovn-nb-1", "Service ovn-nb-2",
		"Service ovn-sb", "Service ovn-sb-0", "Service ovn-sb-1", "Service ovn-sb-2", "StatefulSet ovn-nb", "StatefulSet ovn-sb",
	}))
	equal(t, "children on the management cluster", w.local(t, s.namespace).names(), nil)

	var remotes []string
	for ordinal := range 3 {
		remotes = append(remotes, "ssl:"+await[*corev1.Service](s, fmt.Sprintf("ovn-sb-%d", ordinal)).Spec.ClusterIP+":6642")
	}
	equal(t, "southbound", central.Status.Southbound, v1alpha1.DatabaseStatus{
		ClusterID: clusterIDs["sb"], SchemaVersion: "7.11.0", InternalDBAddress: strings.Join(remotes, ","), ReadyReplicas: 3,
		Leader: "ovn-sb-0", Members: []v1alpha1.MemberStatus{
			{Name: "ovn-sb-0", ServerID: "0001", State: "Leader"},
			{Name: "ovn-sb-1", ServerID: "0002", State: "Follower"},
			{Name: "ovn-sb-2", ServerID: "0003", State: "Follower"},
		},
	})
	equal(t, "client Secret", central.Status.ClientSecretName, "ovn-client")
	equal(t, "image", central.Status.InstalledImage, "example.test/ovn:1")
	requireQuiet(s, central)

	northd := await[*appsv1.Deployment](s, "ovn-northd")
	testenv.Edit(t, w.target, northd, func() { northd.Spec.Replicas = new(int32(7)) })
	await(s, "ovn-northd", func(d *appsv1.Deployment) bool { return *d.Spec.Replicas == 3 })
	testenv.Edit(t, w.management, central, func() {
		central.Spec.Northd.Deployment.Strategy = &appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}
	})
	await(s, "ovn-northd", func(d *appsv1.Deployment) bool { return d.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType })

	remove(s, w.management, central)
	equal(t, "what is left", s.names(), claims)
}

func testLocalCentral(t *testing.T, w *world) {
	s := w.local(t, "local")
	central := s.readyCentral(s.central())
	equal(t, "finalizers", central.Finalizers, nil)
	equal(t, "the StatefulSet is owned", metav1.IsControlledBy(await[*appsv1.StatefulSet](s, "ovn-nb"), central), true)
	secret := await[*corev1.Secret](s, "ovn-client")
	equal(t, "the Secret is owned", metav1.IsControlledBy(secret, central), true)
	equal(t, "the Secret's data", secret.Data, keypair())
	equal(t, "a claim's owners", await[*corev1.PersistentVolumeClaim](s, "db-ovn-nb-0").OwnerReferences, nil)
	requireQuiet(s, central)
}

func testCertificates(t *testing.T, w *world) {
	s := w.remote(t, "certificates")
	foreign := &corev1.Secret{ObjectMeta: s.named("ovn-nb-server")}
	testenv.Must(t, w.target.Client.Create(t.Context(), foreign))
	central := submit(s, s.central())
	expect(s, central, "TLSReady", no, "CertificateError", "refusing to overwrite Secret certificates/ovn-nb-server")
	equal(t, "children", s.names(), []string{"Secret ovn-nb-server"})

	remove(s, w.target, foreign)
	withoutCA := keypair()
	delete(withoutCA, "ca.crt")
	s.issueCertificates(withoutCA)
	expect(s, central, "Stalled", yes, "CertificateError", "issuer ClusterIssuer/ovn-ca issued no ca.crt")
	equal(t, "client Secret", central.Status.ClientSecretName, "")

	testenv.Edit(t, w.management, central, func() { central.Spec.TLS.IssuerRef.Name = "other-ca" })
	expect(s, central, "TLSReady", no, "CertificatePending", "ovn-client")
	equal(t, "issuer", await[*certmanagerv1.Certificate](s, "ovn-client").Spec.IssuerRef.Name, "other-ca")
}

func testNodePorts(t *testing.T, w *world) {
	s := w.remote(t, "ports")
	central := s.central()
	central.Spec.Southbound.ExternallyReachable = true
	s.readyCentral(central)
	equal(t, "address", central.Status.Southbound.DBAddress, "ssl:192.0.2.1:30651,ssl:192.0.2.2:30652,ssl:192.0.2.3:30653")
	equal(t, "unpublished address", central.Status.Northbound.DBAddress, "")

	remove(s, w.target, await[*corev1.Pod](s, "ovn-sb-1"))
	testenv.Edit(t, w.management, central, func() { central.Spec.Southbound.NodePortBase = 30652 })
	expect(s, central, "EndpointsReady", yes, "EndpointsPublished", "")
	equal(t, "moved address", central.Status.Southbound.DBAddress, "ssl:192.0.2.1:30652,ssl:192.0.2.2:30653,ssl:192.0.2.3:30654")

	testenv.Edit(t, w.management, central, func() { central.Spec.Southbound.ExternallyReachable = false })
	expect(s, central, "EndpointsReady", yes, "EndpointsPublished", "")
	equal(t, "withdrawn address", central.Status.Southbound.DBAddress, "")
	equal(t, "Service", await[*corev1.Service](s, "ovn-sb-0").Spec.Type, corev1.ServiceTypeClusterIP)

	testenv.Edit(t, w.management, central, func() { central.Spec.Southbound.ExternallyReachable = true })
	expect(s, central, "EndpointsReady", no, "EndpointsPending", "")
	equal(t, "partial address", central.Status.Southbound.DBAddress, "")
}

func testReadiness(t *testing.T, w *world) {
	s := w.remote(t, "readiness")
	central := s.readyCentral(s.central())
	address := central.Status.Northbound.InternalDBAddress

	s.daemons.set(s.namespace, "ovn-northd-b", "Status: standby\n")
	testenv.RequestPass(t, w.management, central)
	expect(s, central, "NorthdReady", no, "DeploymentProgressing", "none holds the Southbound lock")

	s.setReadyMembers("nb", 2)
	expect(s, central, "NorthboundReady", no, "StatefulSetProgressing", "2 of 3 nb Raft members are ready")
	testenv.Edit(t, w.management, central, func() { central.Spec.Northd.Deployment.Replicas = 2 })
	await(s, "ovn-northd", func(d *appsv1.Deployment) bool { return *d.Spec.Replicas == 2 })

	s.setReadyMembers("nb", 1)
	expect(s, central, "NorthboundReady", no, "StatefulSetProgressing", "1 of 3")
	testenv.Edit(t, w.management, central, func() { central.Spec.Northd.Deployment.Replicas = 1 })
	testenv.RequestPass(t, w.management, central)
	equal(t, "northd without quorum", *await[*appsv1.Deployment](s, "ovn-northd").Spec.Replicas, 2)
	equal(t, "address", central.Status.Northbound.InternalDBAddress, address)
}

func testSuspension(t *testing.T, w *world) {
	s := w.remote(t, "suspended")
	central := s.central()
	central.Spec.Suspend = true
	chassis := s.chassis()
	chassis.Spec.Suspend = true
	expect(s, submit(s, central), "Suspended", yes, "ReconciliationSuspended", "")
	expect(s, submit(s, chassis), "Suspended", yes, "ReconciliationSuspended", "")
	equal(t, "children", s.names(), nil)

	testenv.Edit(t, w.management, central, func() { central.Spec.Suspend = false })
	await[*certmanagerv1.Certificate](s, "ovn-client")
}
