//go:build e2e

// Package lifecycle ends labs in every way, and looks at what they leave on the machine.
package lifecycle

import (
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/tests/lab"
	"github.com/switchyard-operators/switchyard/tests/lab/cgroup"
	"github.com/switchyard-operators/switchyard/tests/lab/hub"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

func TestLabLeavesNothingBehind(t *testing.T) {
	l, err := lab.Open(io.Discard)
	testenv.Must(t, err)
	run := func(t *testing.T, verb string) {
		t.Helper()
		testenv.Must(t, toolbox.Run(exec.CommandContext(t.Context(), filepath.Join(l.Checkout, "bin", "lab"), verb)))
	}
	run(t, "down")
	untouched := machineState(t)

	for name, end := range map[string]func(t *testing.T, hub, keeper int){
		"when its first process is killed": func(t *testing.T, hub, _ int) {
			testenv.Must(t, syscall.Kill(hub, syscall.SIGKILL))
		},
		"when its folder is deleted": func(t *testing.T, _, _ int) {
			testenv.Eventually(t, "the folder is deleted", func() error { return os.RemoveAll(string(l.Dir)) })
		},
		"when it is taken down after its keeper was killed": func(t *testing.T, _, keeper int) {
			testenv.Must(t, syscall.Kill(keeper, syscall.SIGKILL))
			run(t, "down")
		},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, "up")
			if diff := cmp.Diff(untouched, machineState(t)); diff != "" {
				t.Errorf("the running lab has changed the machine:\n%s", diff)
			}
			plan, err := l.Dir.Plan()
			testenv.Must(t, err)
			pid, _ := hub.PID(l.Dir)
			keeper := parentOf(t, pid)
			processes := append(processesOf(t, plan.Cgroup), keeper)

			end(t, pid, keeper)

			testenv.Eventually(t, "the lab is gone", func() error { return leftovers(plan, processes) })
			run(t, "down")
			if _, err := os.Stat(string(l.Dir)); err == nil {
				t.Errorf("%s is still there", l.Dir)
			}
			if diff := cmp.Diff(untouched, machineState(t)); diff != "" {
				t.Errorf("the lab has changed the machine:\n%s", diff)
			}
		})
	}
}

func leftovers(plan site.Plan, processes []int) error {
	paths := []string{plan.Dir.State(), plan.Dir.Kubeconfig(site.Management), plan.Dir.Kubeconfig(site.Target)}
	for _, hierarchy := range plan.Cgroup {
		paths = append(paths, hierarchy.Dir)
	}
	for _, pid := range processes {
		paths = append(paths, fmt.Sprintf("/proc/%d/ns/net", pid))
	}
	for _, path := range paths {
		if _, err := os.Stat(path); err == nil {
			return fmt.Errorf("%s is still there", path)
		}
	}
	return nil
}

func processesOf(t *testing.T, group cgroup.Group) (pids []int) {
	t.Helper()
	testenv.Must(t, filepath.WalkDir(group[0].Dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry.Name() == "cgroup.procs" {
			text, _ := os.ReadFile(path) // a container may have ended just now
			for _, word := range strings.Fields(string(text)) {
				pid, _ := strconv.Atoi(word)
				pids = append(pids, pid)
			}
		}
		return nil
	}))
	if len(pids) < len(site.Machines()) {
		t.Fatalf("the lab's cgroup holds only %v", pids)
	}
	return pids
}

func parentOf(t *testing.T, pid int) (parent int) {
	t.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	testenv.Must(t, err)
	_, rest, _ := strings.Cut(string(status), "PPid:")
	if _, err := fmt.Sscan(rest, &parent); err != nil || parent <= 1 {
		t.Fatalf("process %d has no keeper: %v", pid, err)
	}
	return parent
}

// machineState is what kubelets, runtimes and proxies are known to change on the machine that they run on.
func machineState(t *testing.T) map[string]string {
	t.Helper()
	state := map[string]string{}
	for _, path := range []string{
		"self/mounts", "net/route", "sys/kernel/hostname", "sys/kernel/panic", "sys/kernel/panic_on_oops",
		"sys/kernel/keys/root_maxkeys", "sys/kernel/keys/root_maxbytes", "sys/vm/overcommit_memory", "sys/vm/panic_on_oom",
		"sys/net/ipv4/ip_forward",
	} {
		text, err := os.ReadFile("/proc/" + path)
		testenv.Must(t, err)
		state[path] = string(text)
	}
	for _, path := range []string{
		"/etc/cni", "/opt/containerd", "/run/containerd", "/run/openvswitch", "/var/lib/kubelet", "/var/lib/openvswitch", "/var/log/pods",
	} {
		_, err := os.Stat(path)
		state[path] = fmt.Sprint(err)
	}
	links, err := net.Interfaces()
	testenv.Must(t, err)
	state["links"] = fmt.Sprint(links)
	return state
}
