package bench

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
)

// manager is an operator's process.
type manager struct {
	cluster          *cluster
	program          string
	metrics, profile string
	// outputs starts the names of its log and its profiles.
	outputs  string
	profiled bool
	client   *http.Client
	token    string

	process *exec.Cmd
	ended   chan struct{}
}

func newManager(c *cluster, options Options, w work) (*manager, error) {
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(c.env.WebhookInstallOptions.LocalServingCAData)
	m := &manager{
		cluster: c, program: filepath.Join(options.Programs, w.operator),
		outputs: filepath.Join(cmp.Or(options.Profiles, c.scratch), w.name), profiled: options.Profiles != "",
		client: &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}},
	}
	var metricsErr, profileErr error
	m.metrics, metricsErr = freeAddress()
	m.profile, profileErr = freeAddress()
	return m, errors.Join(metricsErr, profileErr, os.MkdirAll(filepath.Dir(m.outputs), 0o755),
		os.WriteFile(filepath.Join(c.scratch, "kubeconfig"), c.env.KubeConfig, 0o600))
}

func freeAddress() (string, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// start returns once the webhooks listen.
func (m *manager) start(ctx context.Context) (err error) {
	if m.token == "" {
		if m.token, err = m.cluster.prepare(ctx); err != nil {
			return err
		}
	}
	log, err := os.OpenFile(m.outputs+".log", os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer log.Close()
	hooks := m.cluster.env.WebhookInstallOptions
	process := exec.CommandContext(ctx, m.program,
		"--kubeconfig="+filepath.Join(m.cluster.scratch, "kubeconfig"), "--leader-elect=false", "--watch-namespaces="+served,
		"--health-probe-bind-address=0", "--pprof-bind-address="+m.profile,
		"--metrics-bind-address="+m.metrics, "--metrics-cert-dir="+hooks.LocalServingCertDir,
		"--webhook-host="+hooks.LocalServingHost, "--webhook-port="+strconv.Itoa(hooks.LocalServingPort), "--webhook-cert-dir="+hooks.LocalServingCertDir)
	process.Stderr = log
	if err := process.Start(); err != nil {
		return err
	}
	ended := make(chan struct{})
	m.process, m.ended = process, ended
	go func() {
		_ = process.Wait() // The log says why.
		close(ended)
	}()
	return m.await(ctx, "the operator listens", func() (bool, error) {
		return listens(ctx, net.JoinHostPort(hooks.LocalServingHost, strconv.Itoa(hooks.LocalServingPort))) && listens(ctx, m.metrics), nil
	})
}

func listens(ctx context.Context, address string) bool {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	return err == nil && conn.Close() == nil
}

func (m *manager) stop() {
	if m.process != nil {
		_ = m.process.Process.Signal(syscall.SIGTERM) // It may have ended already.
		<-m.ended
	}
}

// await gives up when the operator ends.
func (m *manager) await(ctx context.Context, what string, done func() (bool, error)) error {
	return await(ctx, what, func() (bool, error) {
		select {
		case <-m.ended:
			log, err := os.ReadFile(m.outputs + ".log")
			return false, errors.Join(fmt.Errorf("the operator has ended, after saying: %s", log[max(0, len(log)-2000):]), err)
		default:
			return done()
		}
	})
}
