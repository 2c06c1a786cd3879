package workload

import (
	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	certmanagermeta "github.com/cert-manager/cert-manager/pkg/apis/meta/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// KeyCA is the key of a keypair Secret that holds the CA.
const KeyCA = certmanagermeta.TLSCAKey

// KeypairKeys are what a pod needs of a keypair Secret.
func KeypairKeys() []string { return []string{corev1.TLSCertKey, corev1.TLSPrivateKeyKey, KeyCA} }

// MissingKey names a key that a keypair Secret lacks or has empty, or returns "".
func MissingKey(secret *corev1.Secret) string {
	for _, key := range KeypairKeys() {
		if len(secret.Data[key]) == 0 {
			return key
		}
	}
	return ""
}

// Certificate requests a keypair in a Secret of the same name, which gets secretLabels.
func Certificate(meta metav1.ObjectMeta, issuer api.IssuerRef, secretLabels map[string]string, usages ...certmanagerv1.KeyUsage) *certmanagerv1.Certificate {
	return &certmanagerv1.Certificate{ObjectMeta: meta, Spec: certmanagerv1.CertificateSpec{
		CommonName:     meta.Name,
		SecretName:     meta.Name,
		SecretTemplate: &certmanagerv1.CertificateSecretTemplate{Labels: secretLabels},
		Usages:         append(usages, certmanagerv1.UsageDigitalSignature),
		IssuerRef:      certmanagermeta.IssuerReference{Name: issuer.Name, Kind: issuer.Kind},
		// OVN's daemons ignore a new certificate until the key changes too.
		PrivateKey: &certmanagerv1.CertificatePrivateKey{
			Algorithm: certmanagerv1.ECDSAKeyAlgorithm, RotationPolicy: certmanagerv1.RotationPolicyAlways,
		},
	}}
}
