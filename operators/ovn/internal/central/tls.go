package central

import (
	"context"
	"fmt"
	"slices"
	"strings"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	certmanagermeta "github.com/cert-manager/cert-manager/pkg/apis/meta/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// syncTLS requests every certificate before it waits for any.
func syncTLS(ctx context.Context, p *pass) reconcile.Outcome {
	served, err := p.children.Cluster.Serves(&certmanagerv1.Certificate{})
	if err != nil {
		return reconcile.Failed(api.ReasonCapabilityProbeFailed, err)
	}
	if !served {
		return reconcile.Wait(v1alpha1.ReasonCertManagerUnavailable,
			"cert-manager is not installed on the cluster the children land on; spec.tls requires it", reconcile.PollInterval).AsWarning()
	}

	var pending []string
	var clientSecret *corev1.Secret
	name := specs.ClientSecretName(p.Object.Name)
	for _, certificate := range specs.Certificates(p.Object, p.children.Labels()) {
		secret, err := p.request(ctx, certificate)
		if err != nil {
			return reconcile.Failed(v1alpha1.ReasonCertificateError, err)
		}
		if !issued(certificate) {
			pending = append(pending, certificate.Name)
		}
		if certificate.Name == name {
			clientSecret = secret
		}
	}
	switch {
	case len(pending) > 0:
		return reconcile.Wait(v1alpha1.ReasonCertificatePending,
			"Waiting for cert-manager to issue "+strings.Join(pending, ", "), reconcile.PollInterval)
	case clientSecret == nil:
		return reconcile.Wait(v1alpha1.ReasonCertificatePending, "Waiting for cert-manager to write Secret "+name, reconcile.PollInterval)
	}

	switch key, issuer := specs.MissingKey(clientSecret), p.Object.Spec.TLS.IssuerRef; key {
	case "":
		p.Object.Status.ClientSecretName = name
		return reconcile.Done(v1alpha1.ReasonCertificatesIssued,
			fmt.Sprintf("Both server certificates and the client certificate in Secret %s are issued", name))
	case specs.KeyCA:
		return reconcile.Blocked(v1alpha1.ReasonCertificateError,
			fmt.Sprintf("issuer %s/%s issued no ca.crt; spec.tls.issuerRef must name a CA issuer", issuer.Kind, issuer.Name))
	default:
		return reconcile.Blocked(v1alpha1.ReasonCertificateError, fmt.Sprintf("issued Secret %s lacks %s", name, key))
	}
}

// request applies a Certificate and returns its Secret, or nil while there is none.
func (p *pass) request(ctx context.Context, certificate *certmanagerv1.Certificate) (*corev1.Secret, error) {
	key := client.ObjectKey{Namespace: p.Object.Namespace, Name: certificate.Spec.SecretName}
	secret := &corev1.Secret{}
	err := p.children.Cluster.Client.Get(ctx, key, secret)
	if apierrors.IsNotFound(err) {
		// The cache holds only children.
		err = p.children.Cluster.Live.Get(ctx, key, secret)
	}
	switch {
	case apierrors.IsNotFound(err):
		return nil, p.children.Apply(ctx, certificate)
	case err != nil:
		return nil, fmt.Errorf("reading Secret %s: %w", key.Name, err)
	case !labels.SelectorFromValidatedSet(p.children.Labels()).Matches(labels.Set(secret.Labels)):
		// cert-manager would overwrite it.
		return nil, &child.ClashError{Kind: "Secret", Key: key, OwnerKind: "OVNCentral"}
	}
	if !p.children.Cluster.Remote() && metav1.GetControllerOf(secret) == nil {
		// No sweep runs on the management cluster, so without an owner the private key would outlive the central.
		if err := p.children.Apply(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: key.Name}}); err != nil {
			return nil, err
		}
	}
	return secret, p.children.Apply(ctx, certificate)
}

func issued(certificate *certmanagerv1.Certificate) bool {
	return slices.ContainsFunc(certificate.Status.Conditions, func(c certmanagerv1.CertificateCondition) bool {
		return c.Type == certmanagerv1.CertificateConditionReady && c.Status == certmanagermeta.ConditionTrue &&
			c.ObservedGeneration == certificate.Generation
	})
}
