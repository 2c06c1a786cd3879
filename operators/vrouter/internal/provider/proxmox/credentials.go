package proxmox

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

const lookUpTimeout = 10 * time.Second

type token struct{ id, secret string }

// route is what a connection is made from. A new token needs no new connection.
type route struct {
	endpoints []endpoint
	ca        string
	insecure  bool
}

// readAccess reads the Secrets afresh, so that none is cached or watched.
func readAccess(ctx context.Context, live client.Reader, cluster *v1.ProxmoxCluster) (route, token, error) {
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	spec, secret := &cluster.Spec, &corev1.Secret{}
	if err := live.Get(ctx, client.ObjectKey{Namespace: cluster.Namespace, Name: spec.CredentialsRef.Name}, secret); err != nil {
		return route{}, token{}, fmt.Errorf("reading the API token: %w", err)
	}
	id, idErr := tokenPart(secret, v1.KeyProxmoxTokenID)
	value, valueErr := tokenPart(secret, v1.KeyProxmoxTokenSecret)
	if err := cmp.Or(idErr, valueErr); err != nil {
		return route{}, token{}, err
	}

	way := route{insecure: spec.InsecureSkipTLSVerify}
	for _, name := range spec.Endpoints {
		root, err := v1.ProxmoxAPIURL(name)
		if err != nil {
			return route{}, token{}, err
		}
		way.endpoints = append(way.endpoints, endpoint{name: strings.TrimSpace(name), root: root})
	}
	if ref := spec.CASecretRef; ref != nil {
		if ref.Name != secret.Name {
			secret = &corev1.Secret{}
			if err := live.Get(ctx, client.ObjectKey{Namespace: cluster.Namespace, Name: ref.Name}, secret); err != nil {
				return route{}, token{}, fmt.Errorf("reading the CA: %w", err)
			}
		}
		if way.ca = text(secret, ref.Key); !x509.NewCertPool().AppendCertsFromPEM([]byte(way.ca)) {
			return route{}, token{}, fmt.Errorf("key %q of Secret %q holds no PEM certificate", ref.Key, ref.Name)
		}
	}
	return way, token{id: id, secret: value}, nil
}

// text is a value without what an editor puts around it.
func text(secret *corev1.Secret, key string) string {
	return strings.TrimSpace(strings.TrimPrefix(string(secret.Data[key]), "\ufeff"))
}

func tokenPart(secret *corev1.Secret, key string) (string, error) {
	value := text(secret, key)
	if value == "" {
		return "", fmt.Errorf("key %q of Secret %q is missing or empty", key, secret.Name)
	}
	if strings.ContainsFunc(value, func(r rune) bool { return r <= ' ' || r == 0x7f }) {
		return "", fmt.Errorf("key %q of Secret %q must be one word", key, secret.Name)
	}
	return value, nil
}

func (r route) equal(other route) bool {
	return slices.Equal(r.endpoints, other.endpoints) && r.ca == other.ca && r.insecure == other.insecure
}

func (r route) trust() *tls.Config {
	// Resuming a session spares most of a handshake where the server has closed an idle connection.
	config := &tls.Config{MinVersion: tls.VersionTLS12, InsecureSkipVerify: r.insecure, ClientSessionCache: tls.NewLRUClientSessionCache(0)}
	if r.ca != "" {
		config.RootCAs = x509.NewCertPool()
		config.RootCAs.AppendCertsFromPEM([]byte(r.ca))
	}
	return config
}
