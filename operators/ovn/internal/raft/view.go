package raft

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// MaxLag is how many entries a follower may lack and be caught up. Under load some are always on their way.
const MaxLag = 100

// Observation is what was seen of one member.
type Observation struct {
	Name, Node string
	// AddressPrefix begins the Raft address of this member, and of no other.
	AddressPrefix string
	// Running means that Kubernetes knows of no end to its container.
	Running bool
	// Stopping means that its pod is being deleted, so nothing may count on it.
	Stopping bool
	// Ready is its pod's condition. Outdated means that the pod is from an earlier spec, and is not being deleted.
	Ready, Outdated bool
	// Inspection is nil if the member gave none, and Problem may then say why.
	Inspection *Inspection
	Problem    string
	// ClaimUID is "" while the member has no claim.
	ClaimUID types.UID
}

// Member is an observation, judged.
type Member struct {
	Observation
	State v1alpha1.MemberState
	// Servers are those that the leader lists at the member's address.
	Servers []Server
	// Lag is how many of the leader's entries the member lacks, or has yet to apply.
	Lag int64
	// Votes means that the leader lists the member, and that the member follows it or is it.
	Votes bool
}

// View is a cluster, judged.
type View struct {
	// Members are in ordinal order.
	Members []Member
	// Leader is nil if no member that answers leads.
	Leader *Member
}

// Judge compares each member's word with the leader's.
func Judge(clusterID string, observations []Observation) View {
	view := View{Members: make([]Member, len(observations))}
	for i, seen := range observations {
		member := &view.Members[i]
		member.Observation = seen
		if report := member.Report(); report != nil && report.ClusterID != clusterID {
			member.Inspection, member.Problem = nil, fmt.Sprintf("it belongs to cluster %s, not to %s", report.ClusterID, clusterID)
		}
		// A leader that is cut off goes on claiming the lead for a moment, in its old term.
		if report := member.Report(); report != nil && report.Status == StatusMember && report.Leader == report.ServerID &&
			(view.Leader == nil || report.Term > view.Leader.Report().Term) {
			view.Leader = member
		}
	}
	for i := range view.Members {
		member := &view.Members[i]
		if view.Leader != nil {
			member.compareWith(view.Leader.Report())
		}
		member.State = member.state(view.Leader)
	}
	return view
}

// Report is nil unless the member's server answered.
func (o Observation) Report() *Report {
	if o.Inspection == nil {
		return nil
	}
	return o.Inspection.Report
}

func (o Observation) hosts(server Server) bool {
	return strings.HasPrefix(server.Address, o.AddressPrefix)
}

// ServerID is the member's own word, or else the leader's.
func (m *Member) ServerID() string {
	switch {
	case m.Report() != nil:
		return m.Report().ServerID
	case len(m.Servers) > 0:
		return m.Servers[0].ID
	default:
		return ""
	}
}

// Listed returns the leader's entry for the member.
func (m *Member) Listed() (Server, bool) {
	i := slices.IndexFunc(m.Servers, func(server Server) bool { return server.ID == m.ServerID() })
	if i < 0 {
		return Server{}, false
	}
	return m.Servers[i], true
}

// Healthy means that the member has the leader's log, on disk.
func (m *Member) Healthy() bool { return m.is(v1alpha1.MemberLeader, v1alpha1.MemberFollower) }

func (m *Member) is(states ...v1alpha1.MemberState) bool { return slices.Contains(states, m.State) }

func (m *Member) compareWith(leader *Report) {
	m.Servers = slices.DeleteFunc(slices.Clone(leader.Servers), func(server Server) bool { return !m.hosts(server) })
	server, listed := m.Listed()
	m.Votes = listed && m.follows(leader) && !m.Stopping
	if listed && server.ID != leader.ServerID {
		m.Lag = max(0, leader.LastIndex-server.MatchIndex)
		if m.Report() != nil {
			m.Lag += m.Report().Unapplied
		}
	}
}

func (m *Member) follows(leader *Report) bool {
	own := m.Report()
	return own != nil && own.Status == StatusMember && own.Leader == leader.ServerID && own.Term == leader.Term
}

