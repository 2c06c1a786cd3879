package server

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"

	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

const (
	reloadInterval = time.Second
	lingerTime     = time.Second
	lingerBytes    = 64 << 10
)

type refuser func(reason string, from net.Addr, err error) error

// guard is the server's TLS. It follows the files in its folder.
type guard struct {
	credentials.TransportCredentials
	dir     string
	current atomic.Pointer[identity.Credentials]
	refuse  refuser
}

func newGuard(dir string, refuse refuser) (*guard, error) {
	first, err := identity.Load(identity.RoleServer, dir)
	if err != nil {
		return nil, err
	}
	g := &guard{dir: dir, refuse: refuse}
	g.current.Store(first)
	g.TransportCredentials = credentials.NewTLS(&tls.Config{
		GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) { return g.current.Load().ServerTLS(), nil },
	})
	return g, nil
}

// ServerHandshake reports why a handshake failed, which gRPC keeps to itself.
func (g *guard) ServerHandshake(raw net.Conn) (net.Conn, credentials.AuthInfo, error) {
	held := &heldConn{Conn: raw}
	conn, info, err := g.TransportCredentials.ServerHandshake(held)
	held.released.Store(true)
	// A load balancer's check connects and says nothing.
	if err == nil || errors.Is(err, io.EOF) {
		return conn, info, err
	}
	err = g.refuse(metrics.RefusalHandshake, raw.RemoteAddr(), err)
	// A client of TLS 1.3 writes before it reads the verdict. Closing now would show it a reset in place of the reason.
	_ = raw.SetReadDeadline(time.Now().Add(lingerTime))
	_, _ = io.CopyN(io.Discard, raw, lingerBytes)
	return nil, nil, err
}

// heldConn stays open through a handshake that fails. gRPC closes the connection within it afterwards.
type heldConn struct {
	net.Conn
	released atomic.Bool
}

func (c *heldConn) Close() error {
	if !c.released.Load() {
		return nil
	}
	return c.Conn.Close()
}

// admit returns the identity and the chain of a request's sender, if that has the role.
func (g *guard) admit(ctx context.Context, role identity.Role) (identity.Identity, []*x509.Certificate, error) {
	sender, _ := peer.FromContext(ctx)
	info, _ := sender.AuthInfo.(credentials.TLSInfo)
	chain := info.State.PeerCertificates
	who, err := g.current.Load().Verify(chain, role)
	if err != nil {
		return who, nil, g.refuse(metrics.RefusalIdentity, sender.Addr, status.Error(codes.PermissionDenied, err.Error()))
	}
	return who, chain, nil
}

// watch takes up new files, and ends the streams of agents whose certificates no longer hold.
func (g *guard) watch(ctx context.Context, sessions *registry, log *slog.Logger) {
	ticker := time.NewTicker(reloadInterval)
	defer ticker.Stop()
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		err := g.reload(log)
		if err != nil && !failing {
			log.Error("Keeping the certificates from before", "error", err)
		}
		failing = err != nil
		current, now := g.current.Load(), time.Now()
		for _, session := range sessions.all() {
			if session.vouchedBy == current.CAs && now.Before(session.chain[0].NotAfter) {
				continue
			}
			session.vouchedBy = current.CAs
			if _, err := current.Verify(session.chain, identity.RoleAgent); err != nil {
				session.end(status.Errorf(codes.Unauthenticated, "the agent's certificate is no longer accepted: %v", err))
			}
		}
	}
}

func (g *guard) reload(log *slog.Logger) error {
	old := g.current.Load()
	next, err := identity.Load(identity.RoleServer, g.dir)
	switch {
	case err != nil:
		return err
	case next.Identity != old.Identity:
		return fmt.Errorf("the new certificate is for %s, and another realm needs a restart", next.Identity.URI())
	case !next.CAs.Equal(old.CAs) || !next.Certificate.Leaf.Equal(old.Certificate.Leaf):
		g.current.Store(next)
		log.Info("Took up new certificates")
	}
	return nil
}
