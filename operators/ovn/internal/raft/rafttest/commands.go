package rafttest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
)

// ErrSilent is what a member that is down or cut off answers.
var ErrSilent = errors.New("no route to the kubelet")

func (m *Member) silent() bool { return m.Down || m.CutOff }

func (c *Cluster) mustLead(ordinal int) error {
	switch m := &c.Members[ordinal]; {
	case m.silent():
		return ErrSilent
	case c.Leader == "" || m.ServerID != c.Leader:
		return fmt.Errorf("%s does not lead", c.MemberName(ordinal))
	default:
		return nil
	}
}

// Kick is cluster/kick, sent to a member.
func (c *Cluster) Kick(ordinal int, id string) error {
	if err := c.mustLead(ordinal); err != nil {
		return err
	}
	if len(c.Servers) == 1 && c.Lists(id) {
		return errors.New("cannot remove the last server")
	}
	c.Servers = slices.DeleteFunc(c.Servers, func(server raft.Server) bool { return server.ID == id })
	for i := range c.Members {
		if m := &c.Members[i]; m.ServerID == id && !m.silent() && !m.Damaged && !m.halted() {
			m.Left = true
		}
	}
	c.Settle()
	return nil
}

// SetAside is set-aside.sh.
func (c *Cluster) SetAside(ordinal int) error {
	m := &c.Members[ordinal]
	if m.silent() {
		return ErrSilent
	}
	if m.ServerID != "" && !m.FileLost {
		m.FilesSetAside++
	}
	*m = Member{FilesSetAside: m.FilesSetAside, Claims: m.Claims, Outdated: m.Outdated, Full: m.Full}
	c.Settle()
	return nil
}

// Join is join.sh. Admit ends what it begins.
func (c *Cluster) Join(ordinal int, peers []string) error {
	switch m := &c.Members[ordinal]; {
	case m.silent():
		return ErrSilent
	case m.ServerID != "":
		return errors.New("the file exists")
	case len(peers) == 0 || slices.Contains(peers, c.address(ordinal)):
		return errors.New("remote addresses cannot be the same as the local address")
	default:
		m.ServerID, m.Joining = c.newID(), true
		return nil
	}
}

// Admit has the leader, if there is one, add the members that ask.
func (c *Cluster) Admit() {
	for ordinal := range c.Members {
		if m := &c.Members[ordinal]; m.Joining && !m.silent() && !m.Damaged && !m.halted() && c.Leader != "" {
			m.Joining = false
			c.List(ordinal, m.ServerID)
		}
	}
}

// Discard gives a member a new pod and an empty volume.
func (c *Cluster) Discard(ordinal int) {
	c.Members[ordinal] = Member{Claims: c.Members[ordinal].Claims + 1}
	c.Settle()
}

// SetElectionTimer is cluster/change-election-timer, sent to a member.
func (c *Cluster) SetElectionTimer(ordinal int, milliseconds int64) error {
	if err := c.mustLead(ordinal); err != nil {
		return err
	}
	if milliseconds > 2*c.ElectionTimerMs {
		return errors.New("election timer increase should not exceed the current value x 2")
	}
	c.ElectionTimerMs = milliseconds
	return nil
}

// Convert is ovsdb-client convert, which would also go backwards.
func (c *Cluster) Convert(ordinal int) error {
	if err := c.mustLead(ordinal); err != nil {
		return err
	}
	c.Schema = c.ImageSchema
	c.Conversions++
	return nil
}
