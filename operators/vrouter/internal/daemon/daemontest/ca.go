// Package daemontest runs real daemons and agents on loopback, with routers that live in a folder.
package daemontest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
)

// CA issues the certificates of one realm.
type CA struct {
	Realm string
	// PEM is the CA's own certificate.
	PEM []byte

	t           testing.TB
	certificate *x509.Certificate
	key         *ecdsa.PrivateKey
}

// Files are credentials in PEM.
type Files struct{ CA, Cert, Key []byte }

// NewCA makes a CA that nothing trusts yet.
func NewCA(t testing.TB, realm string) *CA {
	ca := &CA{Realm: realm, t: t, key: newKey(t), certificate: &x509.Certificate{
		Subject: pkix.Name{CommonName: rand.Text()}, NotBefore: time.Now().Add(-48 * time.Hour), NotAfter: time.Now().Add(48 * time.Hour),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}}
	ca.PEM = ca.sign(ca.certificate, ca.key)
	return ca
}

// Server issues the daemon's credentials.
func (ca *CA) Server() Files { return ca.Issue(identity.Server(ca.Realm), time.Hour) }

// Control issues the operator's credentials.
func (ca *CA) Control() Files { return ca.Issue(identity.Control(ca.Realm), time.Hour) }

// Agent issues an agent's credentials.
func (ca *CA) Agent(id string) Files { return ca.Issue(identity.Agent(ca.Realm, id), time.Hour) }

// Issue makes credentials that end after a time, which may be negative. Only Redis needs addresses.
func (ca *CA) Issue(holder identity.Identity, lifetime time.Duration, addresses ...net.IP) Files {
	uri, err := url.Parse(holder.URI())
	Must(ca.t, err)
	template := &x509.Certificate{
		URIs: []*url.URL{uri}, IPAddresses: addresses, NotBefore: time.Now().Add(-24 * time.Hour), NotAfter: time.Now().Add(lifetime),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}
	if holder.Role == identity.RoleServer {
		template.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}
	}
	key := newKey(ca.t)
	encoded, err := x509.MarshalPKCS8PrivateKey(key)
	Must(ca.t, err)
	return Files{CA: ca.PEM, Cert: ca.sign(template, key), Key: pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encoded})}
}

func (ca *CA) sign(template *x509.Certificate, key *ecdsa.PrivateKey) []byte {
	signed, err := x509.CreateCertificate(rand.Reader, template, ca.certificate, key.Public(), ca.key)
	Must(ca.t, err)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})
}

func newKey(t testing.TB) *ecdsa.PrivateKey {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	Must(t, err)
	return key
}

// Trusting returns the credentials with other CAs.
func (f Files) Trusting(cas ...*CA) Files {
	f.CA = nil
	for _, ca := range cas {
		f.CA = append(f.CA, ca.PEM...)
	}
	return f
}

// Write puts the credentials into a folder, and returns it.
func (f Files) Write(t testing.TB, dir string) string {
	for name, content := range map[string][]byte{identity.CAFile: f.CA, identity.CertFile: f.Cert, identity.KeyFile: f.Key} {
		Must(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	return dir
}
