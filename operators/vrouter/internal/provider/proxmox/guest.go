package proxmox

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	pve "github.com/luthermonson/go-proxmox"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/qga"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// absenceLife is how long a listing is believed that lacks a VM.
const absenceLife = 2 * time.Second

// guest is the qga.Agent of one VM for one operation. It follows the VM from node to node.
type guest struct {
	session *session
	vmid    int32
	at      placement
}

// stoppedError says that a VM does not run, or does not exist.
type stoppedError struct{ message string }

func (e *stoppedError) Error() string { return e.message }

// locate finds the VM in a listing that was asked for after the given time.
func (g *guest) locate(ctx context.Context, after time.Time) error {
	listed, err := g.session.listed(ctx, after)
	if _, found := listed.vms[g.vmid]; err == nil && !found {
		listed, err = g.session.listed(ctx, time.Now().Add(-absenceLife))
	}
	if err != nil {
		return err
	}
	var found bool
	if g.at, found = listed.vms[g.vmid]; !found {
		return &stoppedError{fmt.Sprintf("the cluster has no QEMU VM %d, or the token lacks VM.Audit on it", g.vmid)}
	}
	return nil
}

func (g *guest) stopped() error {
	return &stoppedError{fmt.Sprintf("VM %d on node %q is not running", g.vmid, g.at.node)}
}

// Exec implements qga.Agent. No call's input is near Proxmox's limit, since package vyos sends a large one in parts.
func (g *guest) Exec(ctx context.Context, call vyos.Call) (int64, error) {
	var pid int
	err := g.call(ctx, false, func(ctx context.Context, vm *pve.VirtualMachine) (err error) {
		pid, err = vm.AgentExec(ctx, call.Args, call.Stdin)
		return err
	})
	return int64(pid), err
}

// Status implements qga.Agent.
func (g *guest) Status(ctx context.Context, pid int64) (qga.Status, error) {
	var status qga.Status
	err := g.call(ctx, true, func(ctx context.Context, vm *pve.VirtualMachine) error {
		reply, err := vm.AgentExecStatus(ctx, int(pid))
		if err != nil {
			return err
		}
		if reply == nil {
			return errors.New("the reply holds no status")
		}
		status = qga.Status{Exited: reply.Exited != 0, Stdout: reply.OutData, Stderr: reply.ErrData}
		if reply.Signal == 0 {
			status.ExitCode = &reply.ExitCode
		}
		return nil
	})
	return status, err
}

func (g *guest) ping(ctx context.Context) error {
	return g.call(ctx, true, func(ctx context.Context, vm *pve.VirtualMachine) error { return vm.AgentPing(ctx) })
}

// bootID takes one call, and starts no process in the guest.
func (g *guest) bootID(ctx context.Context) (string, error) {
	var id string
	err := g.call(ctx, true, func(ctx context.Context, vm *pve.VirtualMachine) error {
		file, err := vm.AgentFileRead(ctx, "/proc/sys/kernel/random/boot_id")
		if err == nil {
			id = strings.TrimSpace(file.Content)
		}
		return err
	})
	return id, err
}

// call sends a request to the VM's node. If the VM has left that node, nothing has run, and it goes to the new one.
func (g *guest) call(ctx context.Context, repeatable bool, send func(context.Context, *pve.VirtualMachine) error) error {
	attempt := func() error {
		return g.session.limiter.Load().inTurn(ctx, g.vmid, func() error {
			_, err := g.session.api.do(ctx, request{repeatable: repeatable, send: func(ctx context.Context, client *pve.Client) error {
				return send(ctx, client.NodeRef(url.PathEscape(g.at.node)).VirtualMachineRef(int(g.vmid)))
			}})
			return err
		})
	}
	node, err := g.at.node, attempt()
	if fault := faultOf(err); fault == wrongNode || fault == proxmoxFailed {
		// The listing finds a VM that has moved and an endpoint that works, and spares the other routers the wait for a
		// cluster that is down.
		after := time.Now()
		if fault == proxmoxFailed {
			after = after.Add(-failureLife)
		}
		if err := g.locate(ctx, after); err != nil {
			return err
		}
		if g.at.node != node && (fault == wrongNode || repeatable) {
			err = attempt()
		}
	}
	return g.translate(err)
}

// doubt makes the next probe a full one if the guest has failed. That runs in the background, so a guest in which
// programs hang does not hold a worker on every pass.
func (g *guest) doubt(err error) {
	_, failed := errors.AsType[*qga.GuestError](err)
	if _, stopped := errors.AsType[*stoppedError](err); failed || stopped {
		g.session.setReadyBoot(g.vmid, readyBoot{})
	}
}

// translate gives a failed call the error that says whose fault it is.
func (g *guest) translate(err error) error {
	fault := faultOf(err)
	switch refused, _ := errors.AsType[*refusal](err); {
	case err == nil:
		return nil
	case fault == vmStopped, fault == agentFailed && g.at.status == statusStopped && strings.HasPrefix(refused.message, noAgent):
		return g.stopped()
	case fault == agentFailed:
		return &qga.GuestError{Message: refused.message}
	default:
		return fmt.Errorf("calling VM %d on node %q: %w", g.vmid, g.at.node, err)
	}
}

type fault int

const (
	noFault fault = iota
	proxmoxFailed
	wrongNode
	vmStopped
	agentFailed
)

const (
	// noAgent starts the answer about a VM that has no agent, which Proxmox gives whether or not the VM runs.
	noAgent = "No QEMU guest agent"
	// agentError starts an error that the agent itself returned.
	agentError = "Agent error"
)

// faultOf goes by the text, because Proxmox answers nearly everything with status 500.
func faultOf(err error) fault {
	refused, ok := errors.AsType[*refusal](err)
	switch {
	case err == nil, errors.Is(err, errNoTurn):
		return noFault
	case !ok || refused.status != http.StatusInternalServerError:
		return proxmoxFailed
	}
	text := refused.message
	switch {
	case strings.HasPrefix(text, "Configuration file ") && strings.HasSuffix(text, " does not exist"):
		return wrongNode
	case strings.HasPrefix(text, "VM ") && strings.HasSuffix(text, " not running") && !strings.Contains(text, "agent"):
		return vmStopped
	case strings.HasPrefix(text, agentError), strings.Contains(text, "guest agent"), strings.Contains(text, " command 'guest-"):
		return agentFailed
	default:
		return proxmoxFailed
	}
}
