package machine

import (
	"context"
	"os/exec"

	"github.com/switchyard-operators/switchyard/tests/toolbox"
	"github.com/switchyard-operators/switchyard/tests/vyos/network"
)

// frrSetup is what the package's own scripts would have done.
const frrSetup = `groupadd --system --force frrvty
getent passwd frr >/dev/null || useradd --system --user-group --groups frrvty frr
install -d -o frr -g frr /run/frr /var/lib/frr
for step in auth account password session; do echo "$step required pam_rootok.so" >"/etc/pam.d/common-$step"; done`

// keepFRR runs FRR from the time that the router's configuration has BGP.
func keepFRR(ctx context.Context) error {
	if err := toolbox.Run(exec.CommandContext(ctx, "sh", "-ec", frrSetup)); err != nil {
		return err
	}
	// Each waits for the one before. Nothing is configured through mgmtd, but zebra spins without it.
	for name, after := range map[string]string{"mgmtd": network.FRRWanted, "zebra": "/run/frr/mgmtd_be.sock", "bgpd": "/run/frr/zserv.api"} {
		go Daemon{
			Log: "/var/log/" + name + ".log", After: fileExists(after),
			Command: []string{"/usr/lib/frr/" + name, "--log=stdout", "--vty_port=0", "--limit-fds=1024"},
		}.Keep(ctx)
	}
	return nil
}
