package proxmox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"time"
)

// Control gives orders to a double, which may run in another process. It dials the listener of ServeControl.
type Control func(context.Context) (net.Conn, error)

// order has one field set.
type order struct {
	NodeDown, NodeUp string
	Migrate          *migration
	Stop, Start      int
	Token            *Token
	LoseReplyTo      string
	TakeCalls        bool
}

type migration struct {
	VMID int
	To   string
}

type receipt struct {
	Calls []Call
	Error string
}

// TakeDown makes a node's endpoint refuse connections and drop those it has. No other node can then reach its VMs.
func (c Control) TakeDown(ctx context.Context, node string) error {
	return c.do(ctx, order{NodeDown: node})
}

// BringUp undoes TakeDown.
func (c Control) BringUp(ctx context.Context, node string) error {
	return c.do(ctx, order{NodeUp: node})
}

// Migrate moves a VM. Its guest runs on, and its uptime starts again.
func (c Control) Migrate(ctx context.Context, vmid int, node string) error {
	return c.do(ctx, order{Migrate: &migration{vmid, node}})
}

// Stop stops a VM.
func (c Control) Stop(ctx context.Context, vmid int) error { return c.do(ctx, order{Stop: vmid}) }

// Start boots a VM, unless it runs.
func (c Control) Start(ctx context.Context, vmid int) error { return c.do(ctx, order{Start: vmid}) }

// SetToken replaces the token. The old one is refused from now on.
func (c Control) SetToken(ctx context.Context, token Token) error {
	return c.do(ctx, order{Token: &token})
}

// LoseExecReply lets the next exec whose command or input holds the text run, and breaks its connection unanswered.
func (c Control) LoseExecReply(ctx context.Context, text string) error {
	return c.do(ctx, order{LoseReplyTo: text})
}

// TakeCalls returns the calls since it was last asked.
func (c Control) TakeCalls(ctx context.Context) ([]Call, error) {
	return c.send(ctx, order{TakeCalls: true})
}

func (c Control) do(ctx context.Context, o order) error {
	_, err := c.send(ctx, o)
	return err
}

func (c Control) send(ctx context.Context, o order) ([]Call, error) {
	conn, err := c(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	var r receipt
	if err := errors.Join(conn.SetDeadline(time.Now().Add(time.Minute)), json.NewEncoder(conn).Encode(o), json.NewDecoder(conn).Decode(&r)); err != nil {
		return nil, err
	}
	if r.Error != "" {
		return nil, errors.New(r.Error)
	}
	return r.Calls, nil
}

// ServeControl obeys a Control until the listener is closed.
func (c *Cluster) ServeControl(listener net.Listener) error {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		go func() {
			defer conn.Close()
			var o order
			var r receipt
			err := json.NewDecoder(conn).Decode(&o)
			if err == nil {
				err = c.obey(o, &r)
			}
			if err != nil {
				r.Error = err.Error()
			}
			_ = json.NewEncoder(conn).Encode(r) // the sender notices a receipt that is missing
		}()
	}
}

func (c *Cluster) obey(o order, r *receipt) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.endpoints[o.NodeDown] != nil:
		c.endpoints[o.NodeDown].close()
	case c.endpoints[o.NodeUp] != nil:
		return c.endpoints[o.NodeUp].open()
	case o.Migrate != nil && c.endpoints[o.Migrate.To] != nil:
		return c.change(o.Migrate.VMID, func(vm *Guest) error {
			if vm.running() && vm.Node != o.Migrate.To {
				vm.started = time.Now()
			}
			vm.Node = o.Migrate.To
			return nil
		})
	case o.Stop != 0:
		return c.change(o.Stop, func(vm *Guest) error { vm.started = time.Time{}; return nil })
	case o.Start != 0:
		return c.change(o.Start, (*Guest).start)
	case o.Token != nil:
		c.token = *o.Token
	case o.LoseReplyTo != "":
		c.loseReplyTo = o.LoseReplyTo
	case o.TakeCalls:
		r.Calls, c.calls = c.calls, nil
	default:
		return errors.New("the order is empty, or names a node that does not exist")
	}
	return nil
}

func (c *Cluster) change(vmid int, edit func(*Guest) error) error {
	vm, found := c.guests[vmid]
	if !found {
		return fmt.Errorf("there is no VM %d", vmid)
	}
	err := edit(&vm)
	c.guests[vmid] = vm
	return err
}

func (g *Guest) start() error {
	if g.running() {
		return nil
	}
	g.started = time.Now()
	if g.Boot == nil {
		return nil
	}
	return g.Boot()
}
