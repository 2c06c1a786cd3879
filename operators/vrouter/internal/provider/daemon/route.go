package daemon

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
)

// route is a way to a daemon's ControlService.
type route struct {
	// name is the daemon in a message.
	name string
	// target is what gRPC dials, with dial if that is set.
	target string
	dial   func(ctx context.Context, address string) (net.Conn, error)
	// credentials are nil for plaintext. fingerprint changes with them.
	credentials *identity.Credentials
	fingerprint [sha256.Size]byte
}

// secured returns the route with the credentials that a Secret holds now.
func (r route) secured(ctx context.Context, reader client.Reader, key client.ObjectKey) (route, error) {
	secret := &corev1.Secret{}
	if err := reader.Get(ctx, key, secret); err != nil {
		return route{}, fmt.Errorf("reading the client certificate for %s: %w", r.name, err)
	}
	ca, certificate, privateKey := secret.Data[identity.CAFile], secret.Data[identity.CertFile], secret.Data[identity.KeyFile]
	var err error
	if r.credentials, err = identity.Parse(identity.RoleControl, ca, certificate, privateKey); err != nil {
		return route{}, fmt.Errorf("in Secret %q: %w", key.Name, err)
	}
	r.fingerprint = sha256.Sum256(bytes.Join([][]byte{ca, certificate, privateKey}, []byte{0}))
	return r, nil
}

func (r route) connect() (*grpc.ClientConn, error) {
	transport := insecure.NewCredentials()
	if r.credentials != nil {
		transport = credentials.NewTLS(r.credentials.ClientTLS())
	}
	options := []grpc.DialOption{
		grpc.WithTransportCredentials(transport),
		grpc.WithKeepaliveParams(pb.Keepalive()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(pb.MaxMessageSize)),
		// A policy from DNS could have an apply sent twice.
		grpc.WithDisableServiceConfig(), grpc.WithDisableRetry(),
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 250 * time.Millisecond, Multiplier: 2, Jitter: 0.2, MaxDelay: 5 * time.Second},
			MinConnectTimeout: 10 * time.Second,
		}),
	}
	if r.dial != nil {
		options = append(options, grpc.WithContextDialer(r.dial))
	}
	return grpc.NewClient(r.target, options...)
}
