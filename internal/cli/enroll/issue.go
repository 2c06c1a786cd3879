package enroll

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	certmanagermeta "github.com/cert-manager/cert-manager/pkg/apis/meta/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
)

const (
	pollInterval = 200 * time.Millisecond
	// cleanUpTimeout bounds the removal of a request, which is due also after an interrupt.
	cleanUpTimeout = 10 * time.Second
)

// credentials are an agent's, in PEM.
type credentials struct {
	ca, certificate, key []byte
	expires              time.Time
}

// issue makes a key, and has the issuer of the daemon's own certificate sign it.
func issue(ctx context.Context, cluster client.Client, daemon *v1.VRouterDaemon, agent string, duration time.Duration, warn func(string)) (*credentials, error) {
	issuer, err := issuerOf(ctx, cluster, daemon)
	if err != nil {
		return nil, err
	}
	holder := identity.Agent(daemon.Realm(), agent)
	key, signingRequest, err := newKey(holder)
	if err != nil {
		return nil, err
	}
	request := &certmanagerv1.CertificateRequest{
		ObjectMeta: metav1.ObjectMeta{Namespace: daemon.Namespace, GenerateName: daemon.Name + "-agent-"},
		Spec: certmanagerv1.CertificateRequestSpec{
			Request: signingRequest, IssuerRef: issuer, Duration: &metav1.Duration{Duration: duration},
			Usages: []certmanagerv1.KeyUsage{certmanagerv1.UsageClientAuth, certmanagerv1.UsageDigitalSignature},
		},
	}
	if err := cluster.Create(ctx, request); err != nil {
		return nil, fmt.Errorf("requesting the certificate: %w", err)
	}
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanUpTimeout)
		defer cancel()
		if err := cluster.Delete(ctx, request); client.IgnoreNotFound(err) != nil {
			warn(fmt.Sprintf("CertificateRequest %s is left behind: %v", request.Name, err))
		}
	}()
	if err := await(ctx, cluster, request); err != nil {
		return nil, fmt.Errorf("CertificateRequest %s to %s %s %w", request.Name, issuer.Kind, issuer.Name, err)
	}

	parsed, err := identity.Parse(identity.RoleAgent, request.Status.CA, request.Status.Certificate, key)
	if err == nil && parsed.Identity != holder {
		err = errors.New("it is for " + parsed.Identity.URI())
	}
	if err != nil {
		return nil, fmt.Errorf("the agent could not use what %s %s has issued: %w", issuer.Kind, issuer.Name, err)
	}
	return &credentials{ca: request.Status.CA, certificate: request.Status.Certificate, key: key, expires: parsed.Certificate.Leaf.NotAfter}, nil
}

// issuerOf also proves that this is the daemon's cluster: another may have an issuer of the same name.
func issuerOf(ctx context.Context, cluster client.Reader, daemon *v1.VRouterDaemon) (certmanagermeta.IssuerReference, error) {
	var certificates certmanagerv1.CertificateList
	if err := cluster.List(ctx, &certificates, client.InNamespace(daemon.Namespace)); err != nil {
		return certmanagermeta.IssuerReference{}, fmt.Errorf("looking for the daemon's Certificate: %w", err)
	}
	for i := range certificates.Items {
		if spec := &certificates.Items[i].Spec; slices.Contains(spec.URIs, identity.Server(daemon.Realm()).URI()) {
			return spec.IssuerRef, nil
		}
	}
	return certmanagermeta.IssuerReference{}, fmt.Errorf("the cluster has no Certificate of %s %q: it is not ready, or runs on another cluster", v1.KindDaemon, daemon.Name)
}

func newKey(holder identity.Identity) (key, signingRequest []byte, err error) {
	uri, err := url.Parse(holder.URI())
	if err != nil {
		return nil, nil, err
	}
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	if key, err = x509.MarshalPKCS8PrivateKey(private); err != nil {
		return nil, nil, err
	}
	signingRequest, err = x509.CreateCertificateRequest(rand.Reader, &x509.CertificateRequest{URIs: []*url.URL{uri}}, private)
	return pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}),
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: signingRequest}), err
}

// await leaves the signed request in request. Its error goes on from the request's name.
func await(ctx context.Context, cluster client.Reader, request *certmanagerv1.CertificateRequest) error {
	waiting := "cert-manager has not taken it up, or it awaits approval"
	err := wait.PollUntilContextCancel(ctx, pollInterval, false, func(ctx context.Context) (bool, error) {
		if err := cluster.Get(ctx, client.ObjectKeyFromObject(request), request); err != nil {
			return false, fmt.Errorf("cannot be read: %w", err)
		}
		for _, condition := range request.Status.Conditions {
			if refuses(condition) {
				return false, errors.New("was refused: " + condition.Message)
			}
			if condition.Type == certmanagerv1.CertificateRequestConditionReady {
				waiting = condition.Message
			}
		}
		return len(request.Status.Certificate) > 0, nil
	})
	if err != nil && ctx.Err() != nil {
		return errors.New("was not signed in time: " + waiting)
	}
	return err
}

func refuses(condition certmanagerv1.CertificateRequestCondition) bool {
	switch condition.Type {
	case certmanagerv1.CertificateRequestConditionDenied, certmanagerv1.CertificateRequestConditionInvalidRequest:
		return condition.Status == certmanagermeta.ConditionTrue
	default:
		return condition.Reason == certmanagerv1.CertificateRequestReasonFailed
	}
}
