package lab

import (
	"context"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"net"
	"os"

	"github.com/google/uuid"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/proxmox"
)

// Proxmox returns the controls of the Proxmox double.
func (l *Lab) Proxmox() proxmox.Control {
	return func(ctx context.Context) (net.Conn, error) {
		return l.DialFromNode(ctx, "tcp", site.ProxmoxControlAddress())
	}
}

func (l *Lab) writeProxmoxCredentials() error {
	ca, err := newAuthority("proxmox")
	if err != nil {
		return err
	}
	server, errs := ca.issue(&x509.Certificate{
		Subject: pkix.Name{CommonName: "pve"}, IPAddresses: []net.IP{net.ParseIP(site.PVE1.Address), net.ParseIP(site.PVE2.Address)},
	})
	for name, content := range map[string][]byte{
		site.ProxmoxCA: ca.certificate, site.ProxmoxCertificate: server.certificate, site.ProxmoxKey: server.key,
		site.ProxmoxToken: []byte(uuid.NewString()),
	} {
		errs = errors.Join(errs, site.WriteFile(l.Dir.ProxmoxCredential(name), content, 0o600))
	}
	return errs
}

// RestoreProxmoxCredentials gives the double the token that it started with, and the demo's namespace that and the CA.
func (l *Lab) RestoreProxmoxCredentials(ctx context.Context) error {
	token, tokenErr := os.ReadFile(l.Dir.ProxmoxCredential(site.ProxmoxToken))
	ca, caErr := os.ReadFile(l.Dir.ProxmoxCredential(site.ProxmoxCA))
	c, err := l.Client(site.Management)
	if err := errors.Join(tokenErr, caErr, err); err != nil {
		return err
	}
	err = l.Await(ctx, "the Proxmox double", func(ctx context.Context) error {
		return l.Proxmox().SetToken(ctx, proxmox.OperatorToken(site.ProxmoxTokenID, string(token)))
	})
	if err != nil {
		return err
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: site.DemoNamespace, Name: site.ProxmoxSecret}}
	_, err = controllerutil.CreateOrUpdate(ctx, c, secret, func() error {
		secret.Data = map[string][]byte{"api-token-id": []byte(site.ProxmoxTokenID), "api-token-secret": token, "ca.crt": ca}
		return nil
	})
	return err
}
