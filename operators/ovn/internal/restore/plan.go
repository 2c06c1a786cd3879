package restore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
)

// database is one of a central's, as its members describe it.
type database struct {
	name      v1alpha1.DatabaseName
	clusterID string
	members   []raft.Member
}

// plan is what a restore would replace, unless it must wait or is refused.
type plan struct {
	databases []v1alpha1.RestoredDatabase
	// unheard names the members that may hold commits which a survivor lacks.
	unheard       []string
	wait, refusal string
	// again says why the restore must start over.
	again string
}

// decide picks the databases, and the member that founds each anew.
func decide(from v1alpha1.RestoreSource, asked []v1alpha1.DatabaseName, all []database) plan {
	var whole plan
	for _, db := range all {
		if !db.isMeant(from, asked) {
			continue
		}
		part := db.plan(from)
		whole.databases, whole.unheard = append(whole.databases, part.databases...), append(whole.unheard, part.unheard...)
		whole.wait, whole.refusal = cmp.Or(whole.wait, part.wait), cmp.Or(whole.refusal, part.refusal)
	}
	switch {
	case whole.refusal != "":
		return plan{refusal: whole.refusal}
	case whole.wait != "":
		return plan{wait: whole.wait}
	case len(whole.databases) == 0:
		return plan{refusal: "both databases have a quorum, so there is nothing to rebuild"}
	default:
		return whole
	}
}

func (d database) isMeant(from v1alpha1.RestoreSource, asked []v1alpha1.DatabaseName) bool {
	switch {
	case len(asked) > 0:
		return slices.Contains(asked, d.name)
	case from == v1alpha1.RestoreFromSurvivor:
		return !d.serves()
	default:
		return d.name == v1alpha1.DatabaseNorthbound
	}
}

// serves takes any one member's word for it, since the operator may reach fewer of them than they reach each other.
func (d database) serves() bool {
	return slices.ContainsFunc(d.members, func(m raft.Member) bool {
		return m.Report() != nil && m.Report().Status == raft.StatusMember && m.Report().Leader != ""
	})
}

func (d database) plan(from v1alpha1.RestoreSource) plan {
	founder := d.best(func(m raft.Member) bool { return answers(m) && !m.Inspection.Full }, func(m raft.Member) int64 { return m.Inspection.FreeBytes })
	survivor := d.best(func(m raft.Member) bool { return hasLog(m) && onDisk(m) }, lastIndex)
	inMemory := d.best(func(m raft.Member) bool { return hasLog(m) && !onDisk(m) }, lastIndex)
	if !d.serves() && inMemory != nil && (survivor == nil || lastIndex(*inMemory) > lastIndex(*survivor)) {
		return plan{refusal: fmt.Sprintf("%s has the longest log, and only in memory: do not restart it, but have it write its file again with ovsdb-server/compact",
			inMemory.Name)}
	}
	if starting := d.namesOf(v1alpha1.MemberStarting); !d.serves() && len(starting) > 0 {
		return plan{wait: starting[0] + " has a file, and is starting"}
	}
	if from == v1alpha1.RestoreFromSurvivor {
		return d.rebuild(survivor)
	}
	if founder == nil {
		return plan{wait: fmt.Sprintf("no %s member answers and has room on its volume", d.name)}
	}
	return plan{databases: []v1alpha1.RestoredDatabase{d.foundedBy(founder)}}
}

func (d database) rebuild(survivor *raft.Member) plan {
	silent := d.namesOf(v1alpha1.MemberDown, v1alpha1.MemberStopping, v1alpha1.MemberUnreachable)
	switch full := d.namesOf(v1alpha1.MemberDiskFull); {
	case d.serves():
		return plan{refusal: fmt.Sprintf("the %s database has a quorum, and repairs its members by itself", d.name)}
	case len(full) > 0:
		return plan{refusal: fmt.Sprintf("the volume of %s is full: give it room first, which may bring the quorum back", full[0])}
	case survivor == nil && len(silent) > 0:
		return plan{wait: fmt.Sprintf("no %s member that answers has a file, and these do not answer: %s", d.name, strings.Join(silent, ", "))}
	case survivor == nil:
		return plan{refusal: fmt.Sprintf("no %s member has a usable file: restore a snapshot", d.name)}
	}
	restored := d.foundedBy(survivor)
	restored.Index = lastIndex(*survivor)
	unheard := slices.DeleteFunc(slices.Clone(d.members), hasLog)
	return plan{databases: []v1alpha1.RestoredDatabase{restored}, unheard: describe(unheard)}
}

func (d database) foundedBy(member *raft.Member) v1alpha1.RestoredDatabase {
	return v1alpha1.RestoredDatabase{Name: d.name, Member: member.Name, Node: member.Node, HadQuorum: d.serves(), PreviousClusterID: d.clusterID}
}

// best returns the first of the eligible members with the highest score, or nil.
func (d database) best(eligible func(raft.Member) bool, score func(raft.Member) int64) (found *raft.Member) {
	for i, m := range d.members {
		if eligible(m) && (found == nil || score(m) > score(*found)) {
			found = &d.members[i]
		}
	}
	return found
}

func (d database) namesOf(states ...v1alpha1.MemberState) (names []string) {
	for _, m := range d.members {
		if slices.Contains(states, m.State) {
			names = append(names, m.Name)
		}
	}
	return names
}

func describe(members []raft.Member) (texts []string) {
	for _, m := range members {
		texts = append(texts, fmt.Sprintf("%s (%s)", m.Name, m.State))
	}
	return texts
}

func answers(m raft.Member) bool { return m.Inspection != nil && !m.Stopping }

func hasLog(m raft.Member) bool {
	return answers(m) && m.Report() != nil && !m.Inspection.Left && m.Report().Status != raft.StatusJoining
}

func onDisk(m raft.Member) bool { return m.Inspection.HasFile && !m.Inspection.Unsaved }

func lastIndex(m raft.Member) int64 { return m.Report().LastIndex }

// confirm holds what was recorded against the members' answers at the last moment.
func confirm(from v1alpha1.RestoreSource, recorded []v1alpha1.RestoredDatabase, all []database) plan {
	for _, restored := range recorded {
		db := all[slices.IndexFunc(all, func(db database) bool { return db.name == restored.Name })]
		founder := slices.IndexFunc(db.members, func(m raft.Member) bool { return m.Name == restored.Member && answers(m) })
		switch now := db.plan(from); {
		case now.refusal != "", now.wait != "":
			return now
		case now.databases[0].Index > restored.Index:
			return plan{refusal: fmt.Sprintf("%s now has a longer log than %s had", now.databases[0].Member, restored.Member)}
		case db.serves() && !restored.HadQuorum:
			return plan{again: fmt.Sprintf("the %s database has a quorum again, and so gets a safety snapshot", db.name)}
		case founder < 0:
			return plan{wait: restored.Member + " has the new file, and does not answer"}
		case !slices.Contains(db.members[founder].Inspection.Successors, restored.ClusterID):
			return plan{refusal: "the new file is no longer on the volume of " + restored.Member}
		case db.members[founder].Inspection.Full:
			return plan{refusal: fmt.Sprintf("the volume of %s has no room left to run the new cluster", restored.Member)}
		}
	}
	return plan{databases: recorded}
}
