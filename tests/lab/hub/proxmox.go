package hub

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"

	"github.com/switchyard-operators/switchyard/tests/lab/machine"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/proxmox"
)

func serveProxmox(ctx context.Context, dir site.Dir) error {
	certificate, certificateErr := tls.LoadX509KeyPair(dir.ProxmoxCredential(site.ProxmoxCertificate), dir.ProxmoxCredential(site.ProxmoxKey))
	secret, secretErr := os.ReadFile(dir.ProxmoxCredential(site.ProxmoxToken))
	// A socket's path is short, and the checkout's may be long.
	agents := dir.State("agents")
	if err := errors.Join(certificateErr, secretErr, os.MkdirAll(agents, 0o755), os.Chdir(agents)); err != nil {
		return err
	}
	setup := proxmox.Setup{
		Certificate: certificate,
		Token:       proxmox.OperatorToken(site.ProxmoxTokenID, string(secret)),
		Nodes: []proxmox.Node{
			{Name: site.PVE1.Name, Address: site.PVE1.APIAddress()},
			{Name: site.PVE2.Name, Address: site.PVE2.APIAddress(), Recent: true},
		},
		Guests: []proxmox.Guest{{ID: 200, Name: "container", Node: site.PVE1.Name, Container: true}},
	}
	for _, router := range site.Routers() {
		if router.VMID != 0 {
			setup.Guests = append(setup.Guests, proxmox.Guest{
				ID: router.VMID, Name: router.Name, Node: site.PVE2.Name, Agent: router.Domain(),
				Boot: func() error { return reset(dir, router.Name) },
			})
		}
	}
	cluster, err := proxmox.Start(setup)
	if err != nil {
		return err
	}
	defer cluster.Close()
	control, err := (&net.ListenConfig{}).Listen(ctx, "tcp", site.ProxmoxControlAddress())
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = control.Close() })
	return cluster.ServeControl(control)
}

func reset(dir site.Dir, name string) error {
	pid, err := ReadPID(dir.MachinePID(name))
	if err != nil {
		return err
	}
	return machine.Kill(fmt.Sprintf("/proc/%d", pid))
}
