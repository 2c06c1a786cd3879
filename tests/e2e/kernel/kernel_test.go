//go:build e2e && soak

// Package kernel runs the chassis pods' scripts on the kernel datapath, in an emulated machine. It needs no lab.
package kernel

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

const specs = "operators/ovn/internal/specs"

// launchers writes a file for each container of the golden DaemonSets, with the words that run it as its user, with its
// capabilities and its environment.
func launchers(t *testing.T, checkout string) (files []string) {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{"ovs-system", "controller"} {
		text, err := os.ReadFile(filepath.Join(checkout, specs, "testdata", name+".yaml"))
		testenv.Must(t, err)
		pod := testenv.Parse[appsv1.DaemonSet](t, string(text)).Spec.Template.Spec
		for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
			file := filepath.Join(dir, container.Name)
			testenv.Must(t, os.WriteFile(file, []byte(strings.Join(launch(pod.SecurityContext, container), "\n")+"\n"), 0o644))
			files = append(files, file)
		}
	}
	return files
}

func launch(pod *corev1.PodSecurityContext, container corev1.Container) []string {
	own := container.SecurityContext
	words := []string{"setpriv", "--clear-groups", fmt.Sprint("--reuid=", *cmp.Or(own.RunAsUser, pod.RunAsUser)), fmt.Sprint("--regid=", *pod.RunAsGroup)}
	if own.Capabilities != nil {
		bounds := "--bounding-set=-all"
		for _, capability := range own.Capabilities.Add {
			bounds += ",+" + strings.ToLower(string(capability))
		}
		words = append(words, bounds, "--no-new-privs")
	}
	words = append(words, "env")
	for _, variable := range container.Env {
		if variable.ValueFrom == nil {
			words = append(words, variable.Name+"="+variable.Value)
		}
	}
	return append(words, container.Command...)
}

func TestSoakKernelDatapath(t *testing.T) {
	box, err := toolbox.Open(t.Output())
	testenv.Must(t, err)
	scripts, _ := filepath.Glob(filepath.Join(box.Checkout, specs, "scripts/chassis/*.sh"))
	guest := boot(t, box, map[string][]string{
		"scripts":         append(scripts, filepath.Join(box.Checkout, specs, "scripts/common.sh")),
		"test":            {"testdata/init.sh", "testdata/guest.sh"},
		"test/containers": launchers(t, box.Checkout),
	})
	step := func(name string, run func(t *testing.T)) {
		if !t.Run(name, run) {
			t.Fatalf("the logs:\n%s", guest.run(t, "logs"))
		}
	}
	// lostDuring counts the pings between the nodes that get no answer while the functions of the guest run.
	lostDuring := func(t *testing.T, functions ...string) int {
		t.Helper()
		guest.run(t, "start_ping")
		for _, function := range functions {
			guest.run(t, function)
		}
		var sent, received int
		_, err := fmt.Sscan(guest.run(t, "stop_ping"), &sent, &received)
		testenv.Must(t, err)
		t.Logf("%d of %d pings were lost", sent-received, sent)
		return sent - received
	}
	var tables string
	requireTables := func(t *testing.T) {
		t.Helper()
		if diff := gocmp.Diff(tables, guest.run(t, "tables")); diff != "" {
			t.Errorf("the tables have changed:\n%s", diff)
		}
	}

	step("two nodes pass packets through the kernel, with Geneve, an ACL and a meter", func(t *testing.T) {
		guest.run(t, "set_up")
		t.Log(guest.run(t, "versions"))
		tables = guest.run(t, "tables")
		for _, part := range []string{"tun_metadata0", "meter:", "rate=9000", "group_id=", "ct("} {
			if !strings.Contains(tables, part) {
				t.Errorf("the tables lack %s:\n%s", part, tables)
			}
		}
	})
	// ovn-controller replaces the meters, and with them for a moment the flows that use them.
	outlasts := func(functions ...string) func(*testing.T) {
		return func(t *testing.T) {
			if lostDuring(t, append(functions, "await_sync")...) > 10 {
				t.Error("that is more than a second's worth")
			}
		}
	}
	step("a running ping outlasts a restart of ovn-controller", outlasts("restart_controller"))
	step("and one of Open vSwitch", outlasts("stop_ovs", "start_ovs"))
	step("without the Southbound, a running ping loses nothing and the tables return", func(t *testing.T) {
		tables = guest.run(t, "tables")
		guest.run(t, "stop_southbound")
		if lostDuring(t, "stop_ovs", "require_new_flow_stalls", "start_ovs", "require_new_flow_passes") > 0 {
			t.Error("none should be")
		}
		requireTables(t)
	})
	step("a replay that fails releases the datapath", func(t *testing.T) {
		for _, function := range []string{"stop_ovs", "spoil_saved_flows", "start_ovs", "require_released", "start_southbound", "await_sync"} {
			guest.run(t, function)
		}
		guest.run(t, "require_new_flow_passes")
	})
	step("a crash saves nothing, and forwarding waits for the Southbound", func(t *testing.T) {
		guest.run(t, "stop_southbound")
		if lostDuring(t, "crash_vswitchd", "require_released", "require_new_flow_stalls", "start_southbound", "await_sync") == 0 {
			t.Error("so the pings show nothing")
		}
		guest.run(t, "require_new_flow_passes")
	})
}
