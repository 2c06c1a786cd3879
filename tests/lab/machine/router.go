package machine

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/google/uuid"

	"github.com/switchyard-operators/switchyard/operators/vrouter/agentconfig"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

// RouterPackages are the Debian packages of a router.
var RouterPackages = []string{"catatonit", "frr", "iproute2", "iputils-ping", "login", "passwd", "procps", "qemu-guest-agent"}

const (
	agentDir = "/run/qga"
	// confined takes from an agent the capabilities that would reach past the router's namespaces.
	confined = "--bounding-set=-sys_admin,-sys_boot,-sys_time,-sys_module,-sys_rawio,-mknod"
)

// machineWide matches the guest agent's commands that would reach past the router's namespaces.
var machineWide = regexp.MustCompile(`(?m)^guest-(shutdown|suspend-|set-|fsfreeze-|fstrim).*$`)

// RouterSpec describes a router's machine, for one boot.
func RouterSpec(plan site.Plan, router site.Router) Spec {
	spec := Spec{
		Name:   router.Name,
		Base:   plan.RouterRoot,
		Binds:  map[string]string{"/var/log": plan.Dir.Logs(router.Name)},
		Kernel: map[string]string{"sys/kernel/random/boot_id": uuid.NewString()},
		NICs:   []string{site.Transit, site.Access},
	}
	if router.Address == "" {
		spec.Binds[agentDir] = plan.Dir.Agent(router)
	} else {
		spec.NICs = append(spec.NICs, site.LAN)
	}
	return spec
}

// RunRouter is what runs inside a router.
func RunRouter(ctx context.Context, router site.Router) error {
	if err := errors.Join(SetNetworkSysctl("ipv4/ip_forward", "1"), keepFRR(ctx)); err != nil {
		return err
	}
	boot := exec.CommandContext(ctx, "vyos-double", "boot")
	if router.Address != "" {
		// Whoever installs such a router gives it its way to the daemon by hand.
		boot.Args = append(boot.Args, "interfaces", "ethernet", site.AgentNIC, "address", router.AgentAddress())
	}
	if err := toolbox.Run(boot); err != nil {
		return err
	}
	if router.Address == "" {
		return runGuestAgent(ctx)
	}
	runAgent(ctx)
	return nil
}

// runAgent does the job of vrouter-agent.service. The agent starts once the router has been enrolled.
func runAgent(ctx context.Context) {
	Daemon{
		Log: "/var/log/vrouter-agent.log", Command: []string{"setpriv", confined, "vrouter-agent"}, PIDFile: site.AgentPIDFile,
		After: fileExists(filepath.Join(agentconfig.Dir, agentconfig.File)),
	}.Keep(ctx)
}

func runGuestAgent(ctx context.Context) error {
	commands, err := toolbox.Output(exec.CommandContext(ctx, "qemu-ga", "--block-rpcs=help"))
	if err != nil {
		return err
	}
	Daemon{Log: "/var/log/qemu-ga.log", Command: []string{
		"setpriv", confined,
		"qemu-ga", "--method=unix-listen", "--path=" + agentDir + "/qga.sock", "--statedir=/run", "--pidfile=/run/qga.pid",
		"--block-rpcs=" + strings.Join(machineWide.FindAllString(commands, -1), ","),
	}}.Keep(ctx)
	return nil
}
