package specs

import (
	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	certmanagermeta "github.com/cert-manager/cert-manager/pkg/apis/meta/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// KeyCA is the key of a keypair Secret that holds the CA.
const KeyCA = certmanagermeta.TLSCAKey

// keypairKeys are what a pod needs of a keypair Secret.
var keypairKeys = []string{corev1.TLSCertKey, corev1.TLSPrivateKeyKey, KeyCA}

// ClientSecretName names the keypair that everything dials the databases with.
func ClientSecretName(central string) string { return clientIdentity(central).Name() }

func clientIdentity(central string) Component { return centralComponent(central, "client") }

// Certificates requests a keypair for each database, one for the relays if there are any, and one for their clients.
// Each Secret gets its Certificate's name, and secretLabels.
func Certificates(central *v1alpha1.OVNCentral, secretLabels map[string]string) []*certmanagerv1.Certificate {
	request := func(name string, component Component, usages ...certmanagerv1.KeyUsage) *certmanagerv1.Certificate {
		certificate := &certmanagerv1.Certificate{ObjectMeta: component.meta(), Spec: certmanagerv1.CertificateSpec{
			CommonName:     name,
			SecretName:     name,
			SecretTemplate: &certmanagerv1.CertificateSecretTemplate{Labels: secretLabels},
			Usages:         append(usages, certmanagerv1.UsageDigitalSignature),
			IssuerRef:      certmanagermeta.IssuerReference{Name: central.Spec.TLS.IssuerRef.Name, Kind: central.Spec.TLS.IssuerRef.Kind},
			// The daemons ignore a new certificate until the key changes too.
			PrivateKey: &certmanagerv1.CertificatePrivateKey{
				Algorithm: certmanagerv1.ECDSAKeyAlgorithm, RotationPolicy: certmanagerv1.RotationPolicyAlways,
			},
		}}
		certificate.Name = name
		return certificate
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

// MissingKey names a key that a keypair Secret lacks or has empty, or returns "".
func MissingKey(secret *corev1.Secret) string {
	for _, key := range keypairKeys {
		if len(secret.Data[key]) == 0 {
			return key
		}
	}
	return ""
}

// ClientSecretCopy carries the central's client keypair, and nothing else of its Secret, to a chassis's cluster.
func ClientSecretCopy(chassis string, source *corev1.Secret) *corev1.Secret {
	secret := &corev1.Secret{ObjectMeta: chassisComponent(chassis, "ovn-client").meta(), Data: map[string][]byte{}}
	for _, key := range keypairKeys {
		secret.Data[key] = source.Data[key]
	}
	return secret
}
