package s3

import (
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// attempts is low because the Job tries again too.
const attempts = 3

// errEndpoint does not repeat the text, which may hold a password.
var errEndpoint = errors.New("endpoint must be https://HOST or https://HOST:PORT, with no user, path or query")

// Host returns an endpoint's host and port.
func Host(endpoint string) (string, error) {
	parsed, err := url.Parse(endpoint)
	if err != nil || parsed.Hostname() == "" || strings.TrimSuffix(endpoint, "/") != "https://"+parsed.Host {
		return "", errEndpoint
	}
	return parsed.Host, nil
}

func newClient(options options) (*minio.Client, error) {
	host, err := Host(options.Endpoint)
	if err != nil {
		return nil, err
	}
	id, err := requiredKey(options.Credentials, v1alpha1.S3KeyAccessKeyID)
	if err != nil {
		return nil, err
	}
	secret, err := requiredKey(options.Credentials, v1alpha1.S3KeySecretAccessKey)
	if err != nil {
		return nil, err
	}
	transport, err := minio.DefaultTransport(true)
	if err != nil {
		return nil, err
	}
	if transport.TLSClientConfig.RootCAs, err = authorities(options.Credentials); err != nil {
		return nil, err
	}
	return minio.New(host, &minio.Options{
		Creds: credentials.NewStaticV4(id, secret, ""), Secure: true, Region: options.Region, Transport: transport, MaxRetries: attempts,
	})
}

func authorities(folder string) (*x509.CertPool, error) {
	pool, err := x509.SystemCertPool()
	if err != nil {
		return nil, err
	}
	private, err := readKey(folder, v1alpha1.S3KeyCA)
	if private != "" && !pool.AppendCertsFromPEM([]byte(private)) {
		return nil, fmt.Errorf("%s of the credentials Secret holds no PEM certificate", v1alpha1.S3KeyCA)
	}
	return pool, err
}

func requiredKey(folder, key string) (string, error) {
	value, err := readKey(folder, key)
	if err == nil && value == "" {
		return "", fmt.Errorf("the Secret that s3.credentialsSecretRef names is missing, or has no %s", key)
	}
	return value, err
}

// readKey drops what an editor may have put around a value. An absent key is empty.
func readKey(folder, key string) (string, error) {
	content, err := os.ReadFile(filepath.Join(folder, key))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return strings.TrimSpace(strings.TrimPrefix(string(content), "\ufeff")), err
}
