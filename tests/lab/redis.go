package lab

import (
	"context"
	"errors"
	"net"
	"os"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/switchyard-operators/switchyard/tests/lab/machine"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// KillRedis ends the Redis server with no warning. It stays down until StartRedis.
func (l *Lab) KillRedis() error {
	process, err := l.hubProcess("Redis", l.Dir.RedisPID())
	if err != nil {
		return err
	}
	return errors.Join(site.WriteFile(l.Dir.RedisHold(), nil, 0o600), machine.Kill(process))
}

// StartRedis lets the Redis server run, and waits until it listens.
func (l *Lab) StartRedis(ctx context.Context) error {
	if err := os.RemoveAll(l.Dir.RedisHold()); err != nil {
		return err
	}
	return l.Await(ctx, "Redis", func(ctx context.Context) error {
		conn, err := l.DialFromNode(ctx, "tcp", net.JoinHostPort(site.Target.Address(), site.RedisPort))
		if err != nil {
			return err
		}
		return conn.Close()
	})
}

// prepareRedis hands the target the server's password and CA.
func (l *Lab) prepareRedis(ctx context.Context) error {
	password, passwordErr := os.ReadFile(l.Dir.RedisPassword())
	ca, caErr := os.ReadFile(l.Dir.Credential(site.Target, "ca.crt"))
	c, err := l.Client(site.Target)
	if err := errors.Join(passwordErr, caErr, err); err != nil {
		return err
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: site.DemoNamespace, Name: site.RedisSecret}}
	_, err = controllerutil.CreateOrUpdate(ctx, c, secret, func() error {
		secret.Data = map[string][]byte{"password": password, "ca.crt": ca}
		return nil
	})
	return errors.Join(err, l.StartRedis(ctx))
}
