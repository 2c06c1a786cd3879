package machine

import (
	"context"
	"os/exec"
	"regexp"
	"strings"

	"github.com/google/uuid"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

// RouterPackages are the Debian packages of a router.
var RouterPackages = []string{"catatonit", "iproute2", "iputils-ping", "login", "passwd", "procps", "qemu-guest-agent"}

const agentDir = "/run/qga"

// machineWide matches the guest agent's commands that would reach past the router's namespaces.
var machineWide = regexp.MustCompile(`(?m)^guest-(shutdown|suspend-|set-|fsfreeze-|fstrim).*$`)

// RouterSpec describes a router's machine, for one boot.
func RouterSpec(plan site.Plan, router site.Router) Spec {
	return Spec{
		Name: router.Name,
		Base: plan.RouterRoot,
		Binds: map[string]string{
			agentDir:   plan.Dir.Agent(router),
			"/var/log": plan.Dir.Logs(router.Name),
		},
		Kernel: map[string]string{"sys/kernel/random/boot_id": uuid.NewString()},
		NICs:   []string{site.Transit, site.Access},
	}
}

// RunRouter is what runs inside a router.
func RunRouter(ctx context.Context) error {
	if err := ip(ctx, "link set lo up", "link set eth0 up", "link set eth1 up"); err != nil {
		return err
	}
	if err := toolbox.Run(exec.CommandContext(ctx, "vyos-double", "boot")); err != nil {
		return err
	}
	commands, err := toolbox.Output(exec.CommandContext(ctx, "qemu-ga", "--block-rpcs=help"))
	if err != nil {
		return err
	}
	Daemon{Log: "/var/log/qemu-ga.log", Command: []string{
		"setpriv", "--bounding-set=-sys_admin,-sys_boot,-sys_time,-sys_module,-sys_rawio,-mknod",
		"qemu-ga", "--method=unix-listen", "--path=" + agentDir + "/qga.sock", "--statedir=/run", "--pidfile=/run/qga.pid",
		"--block-rpcs=" + strings.Join(machineWide.FindAllString(commands, -1), ","),
	}}.Keep(ctx)
	return nil
}
