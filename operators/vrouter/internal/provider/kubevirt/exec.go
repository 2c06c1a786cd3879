package kubevirt

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/client-go/util/exec"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/podexec"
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
	stdout, stderr := podexec.Output{Limit: maxReply}, podexec.Output{Limit: maxReply}
	err := podexec.Run(ctx, e.config, podexec.Container{Namespace: e.pod.Namespace, Pod: e.pod.Name, Name: launcherContainer}, e.command,
		remotecommand.StreamOptions{Stdin: bytes.NewReader(agentCommand), Stdout: &stdout, Stderr: &stderr})
	if _, exited := errors.AsType[exec.CodeExitError](err); exited {
		return nil, &qga.GuestError{Message: fmt.Sprintf("virsh: %.300s", strings.TrimPrefix(strings.TrimSpace(stderr.String()), "error: "))}
	}
	if err != nil {
		return nil, fmt.Errorf("running virsh in pod %s: %w", e.pod, err)
	}
	return []byte(stdout.String()), nil
}
