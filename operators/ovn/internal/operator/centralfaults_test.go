package operator

import (
	"maps"
	"net/http"
	"testing"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

func testCentralFaults(t *testing.T, w *world) {
	const certificates, autoscalers = "GET /apis/cert-manager.io/v1$", "GET /apis/autoscaling.k8s.io/v1$"
	p := &proxy{}
	showCertificates, showAutoscalers := p.refuse(certificates, http.StatusNotFound), p.refuse(autoscalers, http.StatusNotFound)
	s := w.behind(t, p, "central-faults")
	central := s.central()
	central.Spec.Relay = &v1alpha1.RelaySpec{Replicas: 1}
	submit(s, central)
	pass := func() { testenv.RequestPass(t, w.management, central) }
	// swap leaves no moment in which the kind could be found.
	swap := func(show func(), group string) func() {
		defer show()
		return p.refuse(group, http.StatusInternalServerError)
	}

	expect(s, central, "TLSReady", no, "CertManagerUnavailable", "")
	mend := swap(showCertificates, certificates)
	pass()
	expect(s, central, "TLSReady", no, "CapabilityProbeFailed", "looking for the Certificate kind")
	expect(s, central, "Ready", no, "NotAllReady", "TLSReady: ")
	mendMembers := p.refuse("PATCH .*/statefulsets/", http.StatusForbidden)
	mendDeployments := p.refuse("PATCH .*/deployments/", http.StatusForbidden)
	mendCronJob := p.refuse("PATCH .*/cronjobs/", http.StatusForbidden)
	mend()
	s.issueCertificates(keypair())
	s.issueCertificate("ovn-sb-relay", keypair())
	expect(s, central, "TLSReady", yes, "CertificatesIssued", "Secret ovn-client")

	for db, condition := range map[string]string{"nb": "NorthboundReady", "sb": "SouthboundReady"} {
		s.createDatabase(db)
		expect(s, central, condition, no, "StatefulSetError", "applying StatefulSet ovn-"+db)
	}
	mendMembers()
	pass()
	for db, condition := range map[string]string{"nb": "NorthboundReady", "sb": "SouthboundReady"} {
		expect(s, central, condition, no, "StatefulSetProgressing", "0 of 3 "+db+" Raft members are ready")
		s.runMembers(db)
		expect(s, central, condition, yes, "StatefulSetReady", "All 3 "+db+" Raft members are ready")
	}

	expect(s, central, "EndpointsReady", yes, "EndpointsPublished", "")
	expect(s, central, "NorthdReady", no, "DeploymentError", "ensuring northd Deployment")
	expect(s, central, "RelayReady", no, "DeploymentError", "applying Deployment ovn-sb-relay")
	expect(s, central, "BackupReady", no, "BackupError", "applying CronJob ovn-backup")
	expect(s, central, "VPAReady", yes, "VPANotRequired", "")
	mendDeployments()
	mendCronJob()

	mend = swap(showAutoscalers, autoscalers)
	testenv.Edit(t, w.management, central, func() { central.Spec.Relay.VerticalAutoscaling = &api.VerticalAutoscaling{UpdateMode: "Off"} })
	expect(s, central, "VPAReady", no, "CapabilityProbeFailed", "looking for the VerticalPodAutoscaler kind")
	mendAutoscaler := p.refuse("PATCH .*/verticalpodautoscalers/", http.StatusForbidden)
	mend()
	pass()
	expect(s, central, "VPAReady", no, "VPAError", "ovn-sb-relay")
	mendAutoscaler()
	pass()
	s.runNorthd()
	s.runRelays("192.0.2.1")
	testenv.Edit(t, w.management, central, func() { central.Spec.Relay.ExternallyReachable, central.Spec.Relay.NodePort = true, 31664 })
	expect(s, central, "Ready", yes, "AllReady", "")

	p.refuse("GET .*/pods$", http.StatusForbidden)
	pass()
	expect(s, central, "RelayReady", no, "DeploymentError", "listing sb-relay pods: ")
	equal(t, "address", central.Status.RelayDBAddress, "ssl:192.0.2.1:31664")
	testenv.Edit(t, w.management, central, func() { central.Spec.Relay.NodePort = 31663 })
	expect(s, central, "RelayReady", no, "DeploymentError", "listing sb-relay pods: ")
	equal(t, "address of a released port", central.Status.RelayDBAddress, "")
}

func testServicesWithoutAnAddress(t *testing.T, w *world) {
	s := w.remote(t, "addressless")
	central := s.central()
	central.Spec.Relay = &v1alpha1.RelaySpec{Replicas: 1}
	submit(s, central)
	owned := await[*certmanagerv1.Certificate](s, "ovn-client").Spec.SecretTemplate.Labels
	headless := func(name string) *corev1.Service {
		service := &corev1.Service{ObjectMeta: s.named(name), Spec: corev1.ServiceSpec{ClusterIP: corev1.ClusterIPNone, Selector: maps.Clone(owned)}}
		service.Labels = maps.Clone(owned)
		testenv.Must(t, w.target.Client.Create(t.Context(), service))
		return service
	}
	member, relay := headless("ovn-sb-1"), headless("ovn-sb-relay")
	s.issueCertificates(keypair())
	s.issueCertificate("ovn-sb-relay", keypair())
	for db := range clusterIDs {
		s.createDatabase(db)
		s.runMembers(db)
	}
	expect(s, central, "EndpointsReady", no, "EndpointsPending", "")
	for _, condition := range []string{"NorthdReady", "RelayReady", "BackupReady"} {
		expect(s, central, condition, no, "WaitingForEndpoints", "to be published")
	}

	testenv.Must(t, w.target.Client.Delete(t.Context(), member))
	expect(s, central, "RelayReady", no, "ServicePending", "Waiting for Service ovn-sb-relay to be assigned a cluster IP")
	equal(t, "address", central.Status.RelayAddress, "")
	testenv.Must(t, w.target.Client.Delete(t.Context(), relay))
	expect(s, central, "RelayReady", no, "DeploymentProgressing", "")
}
