package lab

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"os"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/lab/machine"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// S3 returns a client of the lab's S3 server.
func (l *Lab) S3() (*minio.Client, error) {
	keys, err := l.s3Credentials()
	if err != nil {
		return nil, err
	}
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(keys[v1alpha1.S3KeyCA])
	return minio.New(site.S3Address(), &minio.Options{
		Creds: credentials.NewStaticV4(site.S3AccessKeyID, string(keys[v1alpha1.S3KeySecretAccessKey]), ""), Secure: true, MaxRetries: 1,
		Transport: &http.Transport{DialContext: l.DialFromNode, TLSClientConfig: &tls.Config{RootCAs: trusted}},
	})
}

// DialFromNode makes its socket on a node, since no address of the lab exists outside it.
func (l *Lab) DialFromNode(ctx context.Context, network, address string) (conn net.Conn, err error) {
	process, err := l.machineProcess(site.Management.Nodes()[0].Name())
	if err != nil {
		return nil, err
	}
	err = machine.Visit(process, func() error {
		conn, err = (&net.Dialer{}).DialContext(ctx, network, address)
		return err
	})
	return conn, err
}

func (l *Lab) s3Credentials() (map[string][]byte, error) {
	secret, secretErr := os.ReadFile(l.Dir.S3SecretKey())
	ca, caErr := os.ReadFile(l.Dir.Credential(site.Target, "ca.crt"))
	return map[string][]byte{
		v1alpha1.S3KeyAccessKeyID: []byte(site.S3AccessKeyID), v1alpha1.S3KeySecretAccessKey: secret, v1alpha1.S3KeyCA: ca,
	}, errors.Join(secretErr, caErr)
}

// prepareS3 makes the bucket, and hands both clusters its credentials.
func (l *Lab) prepareS3(ctx context.Context) error {
	keys, keysErr := l.s3Credentials()
	s3, err := l.S3()
	if err := errors.Join(keysErr, err); err != nil {
		return err
	}
	for _, cluster := range site.Clusters() {
		c, err := l.Client(cluster)
		if err != nil {
			return err
		}
		for _, namespace := range []string{site.DemoNamespace, TestNamespace} {
			secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: site.S3Secret}}
			if _, err := controllerutil.CreateOrUpdate(ctx, c, secret, func() error { secret.Data = keys; return nil }); err != nil {
				return err
			}
		}
	}
	return l.Await(ctx, "the S3 server", func(ctx context.Context) error {
		if exists, err := s3.BucketExists(ctx, site.S3Bucket); exists || err != nil {
			return err
		}
		return s3.MakeBucket(ctx, site.S3Bucket, minio.MakeBucketOptions{})
	})
}
