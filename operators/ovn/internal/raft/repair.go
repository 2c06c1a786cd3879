package raft

import (
	"fmt"
	"slices"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// MaxFilesSetAside ends the repairs of a volume that keeps spoiling files, before they fill it.
const MaxFilesSetAside = 3

// inTurn lists the members that stay, with that of the recorded operation first.
func (v View) inTurn(goal Goal) []*Member {
	var members []*Member
	for i := range goal.Replicas {
		if member := &v.Members[i]; goal.Recorded != nil && goal.Recorded.Member == member.Name {
			members = slices.Insert(members, 0, member)
		} else {
			members = append(members, member)
		}
	}
	return members
}

// repair acts only on what the member has said of itself, so one that is silent is left alone.
func (v View) repair(m *Member, goal Goal) Plan {
	why := fmt.Sprintf("%s is %s", m.Name, m.State)
	var next Plan
	switch stale := m.stale(m.Servers); {
	case len(stale) > 0:
		next = kick(v1alpha1.OperationRepair, m.Name, stale[0], why+", and does not run server "+stale[0].ID)
	case m.is(v1alpha1.MemberFileLost) && len(m.Servers) > 0 && !v.canSpare(m):
		return refuse("%s runs without its file, and too few others have one: do not restart it, but have it write the file again with ovsdb-server/compact", m.Name)
	case m.is(v1alpha1.MemberFailed) && !v.canSpare(m):
		return Plan{}
	case m.is(v1alpha1.MemberDamaged, v1alpha1.MemberRemoved, v1alpha1.MemberFailed) && m.Inspection.FilesSetAside >= MaxFilesSetAside:
		return refuse("%d files are already set aside on the volume of %s: check its disk, then delete the files *.aside-* or the claim",
			m.Inspection.FilesSetAside, m.Name)
	case m.is(v1alpha1.MemberFileLost, v1alpha1.MemberDamaged, v1alpha1.MemberRemoved, v1alpha1.MemberFailed):
		next = plan(v1alpha1.OperationRepair, m.Name, v1alpha1.StepSetAside, why)
	case m.is(v1alpha1.MemberEmpty):
		next = plan(v1alpha1.OperationJoin, m.Name, v1alpha1.StepJoin, why)
	default:
		return Plan{}
	}
	if slices.ContainsFunc(v.inTurn(goal), func(other *Member) bool { return other != m && other.arriving() }) {
		return Plan{}
	}
	// The join is the end of a repair, or of a replacement that has come as far as a new claim.
	if was := goal.Recorded; was != nil && was.Member == m.Name &&
		(was.Type == v1alpha1.OperationRepair || was.Type == v1alpha1.OperationReplace && was.ClaimUID != m.ClaimUID) {
		next.Type, next.ClaimUID = was.Type, was.ClaimUID
	}
	return next
}

func (m *Member) arriving() bool {
	return m.is(v1alpha1.MemberJoining) || m.is(v1alpha1.MemberStarting) && len(m.Servers) == 0
}

// removeStrangers kicks the servers that are at no member's address, unless someone runs them.
func (v View) removeStrangers() Plan {
	var plans []Plan
	for _, server := range v.Leader.Report().Servers {
		switch why := fmt.Sprintf("no member runs server %s at %s", server.ID, server.Address); {
		case slices.ContainsFunc(v.Members, func(m Member) bool { return m.hosts(server) }):
		case slices.Contains(v.Leader.Report().Peers, server.ID):
			plans = append(plans, refuse("%s, and yet it is connected: stop it, or remove it with cluster/kick", why))
		default:
			plans = append(plans, kick(v1alpha1.OperationRepair, "", server, why))
		}
	}
	return first(plans...)
}

// lostQuorum speaks up only if waiting cannot help: by every list that a member has, most servers' files are gone.
func (v View) lostQuorum() Refusal {
	lists, unusable := 0, 0
	for _, m := range v.Members {
		if m.is(v1alpha1.MemberEmpty, v1alpha1.MemberDamaged, v1alpha1.MemberRemoved) {
			unusable++
		}
		if m.Report() == nil || len(m.Report().Servers) == 0 {
			continue
		}
		servers := m.Report().Servers
		remaining := len(servers)
		for _, other := range v.Members {
			remaining -= len(other.stale(servers))
		}
		if HasQuorum(remaining, len(servers)) {
			return Refusal{}
		}
		lists++
	}
	if lists == 0 && unusable < len(v.Members) {
		return Refusal{}
	}
	return Refusal{v1alpha1.ReasonQuorumLost,
		"too few members have a usable file for a quorum, so nothing is repaired: put their files or volumes back, " +
			"or rebuild the database with an OVNRestore, and delete no claim"}
}
