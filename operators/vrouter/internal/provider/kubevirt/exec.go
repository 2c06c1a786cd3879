package kubevirt

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/client-go/util/exec"
	"k8s.io/streaming/pkg/httpstream"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/qga"
)

const (
	launcherContainer = "compute"
	// sessionURI is libvirt's address in the launcher of a VM that does not run as root.
	sessionURI = "qemu+unix:///session?socket=/var/run/libvirt/virtqemud-sock"
	// maxReply is far more than any call prints. It keeps a guest from filling the operator's memory.
	maxReply = 1 << 20
)

// virshCommand reads the agent command from standard input, because an exec's arguments are in its URL, which audit
// logs keep.
func virshCommand(vmi *kubevirtv1.VirtualMachineInstance) []string {
	command := []string{"sh", "-c", `exec virsh "$@" "$(cat)"`, "sh"}
	if vmi.Status.RuntimeUser != 0 {
		command = append(command, "-c", sessionURI)
	}
	return append(command, "qemu-agent-command", vmi.Namespace+"_"+vmi.Name)
}

// podExec runs virsh in a launcher pod.
type podExec struct {
	config  *rest.Config
	pod     types.NamespacedName
	command []string
}

func (e podExec) send(ctx context.Context, agentCommand []byte) ([]byte, error) {
	executor, err := e.executor()
	if err != nil {
		return nil, err
	}
	var stdout, stderr cappedBuffer
	err = executor.StreamWithContext(ctx, remotecommand.StreamOptions{Stdin: bytes.NewReader(agentCommand), Stdout: &stdout, Stderr: &stderr})
	if _, exited := errors.AsType[exec.CodeExitError](err); exited {
		return nil, &qga.GuestError{Message: fmt.Sprintf("virsh: %.300s", strings.TrimPrefix(strings.TrimSpace(stderr.String()), "error: "))}
	}
	if err != nil {
		return nil, fmt.Errorf("running virsh in pod %s: %w", e.pod, err)
	}
	return []byte(stdout.String()), nil
}

// executor prefers WebSockets, and falls back to SPDY only where the upgrade fails, before the command has run.
func (e podExec) executor() (remotecommand.Executor, error) {
	core, err := typedcorev1.NewForConfig(e.config)
	if err != nil {
		return nil, err
	}
	options := &corev1.PodExecOptions{Container: launcherContainer, Command: e.command, Stdin: true, Stdout: true, Stderr: true}
	url := core.RESTClient().Post().Namespace(e.pod.Namespace).Resource("pods").Name(e.pod.Name).SubResource("exec").
		VersionedParams(options, scheme.ParameterCodec).URL()
	websocket, err := remotecommand.NewWebSocketExecutor(e.config, http.MethodGet, url.String())
	if err != nil {
		return nil, err
	}
	spdy, err := remotecommand.NewSPDYExecutor(e.config, http.MethodPost, url)
	if err != nil {
		return nil, err
	}
	return remotecommand.NewFallbackExecutor(websocket, spdy, func(err error) bool {
		return httpstream.IsUpgradeFailure(err) || httpstream.IsHTTPSProxyError(err)
	})
}

// cappedBuffer keeps the first maxReply bytes. It locks, because a stream may outlive a call that failed.
type cappedBuffer struct {
	mu   sync.Mutex
	data []byte
}

func (b *cappedBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.data = append(b.data, data[:min(len(data), maxReply-len(b.data))]...)
	return len(data), nil
}

func (b *cappedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return string(b.data)
}
