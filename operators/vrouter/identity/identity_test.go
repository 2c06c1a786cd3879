package identity_test

import (
	"crypto/tls"
	"crypto/x509"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/daemontest"
)

func certificateFor(t *testing.T, names string) *x509.Certificate {
	certificate := &x509.Certificate{}
	for name := range strings.FieldsSeq(names) {
		uri, err := url.Parse(name)
		daemontest.Must(t, err)
		certificate.URIs = append(certificate.URIs, uri)
	}
	return certificate
}

func TestNames(t *testing.T) {
	for name, want := range map[string]identity.Identity{
		"switchyard://a.b/server":      identity.Server("a.b"),
		"switchyard://a.b/control":     identity.Control("a.b"),
		"switchyard://a.b/agent/R_1.x": identity.Agent("a.b", "R_1.x"),
	} {
		if got, err := identity.Of(certificateFor(t, "spiffe://other/name "+name)); err != nil || got != want || want.URI() != name {
			t.Errorf("%s gave %+v, %v", name, got, err)
		}
	}
	for _, names := range []string{
		"", "https://a/control", "switchyard:///control", "switchyard://a/admin", "switchyard://a/control/x", "switchyard://a/control?x",
		"switchyard://x@a/control", "switchyard://a/agent", "switchyard://a/agent/../control", "switchyard://a/agent/%72",
		"switchyard://a/agent/r1 switchyard://a/control",
	} {
		if got, err := identity.Of(certificateFor(t, names)); err == nil {
			t.Errorf("%q passes as %+v", names, got)
		}
	}
}

func TestPastedPEMIsRead(t *testing.T) {
	files := daemontest.NewCA(t, "a").Agent("r1")
	pasted := func(text []byte) []byte {
		return []byte("\ufeff" + strings.ReplaceAll(string(text), "\n", " \r\n\r\n\t"))
	}
	got, err := identity.Parse(identity.RoleAgent, pasted(files.CA), pasted(files.Cert), pasted(files.Key))
	if err != nil || got.Identity != identity.Agent("a", "r1") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOnlyTheServerOfTheRealmPassesAsServer(t *testing.T) {
	ca := daemontest.NewCA(t, "a")
	parse := func(holder identity.Identity, lifetime time.Duration) *identity.Credentials {
		files := ca.Issue(holder, lifetime)
		parsed, err := identity.Parse(holder.Role, files.CA, files.Cert, files.Key)
		daemontest.Must(t, err)
		return parsed
	}
	verify := parse(identity.Agent("a", "r1"), time.Hour).ClientTLS().VerifyConnection
	for peer, want := range map[*identity.Credentials]bool{
		parse(identity.Server("a"), time.Hour):      true,
		parse(identity.Server("a"), -time.Hour):     false,
		parse(identity.Server("b"), time.Hour):      false,
		parse(identity.Control("a"), time.Hour):     false,
		parse(identity.Agent("a", "r2"), time.Hour): false,
	} {
		if err := verify(tls.ConnectionState{PeerCertificates: []*x509.Certificate{peer.Certificate.Leaf}}); (err == nil) != want {
			t.Errorf("%s gave %v", peer.Identity.URI(), err)
		}
	}
}
