// Package ovsdb asks OVN's daemons for their state. It goes through the API server, and needs no route to pods.
package ovsdb

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/streaming/pkg/httpstream"
)

const callTimeout = 10 * time.Second

// Daemon is a running program's control socket.
type Daemon struct {
	Namespace, Pod, Container, Socket string
}

// Appctl sends a daemon a control command, and returns its answer.
type Appctl func(ctx context.Context, cluster *rest.Config, daemon Daemon, command ...string) (string, error)

// Exec is the Appctl that runs ovs-appctl in the daemon's container.
func Exec(ctx context.Context, cluster *rest.Config, daemon Daemon, command ...string) (string, error) {
	answer, err := run(ctx, cluster, daemon, "ovs-appctl", append([]string{"--target=" + daemon.Socket}, command...))
	if err != nil {
		return "", fmt.Errorf("running ovs-appctl %s: %w", command[0], err)
	}
	return answer, nil
}

func run(ctx context.Context, cluster *rest.Config, daemon Daemon, program string, args []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	// The program's own limit ends it when the connection has gone.
	executor, err := newExecutor(cluster, daemon, append([]string{program, fmt.Sprintf("--timeout=%.0f", callTimeout.Seconds())}, args...))
	if err != nil {
		return "", err
	}
	var stdout, stderr output
	if err := executor.StreamWithContext(ctx, remotecommand.StreamOptions{Stdout: &stdout, Stderr: &stderr}); err != nil {
		return "", withDetail(err, stderr.String())
	}
	return stdout.String(), nil
}

func newExecutor(cluster *rest.Config, daemon Daemon, command []string) (remotecommand.Executor, error) {
	core, err := corev1client.NewForConfig(cluster)
	if err != nil {
		return nil, err
	}
	url := core.RESTClient().Post().Namespace(daemon.Namespace).Resource("pods").Name(daemon.Pod).SubResource("exec").
		VersionedParams(&corev1.PodExecOptions{
			Container: daemon.Container,
			Command:   command,
			Stdout:    true,
			Stderr:    true,
		}, scheme.ParameterCodec).URL()
	webSocket, err := remotecommand.NewWebSocketExecutor(cluster, http.MethodGet, url.String())
	if err != nil {
		return nil, err
	}
	spdy, err := remotecommand.NewSPDYExecutor(cluster, http.MethodPost, url)
	if err != nil {
		return nil, err
	}
	return remotecommand.NewFallbackExecutor(webSocket, spdy, func(err error) bool {
		return httpstream.IsUpgradeFailure(err) || httpstream.IsHTTPSProxyError(err)
	})
}

func withDetail(err error, stderr string) error {
	if detail := strings.TrimSpace(stderr); detail != "" {
		return fmt.Errorf("%w: %s", err, detail)
	}
	return err
}
