package identity

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// The files of a folder of credentials, named as in a Secret from cert-manager.
const (
	CAFile   = "ca.crt"
	CertFile = "tls.crt"
	KeyFile  = "tls.key"
)

// Credentials are a certificate with its key, and the CAs that its holder trusts.
type Credentials struct {
	Identity    Identity
	Certificate tls.Certificate
	CAs         *x509.CertPool
}

// Parse reads PEM, and checks that the certificate is for the role. ca may hold several certificates.
func Parse(role Role, ca, cert, key []byte) (*Credentials, error) {
	cas, err := ParseCAs(ca)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", CAFile, err)
	}
	credentials := &Credentials{CAs: cas}
	if credentials.Certificate, err = tls.X509KeyPair(cleanPEM(cert), cleanPEM(key)); err != nil {
		return nil, fmt.Errorf("%s and %s: %w", CertFile, KeyFile, err)
	}
	if credentials.Identity, err = Of(credentials.Certificate.Leaf); err != nil {
		return nil, fmt.Errorf("%s: %w", CertFile, err)
	}
	if credentials.Identity.Role != role {
		return nil, fmt.Errorf("%s is for %s, and not for the role %q", CertFile, credentials.Identity.URI(), role)
	}
	return credentials, nil
}

// ParseCAs reads one or more certificates in PEM.
func ParseCAs(text []byte) (*x509.CertPool, error) {
	cas := x509.NewCertPool()
	if !cas.AppendCertsFromPEM(cleanPEM(text)) {
		return nil, errors.New("it holds no certificate in PEM")
	}
	return cas, nil
}

// Load reads a folder of credentials.
func Load(role Role, dir string) (*Credentials, error) {
	var contents [3][]byte
	for i, name := range []string{CAFile, CertFile, KeyFile} {
		var err error
		if contents[i], err = os.ReadFile(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	credentials, err := Parse(role, contents[0], contents[1], contents[2])
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", dir, err)
	}
	return credentials, nil
}

// cleanPEM drops what an editor or a paste adds, and what would make the PEM decoder skip a block.
func cleanPEM(text []byte) []byte {
	var clean []byte
	for line := range bytes.Lines(bytes.ReplaceAll(text, []byte("\ufeff"), nil)) {
		clean = append(append(clean, bytes.TrimSpace(line)...), '\n')
	}
	return clean
}

// Verify checks that a chain leads to a trusted CA, is valid now, and is for the role in this realm.
func (c *Credentials) Verify(chain []*x509.Certificate, role Role) (Identity, error) {
	if len(chain) == 0 {
		return Identity{}, errors.New("the peer has no certificate")
	}
	options := x509.VerifyOptions{Roots: c.CAs, Intermediates: x509.NewCertPool(), KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}}
	if role == RoleServer {
		options.KeyUsages = []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}
	}
	for _, intermediate := range chain[1:] {
		options.Intermediates.AddCert(intermediate)
	}
	if _, err := chain[0].Verify(options); err != nil {
		return Identity{}, err
	}
	peer, err := Of(chain[0])
	if err != nil {
		return Identity{}, err
	}
	if peer.Role != role || peer.Realm != c.Identity.Realm {
		return Identity{}, fmt.Errorf("the certificate is for %s, and not for the role %q in the realm %q", peer.URI(), role, c.Identity.Realm)
	}
	return peer, nil
}

// ClientTLS accepts only the server of the holder's own realm, under whatever address it is reached.
func (c *Credentials) ClientTLS() *tls.Config {
	return &tls.Config{
		MinVersion: tls.VersionTLS13,
		// Also a certificate that the server will refuse is sent, so that both sides can say why.
		GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &c.Certificate, nil },
		// VerifyConnection does all the checks, with the identity in place of a host name.
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			if _, err := c.Verify(state.PeerCertificates, RoleServer); err != nil {
				return fmt.Errorf("refusing the server: %w", err)
			}
			return nil
		},
	}
}

// ServerTLS accepts any client that a trusted CA has signed. What the client may do is for Verify to say.
func (c *Credentials) ServerTLS() *tls.Config {
	return &tls.Config{
		MinVersion:             tls.VersionTLS13,
		Certificates:           []tls.Certificate{c.Certificate},
		ClientAuth:             tls.RequireAndVerifyClientCert,
		ClientCAs:              c.CAs,
		SessionTicketsDisabled: true,
	}
}
