package kubevirt

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
)

func TestLauncherDuringAMigration(t *testing.T) {
	vmi := &kubevirtv1.VirtualMachineInstance{ObjectMeta: metav1.ObjectMeta{UID: "vmi"}}
	pod := func(name, node string, created int64, phase corev1.PodPhase) corev1.Pod {
		return corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{
				Name: name, CreationTimestamp: metav1.NewTime(time.Unix(created, 0)),
				OwnerReferences: []metav1.OwnerReference{{UID: vmi.UID, Controller: new(true)}},
			},
			Spec:   corev1.PodSpec{NodeName: node},
			Status: corev1.PodStatus{Phase: phase},
		}
	}
	pods := []corev1.Pod{
		pod("lingering", "one", 1, corev1.PodRunning), pod("source", "one", 2, corev1.PodRunning),
		pod("failed", "two", 4, corev1.PodFailed), pod("destination", "two", 3, corev1.PodRunning),
		pod("unowned", "three", 5, corev1.PodRunning),
	}
	pods[4].OwnerReferences = nil
	for node, want := range map[string]string{"one": "source", "two": "destination", "three": ""} {
		vmi.Status.NodeName = node
		got := ""
		if launcher := launcherOf(vmi, pods); launcher != nil {
			got = launcher.Name
		}
		if got != want {
			t.Errorf("on node %s got %q, want %q", node, got, want)
		}
	}
}

func TestVirshGetsStandardInputAsOneArgument(t *testing.T) {
	bin := t.TempDir()
	testenv.Must(t, os.WriteFile(filepath.Join(bin, "virsh"), []byte("#!/bin/sh\nprintf '<%s>' \"$@\"\n"), 0o755))
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	const agentCommand = `{"execute": "$(id) * \n"}`
	for user, options := range map[uint64]string{0: "", 107: "<-c><" + sessionURI + ">"} {
		args := virshCommand(&kubevirtv1.VirtualMachineInstance{
			ObjectMeta: metav1.ObjectMeta{Namespace: "net", Name: "r1"},
			Status:     kubevirtv1.VirtualMachineInstanceStatus{RuntimeUser: user},
		})
		command := exec.CommandContext(t.Context(), args[0], args[1:]...)
		command.Stdin = strings.NewReader(agentCommand)
		got, err := command.Output()
		if want := options + "<qemu-agent-command><net_r1><" + agentCommand + ">"; err != nil || string(got) != want {
			t.Errorf("got %s and %v, want %s", got, err, want)
		}
	}
}
