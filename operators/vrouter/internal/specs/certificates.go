package specs

import (
	"time"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
)

// caLifetime is long because routers hold a copy of the CA's certificate, which only a person can replace.
const caLifetime = 20 * 365 * 24 * time.Hour

func ca(daemon *v1.VRouterDaemon) workload.Component { return component(daemon, "ca") }

func caSigner(daemon *v1.VRouterDaemon) workload.Component { return component(daemon, "self-signed") }

// Issuer is the issuer of the server's, the operator's and the agents' certificates.
func Issuer(daemon *v1.VRouterDaemon) api.IssuerRef {
	return ptr.Deref(daemon.Spec.TLS.IssuerRef, api.IssuerRef{Kind: certmanagerv1.IssuerKind, Name: ca(daemon).Name()})
}

// OwnCA is the CA of a daemon that names no issuer.
type OwnCA struct {
	// Signer signs Certificate, with whose key Issuer signs the rest.
	Signer, Issuer *certmanagerv1.Issuer
	Certificate    *certmanagerv1.Certificate
}

// CA builds a daemon's own CA. Its Secret gets secretLabels.
func CA(daemon *v1.VRouterDaemon, secretLabels map[string]string) OwnCA {
	signer := &certmanagerv1.Issuer{ObjectMeta: caSigner(daemon).Meta()}
	signer.Spec.SelfSigned = &certmanagerv1.SelfSignedIssuer{}

	certificate := workload.Certificate(ca(daemon).Meta(), api.IssuerRef{Kind: certmanagerv1.IssuerKind, Name: signer.Name},
		secretLabels, certmanagerv1.UsageCertSign)
	certificate.Spec.IsCA = true
	certificate.Spec.Duration = &metav1.Duration{Duration: caLifetime}
	// A new key would lock every agent out.
	certificate.Spec.PrivateKey.RotationPolicy = certmanagerv1.RotationPolicyNever

	issuer := &certmanagerv1.Issuer{ObjectMeta: ca(daemon).Meta()}
	issuer.Spec.CA = &certmanagerv1.CAIssuer{SecretName: certificate.Spec.SecretName}
	return OwnCA{Signer: signer, Issuer: issuer, Certificate: certificate}
}

// Certificates requests the keypairs of the server and of the operator as its client. Their Secrets get secretLabels.
func Certificates(daemon *v1.VRouterDaemon, secretLabels map[string]string) []*certmanagerv1.Certificate {
	server := workload.Certificate(Server(daemon).Meta(), Issuer(daemon), secretLabels, certmanagerv1.UsageServerAuth)
	server.Spec.URIs = []string{identity.Server(daemon.Realm()).URI()}
	control := workload.Certificate(Control(daemon).Meta(), Issuer(daemon), secretLabels, certmanagerv1.UsageClientAuth)
	control.Spec.URIs = []string{identity.Control(daemon.Realm()).URI()}
	return []*certmanagerv1.Certificate{server, control}
}
