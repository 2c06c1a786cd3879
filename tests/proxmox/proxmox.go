// Package proxmox is a stand-in for the API of a Proxmox VE 8 cluster, in front of real guest agents.
// docs/doubles.md describes it.
package proxmox

import (
	"crypto/tls"
	"errors"
	"sync"
	"time"
)

// The privileges that the modelled calls need.
const (
	PrivilegeAudit   = "VM.Audit"
	PrivilegeMonitor = "VM.Monitor"
)

// maxCalls bounds the record of calls in a lab where nobody takes it.
const maxCalls = 10000

// Setup describes a cluster.
type Setup struct {
	Certificate tls.Certificate
	Token       Token
	Nodes       []Node
	Guests      []Guest
}

// Token is the one API token that the cluster knows.
type Token struct {
	ID, Secret string
	Privileges []string
}

// OperatorToken has the privileges that the operator needs, and no others.
func OperatorToken(id, secret string) Token {
	return Token{ID: id, Secret: secret, Privileges: []string{PrivilegeAudit, PrivilegeMonitor}}
}

// Node is a member of the cluster.
type Node struct {
	// Address is the host and port of its endpoint.
	Name, Address string
	// Recent is a newer HTTP server, which takes larger bodies and repeats an error's text in its own.
	Recent bool
}

// Guest is a VM or a container.
type Guest struct {
	ID         int
	Name, Node string
	Container  bool
	// Agent is the folder with the socket of the guest agent. Without one, none is configured.
	Agent string
	// Boot, if set, boots the guest anew when its VM is started.
	Boot func() error

	// started is when the QEMU process began. It is zero while there is none.
	started time.Time
}

func (g Guest) running() bool { return !g.started.IsZero() }

// Call is the record of one request.
type Call struct {
	// Endpoint names the node that took it, and Connection numbers the connection that it came on.
	Endpoint   string
	Connection int
	// Path is below /api2/json, and has no query.
	Method, Path string
	// Command is set for an exec that reached the guest agent.
	Command []string
	// Status is 0 if the reply was lost.
	Status int
}

// Cluster is a running double.
type Cluster struct {
	certificate tls.Certificate
	// endpoints does not change after Start.
	endpoints map[string]*endpoint

	mu          sync.Mutex
	token       Token
	guests      map[int]Guest
	loseReplyTo string
	connections int
	calls       []Call
}

// Start serves the endpoints, with every guest running.
func Start(setup Setup) (*Cluster, error) {
	c := &Cluster{certificate: setup.Certificate, token: setup.Token, endpoints: map[string]*endpoint{}, guests: map[int]Guest{}}
	for _, guest := range setup.Guests {
		guest.started = time.Now()
		c.guests[guest.ID] = guest
	}
	for _, node := range setup.Nodes {
		c.endpoints[node.Name] = &endpoint{Node: node, cluster: c}
	}
	var errs error
	for _, e := range c.endpoints {
		errs = errors.Join(errs, e.open())
	}
	if errs != nil {
		c.Close()
		return nil, errs
	}
	return c, nil
}

// Address is where a node listens. It tells the port of one that was set up with port 0.
func (c *Cluster) Address(node string) string {
	e := c.endpoints[node]
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.Address
}

// Close takes every endpoint down.
func (c *Cluster) Close() {
	for _, e := range c.endpoints {
		e.close()
	}
}

func (c *Cluster) record(call Call) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.calls = append(c.calls[max(0, len(c.calls)+1-maxCalls):], call)
}

func (c *Cluster) nextConnection() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.connections++
	return c.connections
}
