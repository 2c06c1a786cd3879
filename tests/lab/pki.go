package lab

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"net"
	"time"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	certutil "k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// keypair is a certificate and its key, in PEM.
type keypair struct{ certificate, key []byte }

// authority is a cluster's CA.
type authority struct {
	keypair
	parsed *x509.Certificate
	signer crypto.Signer
}

// writeCredentials makes a cluster's keys and kubeconfigs. loopback is where the machine reaches its API server.
func (l *Lab) writeCredentials(cluster site.Cluster, loopback string) error {
	ca, err := newAuthority(cluster.Name)
	if err != nil {
		return err
	}
	write := func(name string, content []byte) error {
		return site.WriteFile(l.Dir.Credential(cluster, name), content, 0o600)
	}
	accounts, err := keyutil.MakeEllipticPrivateKeyPEM()
	errs := errors.Join(err, write("accounts.key", accounts), write("ca.crt", ca.certificate))

	for name, template := range certificatesOf(cluster) {
		issued, err := ca.issue(template)
		if err != nil {
			return err
		}
		inner, err := clientcmd.Write(ca.kubeconfig("lab", cluster.APIAddress(), issued))
		errs = errors.Join(errs, err, write(name+".crt", issued.certificate), write(name+".key", issued.key), write(name+".conf", inner))
		if name == "admin" {
			outer, err := clientcmd.Write(ca.kubeconfig(cluster.Name, loopback, issued))
			errs = errors.Join(errs, err, site.WriteFile(l.Dir.Kubeconfig(cluster), outer, 0o600))
		}
	}
	return errs
}

func certificatesOf(cluster site.Cluster) map[string]*x509.Certificate {
	user := func(name string, groups ...string) *x509.Certificate {
		return &x509.Certificate{Subject: pkix.Name{CommonName: name, Organization: groups}}
	}
	server := user("kube-apiserver")
	server.DNSNames = []string{"kubernetes.default.svc", "kubernetes.default.svc.cluster.local"}
	server.IPAddresses = []net.IP{net.ParseIP(cluster.Address()), net.ParseIP(cluster.APIServiceIP()), net.IPv4(127, 0, 0, 1)}
	certificates := map[string]*x509.Certificate{
		"apiserver":          server,
		"admin":              user("admin", "system:masters"),
		"controller-manager": user("system:kube-controller-manager"),
		"scheduler":          user("system:kube-scheduler"),
		"proxy":              user("system:kube-proxy"),
	}
	if cluster == site.Target {
		for _, name := range []string{"s3", "redis"} {
			certificates[name] = user(name)
			certificates[name].IPAddresses = []net.IP{net.ParseIP(cluster.Address())}
		}
	}
	for _, node := range cluster.Nodes() {
		kubelet := user("system:node:"+node.Name(), "system:nodes")
		kubelet.IPAddresses = []net.IP{net.ParseIP(node.Address())}
		certificates[node.Name()] = kubelet
	}
	return certificates
}

func newAuthority(name string) (*authority, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	parsed, err := certutil.NewSelfSignedCACert(certutil.Config{CommonName: name, NotBefore: time.Now().Add(-time.Hour)}, key)
	if err != nil {
		return nil, err
	}
	encoded, err := encode(parsed.Raw, key)
	return &authority{keypair: encoded, parsed: parsed, signer: key}, err
}

func (a *authority) issue(template *x509.Certificate) (keypair, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return keypair{}, err
	}
	template.NotBefore, template.NotAfter = a.parsed.NotBefore, a.parsed.NotAfter
	template.KeyUsage = x509.KeyUsageDigitalSignature
	template.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth, x509.ExtKeyUsageServerAuth}
	der, err := x509.CreateCertificate(rand.Reader, template, a.parsed, key.Public(), a.signer)
	if err != nil {
		return keypair{}, err
	}
	return encode(der, key)
}

func encode(der []byte, key *ecdsa.PrivateKey) (keypair, error) {
	certificate, certificateErr := certutil.EncodeCertificates(&x509.Certificate{Raw: der})
	encodedKey, keyErr := keyutil.MarshalPrivateKeyToPEM(key)
	return keypair{certificate, encodedKey}, errors.Join(certificateErr, keyErr)
}

func (a *authority) kubeconfig(name, address string, user keypair) clientcmdapi.Config {
	return kubeconfigOf(name, address, a.certificate, &clientcmdapi.AuthInfo{ClientCertificateData: user.certificate, ClientKeyData: user.key})
}

func kubeconfigOf(name, address string, ca []byte, user *clientcmdapi.AuthInfo) clientcmdapi.Config {
	return clientcmdapi.Config{
		CurrentContext: name,
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: "https://" + address, CertificateAuthorityData: ca}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: user},
	}
}
