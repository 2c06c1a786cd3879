// Package keypair has cert-manager issue a resource's certificates.
package keypair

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
	"github.com/switchyard-operators/switchyard/internal/common/workload"
)

// RequireCertManager is OK if the children's cluster has cert-manager.
func RequireCertManager(children *child.Set) reconcile.Outcome {
	served, err := children.Cluster.Serves(&certmanagerv1.Certificate{})
	if err != nil {
		return reconcile.Failed(api.ReasonCapabilityProbeFailed, err)
	}
	if !served {
		return reconcile.Wait(api.ReasonCertManagerUnavailable,
			"cert-manager is not installed on the cluster the children land on; spec.tls requires it", reconcile.PollInterval).AsWarning()
	}
	return reconcile.Outcome{OK: true}
}

// Issue requests every certificate before it waits for any. It is OK once all are issued, and the Secret of the one
// that is named holds a keypair and its CA.
func Issue[T reconcile.Object](ctx context.Context, pass *reconcile.Pass[T], children *child.Set, name string, certificates ...*certmanagerv1.Certificate) reconcile.Outcome {
	var pending []string
	var named *corev1.Secret
	var issuer certmanagermeta.IssuerReference
	for _, certificate := range certificates {
		secret, err := request(ctx, children, certificate)
		if err != nil {
			return reconcile.Failed(api.ReasonCertificateError, err)
		}
		if status := certificate.Status; status.RenewalTime != nil && status.NotAfter != nil {
			pass.Uses(reconcile.Certificate{Name: certificate.Name, Renewal: status.RenewalTime.Time, Expiration: status.NotAfter.Time})
		}
		if !issued(certificate) {
			pending = append(pending, certificate.Name)
		}
		if certificate.Name == name {
			named, issuer = secret, certificate.Spec.IssuerRef
		}
	}
	switch {
	case len(pending) > 0:
		return reconcile.Wait(api.ReasonCertificatePending, "Waiting for cert-manager to issue "+strings.Join(pending, ", "), reconcile.PollInterval)
	case named == nil:
		return reconcile.Wait(api.ReasonCertificatePending, "Waiting for cert-manager to write Secret "+name, reconcile.PollInterval)
	}

	switch key := workload.MissingKey(named); key {
	case "":
		return reconcile.Outcome{OK: true}
	case workload.KeyCA:
		return reconcile.Blocked(api.ReasonCertificateError,
			fmt.Sprintf("issuer %s/%s issued no ca.crt; spec.tls.issuerRef must name a CA issuer", issuer.Kind, issuer.Name))
	default:
		return reconcile.Blocked(api.ReasonCertificateError, fmt.Sprintf("issued Secret %s lacks %s", name, key))
	}
}

// request applies a Certificate and returns its Secret, or nil while there is none.
func request(ctx context.Context, children *child.Set, certificate *certmanagerv1.Certificate) (*corev1.Secret, error) {
	marks := children.Labels()
	key := client.ObjectKey{Namespace: marks[child.LabelOwnerNamespace], Name: certificate.Spec.SecretName}
	secret := &corev1.Secret{}
	err := children.Cluster.Client.Get(ctx, key, secret)
	if apierrors.IsNotFound(err) {
		// The cache holds only children.
		err = children.Cluster.Live.Get(ctx, key, secret)
	}
	switch {
	case apierrors.IsNotFound(err):
		return nil, children.Apply(ctx, certificate)
	case err != nil:
		return nil, fmt.Errorf("reading Secret %s: %w", key.Name, err)
	case !labels.SelectorFromValidatedSet(marks).Matches(labels.Set(secret.Labels)):
		// cert-manager would overwrite it.
		return nil, &child.ClashError{Kind: "Secret", Key: key, OwnerKind: marks[child.LabelOwnerKind]}
	}
	if !children.Cluster.Remote() && metav1.GetControllerOf(secret) == nil {
		// No sweep runs on the management cluster, so without an owner the private key would outlive the resource.
		if err := children.Apply(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: key.Name}}); err != nil {
			return nil, err
		}
	}
	return secret, children.Apply(ctx, certificate)
}

func issued(certificate *certmanagerv1.Certificate) bool {
	return slices.ContainsFunc(certificate.Status.Conditions, func(c certmanagerv1.CertificateCondition) bool {
		return c.Type == certmanagerv1.CertificateConditionReady && c.Status == certmanagermeta.ConditionTrue &&
			c.ObservedGeneration == certificate.Generation
	})
}
