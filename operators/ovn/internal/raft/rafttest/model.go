// Package rafttest is a model of an OVSDB Raft cluster, for the tests of what is decided about one.
package rafttest

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
)

// LastIndex ends the log of every model.
const LastIndex = 5000

// Member is a pod and its volume.
type Member struct {
	// ServerID is in the member's file. Without one, it has no file.
	ServerID                   string
	Damaged, Joining, FileLost bool
	// Full members have stopped their server, unless they are Unsaved or have lost their file. Failed ones are unsaved too.
	Full, Unsaved, Failed bool
	// Left is set in the file of a server that saw itself kicked.
	Left bool
	// Down members do not run. Those that are CutOff run, and reach neither peers nor the operator.
	Down, CutOff  bool
	Lag           int64
	FilesSetAside int64
	// Outdated members have the pod of an earlier spec.
	Outdated bool
	// Successor is the cluster whose first file a restore has left.
	Successor string
	// Claims counts those that were discarded.
	Claims int
}

func (m *Member) halted() bool { return m.Failed || m.Full && !m.Unsaved && !m.FileLost }

// Cluster is one database. Call Settle after changing it.
type Cluster struct {
	ID string
	// Name and Namespace are those of the StatefulSet.
	Name, Namespace string
	Members         [5]Member
	Servers         []raft.Server
	Leader          string
	Term            int64
	ElectionTimerMs int64
	// Schema is the version of the stored schema, and ImageSchema that of the one in the members' image.
	Schema, ImageSchema string
	Conversions         int

	issuedIDs int
}

// New returns a healthy cluster that member 0 leads.
func New(id, namespace, name string, size int) *Cluster {
	c := &Cluster{ID: id, Namespace: namespace, Name: name, ElectionTimerMs: 1000, Schema: "7.11.0", ImageSchema: "7.11.0"}
	for ordinal := range size {
		c.Members[ordinal].ServerID = c.newID()
		c.List(ordinal, c.Members[ordinal].ServerID)
	}
	c.Settle()
	return c
}

func (c *Cluster) newID() string {
	c.issuedIDs++
	return fmt.Sprintf("%04x", c.issuedIDs)
}

// MemberName names a pod.
func (c *Cluster) MemberName(ordinal int) string { return fmt.Sprintf("%s-%d", c.Name, ordinal) }

func (c *Cluster) addressPrefix(ordinal int) string {
	return fmt.Sprintf("ssl:%s.%s.%s.", c.MemberName(ordinal), c.Name, c.Namespace)
}

func (c *Cluster) address(ordinal int) string {
	return c.addressPrefix(ordinal) + "svc.cluster.test:6643"
}

// List puts a server on the list, at a member's address.
func (c *Cluster) List(ordinal int, id string) {
	c.Servers = append(c.Servers, raft.Server{ID: id, Address: c.address(ordinal)})
}

// Lists reports whether a server is on the list.
func (c *Cluster) Lists(id string) bool {
	return slices.ContainsFunc(c.Servers, func(server raft.Server) bool { return server.ID == id })
}

// Voters are the listed servers that run and reach each other.
func (c *Cluster) Voters() []string {
	var ids []string
	for _, m := range c.Members {
		if !m.Down && !m.CutOff && !m.Damaged && !m.halted() && c.Lists(m.ServerID) {
			ids = append(ids, m.ServerID)
		}
	}
	return ids
}

// Settle holds an election if one is due.
func (c *Cluster) Settle() {
	switch voters := c.Voters(); {
	case !raft.HasQuorum(len(voters), len(c.Servers)):
		c.Leader = ""
	case !slices.Contains(voters, c.Leader):
		c.Leader = voters[0]
		c.Term++
	}
}

// Observe is what the operator sees of a member.
func (c *Cluster) Observe(ordinal int) raft.Observation {
	m := c.Members[ordinal]
	seen := raft.Observation{Name: c.MemberName(ordinal), AddressPrefix: c.addressPrefix(ordinal), Running: !m.Down}
	seen.Outdated, seen.Ready = m.Outdated, slices.Contains(c.Voters(), m.ServerID)
	seen.ClaimUID = types.UID(fmt.Sprint("claim-", m.Claims))
	if m.Down || m.CutOff {
		return seen
	}
	seen.Inspection = &raft.Inspection{
		HasFile: m.ServerID != "" && !m.FileLost, FileBytes: 1 << 20, VolumeBytes: 1 << 30, FreeBytes: 1 << 29, FilesSetAside: m.FilesSetAside,
		Full: m.Full, Unsaved: m.Unsaved || m.Failed, Failed: m.Failed,
	}
	if m.Successor != "" {
		seen.Inspection.Successors = []string{m.Successor}
	}
	switch {
	case m.Damaged:
		seen.Inspection.Damage = "cannot identify file type"
	case m.Left:
		seen.Inspection.Left = true
	case m.ServerID != "" && !m.halted():
		seen.Inspection.Report, seen.Inspection.SchemaVersion, seen.Inspection.ImageSchemaVersion = c.report(m), c.Schema, c.ImageSchema
	}
	return seen
}

// View judges the first members.
func (c *Cluster) View(size int) raft.View {
	observations := make([]raft.Observation, size)
	for ordinal := range observations {
		observations[ordinal] = c.Observe(ordinal)
	}
	return raft.Judge(c.ID, observations)
}

func (c *Cluster) report(m Member) *raft.Report {
	report := &raft.Report{
		ClusterID: c.ID, ServerID: m.ServerID, Status: "disconnected from the cluster (election timeout)",
		Term: c.Term, LastIndex: LastIndex - m.Lag, ElectionTimerMs: c.ElectionTimerMs, Peers: c.Voters(),
	}
	if m.Joining {
		report.Status = raft.StatusJoining
		return report
	}
	if c.Leader != "" && c.Lists(m.ServerID) {
		report.Status, report.Leader = raft.StatusMember, c.Leader
	}
	for _, server := range c.Servers {
		if i := slices.IndexFunc(c.Members[:], func(m Member) bool { return m.ServerID == server.ID }); i >= 0 {
			server.MatchIndex = LastIndex - c.Members[i].Lag
		}
		report.Servers = append(report.Servers, server)
	}
	return report
}
