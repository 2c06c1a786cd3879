package proxmox

import (
	"errors"
	"slices"
	"testing"
	"time"
)

func TestListingNamesWhatChanged(t *testing.T) {
	entry := func(node, status string, uptime int64) []resource {
		return []resource{{Type: "qemu", VMID: 100, Node: node, Status: status, Uptime: uptime}}
	}
	old := entry("a", "running", 1000)
	for name, c := range map[string]struct {
		before, after []resource
		changed       bool
	}{
		"it runs on":                     {old, entry("a", "running", 1060), false},
		"the figures lag":                {old, entry("a", "running", 1048), false},
		"it stays stopped":               {entry("a", "stopped", 0), entry("a", "stopped", 0), false},
		"a container comes":              {nil, []resource{{Type: "lxc", VMID: 100}}, false},
		"it comes":                       {nil, old, true},
		"it goes":                        {old, nil, true},
		"it moves":                       {old, entry("b", "running", 1060), true},
		"it stops":                       {old, entry("a", "stopped", 0), true},
		"its node is lost":               {old, entry("a", "unknown", 0), true},
		"it restarts":                    {old, entry("a", "running", 30), true},
		"it restarts soon after a start": {entry("a", "running", 5), entry("a", "running", 55), true},
	} {
		then := time.Now()
		before, _ := listing{}.follow(c.before, then)
		after, changed := before.follow(c.after, then.Add(time.Minute))
		if slices.Equal(changed, []int32{100}) != c.changed {
			t.Errorf("%s: %v changed", name, changed)
		}
		if vm, listed := after.vms[100]; listed && vm.since.Equal(then) == c.changed {
			t.Errorf("%s: it counts from %v", name, vm.since.Sub(then))
		}
	}
}

func TestWhoseFault(t *testing.T) {
	for text, want := range map[string]fault{
		"Configuration file 'nodes/a/qemu-server/100.conf' does not exist": wrongNode,
		"VM 100 is not running":                                vmStopped,
		"VM 100 not running":                                   vmStopped,
		"No QEMU guest agent configured":                       agentFailed,
		"QEMU guest agent is not running":                      agentFailed,
		"Agent error: PID ld does not exist":                   agentFailed,
		"Agent error: Configuration file 'x' does not exist":   agentFailed,
		"VM 100 qga command 'guest-exec' failed - got timeout": agentFailed,
		"VM 100 qmp command 'guest-exec' failed - got timeout": agentFailed,
		"cluster not ready - no quorum?":                       proxmoxFailed,
	} {
		if got := faultOf(&refusal{status: 500, message: text}); got != want {
			t.Errorf("%q is fault %d, want %d", text, got, want)
		}
	}
	if faultOf(errors.New("EOF")) != proxmoxFailed || faultOf(&refusal{status: 403, message: "guest agent"}) != proxmoxFailed {
		t.Error("a fault on the way is taken for the guest's")
	}
}
