package proxmox

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/proxmox/proxmoxtest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

const script = "exec exec-status"

func reboot(vm *proxmoxtest.VM) { vm.BootID = "boot-2" }

func migrate(vm *proxmoxtest.VM) { vm.Node, vm.Uptime = "pve2", 1 }

func TestProbesFollowTheVM(t *testing.T) {
	r := newRig(t)
	router := r.vm(100)
	r.want(router.Glance, "boot-1", "resources file-read "+script)
	r.want(router.Glance, "boot-1", "file-read")
	r.change(migrate)
	if state := r.want(router.Probe, "boot-1", "file-read resources file-read"); state.Node != "pve2" {
		t.Errorf("after a migration: %+v", state)
	}
	r.change(reboot)
	r.want(router.Glance, "boot-2", "file-read "+script)
	r.change(func(vm *proxmoxtest.VM) { vm.Stopped = true })
	if state := r.want(router.Glance, "is not running", "file-read"); state.Running || state.Node != "pve2" {
		t.Errorf("when stopped: %+v", state)
	}
	r.With(func(s *proxmoxtest.State) { delete(s.VMs, 100) })
	if state := r.want(router.Glance, "has no QEMU VM 100", "file-read resources"); state.Running || state.Node != "" {
		t.Errorf("when destroyed: %+v", state)
	}
}

func TestUptimeDecidesWhenGuestsAreLeftAlone(t *testing.T) {
	r := newRig(t)
	r.cluster.Spec.CheckGuestUptime = new(false)
	router := r.vm(100)
	r.want(router.Glance, "boot-1", "resources ping "+script)
	r.sync()
	r.want(router.Glance, "boot-1", "")
	r.change(migrate)
	r.sync()
	r.want(router.Glance, "boot-1", "ping "+script)

	r.change(reboot)
	r.want(router.Glance, "boot-1", "")
	r.want(router.Probe, "boot-2", "file-read "+script)
	r.change(func(vm *proxmoxtest.VM) { vm.Uptime = 0 })
	r.sync()
	r.want(router.Glance, "boot-2", "ping "+script)
	r.change(func(vm *proxmoxtest.VM) { vm.Stopped = true })
	r.sync()
	r.want(router.Glance, "is not running", "")
}

func TestFaultsOfTheGuestAreNoErrors(t *testing.T) {
	for want, fault := range map[string]proxmoxtest.Fault{
		"QEMU guest agent is not running": on("/agent/", answering(500, "QEMU guest agent is not running")),
		"PID ld does not exist":           on("/exec-status", answering(500, "Agent error: PID ld does not exist")),
		"was killed":                      on("/exec-status", replying(`{"data":{"exited":1,"signal":9}}`)),
		"has not loaded":                  on("/exec-status", replying(`{"data":{"exited":1,"exitcode":0,"out-data":"boot-1\nloading\n"}}`)),
		"boot-1":                          on("/file-read", answering(500, "Agent error: Command guest-file-open has been disabled")),
	} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t)
			r.first.Break(fault)
			// The second probe must not take the first one's boot for ready.
			for range 2 {
				if state, err := r.vm(100).Probe(t.Context()); err != nil || !state.Running || !strings.Contains(state.BootID+state.NotReady, want) {
					t.Errorf("got %+v, %v", state, err)
				}
			}
		})
	}
}

func TestFaultsOfProxmoxAreErrors(t *testing.T) {
	for want, fault := range map[string]proxmoxtest.Fault{
		"403: Permission check failed": on("/agent/", answering(http.StatusForbidden, "Permission check failed (/vms/100, VM.Monitor)")),
		"595: No route to host":        on("/agent/", answering(595, "No route to host")),
		"holds no status":              on("/exec-status", replying(`{"data":null}`)),
	} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t)
			r.first.Break(fault)
			r.second.Break(fault)
			_, err := r.vm(100).Probe(t.Context())
			r.wantError(err, want)
		})
	}
}

func TestAGuestThatFailedIsNoLongerTakenForReady(t *testing.T) {
	r := newRig(t)
	r.want(r.vm(100).Probe, "boot-1", "resources file-read "+script)
	r.first.Break(on("/exec$", answering(500, "Agent error: Command guest-exec has been disabled")))
	r.wantError(r.start("set a b"), "disabled")
	r.want(r.vm(100).Probe, "disabled", "file-read")
}

func TestAnExecFollowsAMigration(t *testing.T) {
	r := newRig(t)
	r.sync()
	r.TakeCalls()
	r.change(migrate)
	testenv.Must(t, r.start("set a b"))
	r.wantCalls("exec resources " + script + " " + script)
	if result, err := r.vm(100).Result(t.Context(), "a"); err != nil || result.State != vyos.Applied {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestALargeConfigFitsTheOldestBodyLimit(t *testing.T) {
	r := newRig(t)
	var commands strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&commands, "set a %x\n", sha256.Sum256(fmt.Append(nil, i)))
	}
	testenv.Must(t, r.start(commands.String()))
	r.With(func(s *proxmoxtest.State) {
		if len(s.Calls) < 10 || s.Largest > 64<<10 || s.VMs[100].Applies != 1 {
			t.Errorf("%d calls of up to %d bytes made %d applies", len(s.Calls), s.Largest, s.VMs[100].Applies)
		}
	})
}

func TestADeadClusterIsAskedOnceForAllItsRouters(t *testing.T) {
	r := newRig(t)
	r.sync()
	r.first.Break(hangingUp)
	r.second.Break(hangingUp)
	_, err := r.vm(100).Probe(t.Context())
	r.wantError(err, "")
	_, err = r.pool.Sync(t.Context(), r.cluster)
	r.wantError(err, "listing the VMs")

	r.first.Break(on("/agent/", func(http.ResponseWriter, *http.Request, http.Handler) { t.Error("a router was called") }))
	// While one caller tries again, the others do not wait for it.
	r.session().turn <- struct{}{}
	_, err = r.vm(101).Probe(t.Context())
	r.wantError(err, "listing the VMs")
	<-r.session().turn

	r.first.Break(nil)
	testenv.Eventually(t, "the routers find the cluster again without a sync", func() error {
		_, err := r.vm(101).Probe(t.Context())
		return err
	})
}

func TestARouterIsRecalledOnlyWhileItAnswers(t *testing.T) {
	r := newRig(t)
	wantRecalled := func(want bool) {
		t.Helper()
		r.TakeCalls()
		if state, ok := r.vm(100).Recall(); ok != want || ok && state.BootID != "boot-1" {
			t.Errorf("got %+v and %t, want %t", state, ok, want)
		}
		r.wantCalls("")
	}
	wantRecalled(false)
	r.sync()
	r.want(r.vm(100).Probe, "boot-1", "file-read exec exec-status")
	testenv.Must(t, r.start("set a"))
	wantRecalled(true)
	r.first.Break(on("/exec$", answering(http.StatusBadGateway, "no route")))
	_, err := r.vm(100).Result(t.Context(), "a")
	r.wantError(err, "no route")
	wantRecalled(false)
}

func TestAShardThatDoesNotSyncListsTheVMsItself(t *testing.T) {
	r := newRig(t)
	r.pool.env.Shard = labels.SelectorFromSet(labels.Set{api.LabelShard: "east"})
	r.sync()
	r.session().listing.asked = time.Now().Add(-r.cluster.Spec.Interval() - time.Second)
	r.want(r.vm(100).Probe, "boot-1", "resources file-read exec exec-status")
}