func (m *Member) state(leader *Member) v1alpha1.MemberState {
	switch found := m.Inspection; {
	case !m.Running:
		return v1alpha1.MemberDown
	case m.Stopping:
		return v1alpha1.MemberStopping
	case found == nil:
		return v1alpha1.MemberUnreachable
	case found.Left:
		return v1alpha1.MemberRemoved
	case found.Report != nil && !found.HasFile:
		return v1alpha1.MemberFileLost
	case found.Full:
		return v1alpha1.MemberDiskFull
	case found.Failed && (found.Unsaved || !found.HasFile):
		return v1alpha1.MemberFailed
	case found.Unsaved:
		return v1alpha1.MemberUnsaved
	case found.Report != nil:
		return m.raftState(leader)
	case !found.HasFile:
		return v1alpha1.MemberEmpty
	case found.Damage != "":
		return v1alpha1.MemberDamaged
	default:
		return v1alpha1.MemberStarting
	}
}

func (m *Member) raftState(leader *Member) v1alpha1.MemberState {
	own := m.Report()
	switch {
	case own.Status == StatusJoining:
		return v1alpha1.MemberJoining
	case own.Status == StatusLeaving:
		return v1alpha1.MemberLeaving
	case leader == nil:
		return v1alpha1.MemberDisconnected
	case leader == m:
		return v1alpha1.MemberLeader
	}
	lead := leader.Report()
	follows := m.follows(lead)
	switch server, listed := m.Listed(); {
	case !listed && follows:
		// It joined between the leader's answer and its own.
		return v1alpha1.MemberJoining
	case !listed:
		return v1alpha1.MemberRemoved
	case !follows:
		return v1alpha1.MemberDisconnected
	case m.Lag > MaxLag || server.SilentMs > 2*lead.ElectionTimerMs:
		return v1alpha1.MemberBehind
	default:
		return v1alpha1.MemberFollower
	}
}

// stale returns those of the servers that are at the member's address, and that it has shown not to be.
func (m *Member) stale(servers []Server) []Server {
	return slices.DeleteFunc(slices.Clone(servers), func(server Server) bool {
		disowned := m.is(v1alpha1.MemberEmpty, v1alpha1.MemberDamaged) || m.Inspection != nil && m.Inspection.Left ||
			m.Report() != nil && m.Report().ServerID != server.ID
		return !m.hosts(server) || !disowned
	})
}

// Surplus lists the servers that count against the quorum though no member runs them.
func (v View) Surplus() []Server {
	if v.Leader == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.Leader.Report().Servers), func(server Server) bool {
		return slices.ContainsFunc(v.Members, func(m Member) bool { return m.hosts(server) && len(m.stale([]Server{server})) == 0 })
	})
}

// Well means that every member is healthy, and that the cluster lists no other server.
func (v View) Well() bool { return v.Leader != nil && v.Trouble() == "" && len(v.Surplus()) == 0 }

// majority reports whether the members that pass the test are most of the servers that the leader lists.
func (v View) majority(counts func(*Member) bool) bool {
	found := 0
	for i := range v.Members {
		if counts(&v.Members[i]) {
			found++
		}
	}
	return v.Leader != nil && HasQuorum(found, len(v.Leader.Report().Servers))
}

// canSpare reports whether a majority has the leader's log on disk without the member.
func (v View) canSpare(member *Member) bool {
	return v.majority(func(m *Member) bool { return m != member && m.Healthy() })
}

func (v View) member(name string) *Member {
	if i := slices.IndexFunc(v.Members, func(m Member) bool { return m.Name == name }); i >= 0 {
		return &v.Members[i]
	}
	return nil
}

// Trouble names each member that is not healthy, or is "". It holds no figure that moves.
func (v View) Trouble() string {
	var parts []string
	for _, m := range v.Members {
		switch text := fmt.Sprintf("%s is %s", m.Name, m.State); {
		case m.Healthy():
		case m.is(v1alpha1.MemberDamaged):
			parts = append(parts, text+" ("+m.Inspection.Damage+")")
		case m.Problem != "":
			parts = append(parts, text+" ("+m.Problem+")")
		default:
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, ", ")
}
