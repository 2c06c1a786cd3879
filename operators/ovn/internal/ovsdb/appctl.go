// Package ovsdb asks OVN's daemons for their state, and changes a database's members. It goes through the API server,
// and needs no route to pods.
package ovsdb

import (
	"context"
	"fmt"
	"strings"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"

	"github.com/switchyard-operators/switchyard/internal/common/podexec"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

const (
	callTimeout = 10 * time.Second
	// maxOutput is far more than any answer needs.
	maxOutput = 64 << 10
)

// Daemon is a running program's control socket.
type Daemon struct {
	Namespace, Pod, Container, Socket string
}

// MemberServer is the server in a member's pod.
func MemberServer(namespace, pod string) Daemon {
	return Daemon{Namespace: namespace, Pod: pod, Container: specs.DatabaseContainer, Socket: specs.DatabaseSocket}
}

// Controller is the ovn-controller in a chassis's pod.
func Controller(namespace, pod string) Daemon {
	return Daemon{Namespace: namespace, Pod: pod, Container: specs.ControllerContainer, Socket: specs.ControllerSocket}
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

// run is for Open vSwitch's programs. Their own limit ends them when the connection has gone.
func run(ctx context.Context, cluster *rest.Config, daemon Daemon, program string, args []string) (string, error) {
	return execute(ctx, cluster, daemon, append([]string{program, "--timeout=" + timeoutSeconds()}, args...))
}

func timeoutSeconds() string { return fmt.Sprintf("%.0f", callTimeout.Seconds()) }

func execute(ctx context.Context, cluster *rest.Config, daemon Daemon, argv []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	container := podexec.Container{Namespace: daemon.Namespace, Pod: daemon.Pod, Name: daemon.Container}
	stdout, stderr := podexec.Output{Limit: maxOutput}, podexec.Output{Limit: maxOutput}
	if err := podexec.Run(ctx, cluster, container, argv, remotecommand.StreamOptions{Stdout: &stdout, Stderr: &stderr}); err != nil {
		return "", withDetail(err, stderr.String())
	}
	return stdout.String(), nil
}

func withDetail(err error, stderr string) error {
	if detail := strings.TrimSpace(stderr); detail != "" {
		return fmt.Errorf("%w: %s", err, detail)
	}
	return err
}
