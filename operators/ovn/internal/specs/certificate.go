package specs

import (
	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// ClientSecretName names the keypair that everything dials the databases with.
func ClientSecretName(central string) string { return clientIdentity(central).Name() }

func clientIdentity(central string) workload.Component { return centralComponent(central, "client") }

// Certificates requests a keypair for each database, one for the relays if there are any, and one for their clients.
// Each Secret gets its Certificate's name, and secretLabels.
func Certificates(central *v1alpha1.OVNCentral, secretLabels map[string]string) []*certmanagerv1.Certificate {
	request := func(name string, component workload.Component, usages ...certmanagerv1.KeyUsage) *certmanagerv1.Certificate {
		meta := component.Meta()
		meta.Name = name
		return workload.Certificate(meta, central.Spec.TLS.IssuerRef, secretLabels, usages...)
	}

	var certificates []*certmanagerv1.Certificate
	for _, db := range Databases(central) {
		// Members dial each other, so a server is a client too.
		server := request(db.serverSecretName(), db.Component, certmanagerv1.UsageServerAuth, certmanagerv1.UsageClientAuth)
		for ordinal := range db.Spec.Replicas {
			server.Spec.DNSNames = append(server.Spec.DNSNames, db.MemberName(ordinal)+"."+central.Namespace+".svc")
		}
		certificates = append(certificates, server)
	}
	if central.Spec.Relay != nil {
		relay := Relay(central.Name)
		server := request(relay.Name(), relay, certmanagerv1.UsageServerAuth, certmanagerv1.UsageClientAuth)
		server.Spec.DNSNames = []string{relay.Name() + "." + central.Namespace + ".svc"}
		certificates = append(certificates, server)
	}
	client := clientIdentity(central.Name)
	return append(certificates, request(client.Name(), client, certmanagerv1.UsageClientAuth))
}

// ClientSecretCopy carries the central's client keypair, and nothing else of its Secret, to a chassis's cluster.
func ClientSecretCopy(chassis string, source *corev1.Secret) *corev1.Secret {
	secret := &corev1.Secret{ObjectMeta: chassisComponent(chassis, "ovn-client").Meta(), Data: map[string][]byte{}}
	for _, key := range workload.KeypairKeys() {
		secret.Data[key] = source.Data[key]
	}
	return secret
}
