package kinds

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// Database is one Raft cluster of an OVNCentral.
type Database struct {
	Name      string                  `json:"name"`
	Leader    string                  `json:"leader,omitempty"`
	Members   []v1alpha1.MemberStatus `json:"members"`
	Operation *v1alpha1.Operation     `json:"operation,omitempty"`
}

func databasesOf(obj Object) []Database {
	central, ok := obj.(*v1alpha1.OVNCentral)
	if !ok {
		return nil
	}
	nb, sb := central.Status.Northbound, central.Status.Southbound
	return slices.DeleteFunc([]Database{
		{"northbound", nb.Leader, nb.Members, nb.Operation}, {"southbound", sb.Leader, sb.Members, sb.Operation},
	}, func(db Database) bool { return len(db.Members) == 0 })
}

// AtRest means that every member is healthy, and that none is being changed.
func (d Database) AtRest() bool {
	return d.Operation == nil && !slices.ContainsFunc(d.Members, func(m v1alpha1.MemberStatus) bool {
		return m.State != v1alpha1.MemberLeader && m.State != v1alpha1.MemberFollower
	})
}

// Lines are the operation, and each member as the annotation that replaces one would name it.
func (d Database) Lines() []string {
	lines := []string{d.Name}
	if operation := d.Operation; operation != nil {
		lines[0] += fmt.Sprintf(": %s is at step %s", strings.TrimSuffix(string(operation.Type)+" of "+operation.Member, " of "), operation.Step)
	}
	for _, member := range d.Members {
		lines = append(lines, strings.TrimSuffix(member.Name+"/"+member.ServerID, "/")+": "+string(member.State))
	}
	return lines
}

func members(spec v1alpha1.DatabaseSpec, status v1alpha1.DatabaseStatus) string {
	ready := fmt.Sprintf("%d/%d", status.ReadyReplicas, spec.Replicas)
	switch {
	case status.Leader != "":
		return ready + " led by " + status.Leader
	case len(status.Members) > 0:
		return ready + " with no leader"
	default:
		return ready
	}
}

func restoreDetail(restore *v1alpha1.OVNRestore) string {
	spec, status := restore.Spec, restore.Status
	text := fmt.Sprintf("of %s from %s", spec.CentralRef.Name, spec.From)
	if spec.From != v1alpha1.RestoreFromSurvivor {
		text += " " + cmp.Or(status.Snapshot, spec.Snapshot, v1alpha1.LatestSnapshot)
	}
	if status.SafetySnapshot != "" {
		text += ", safety snapshot " + status.SafetySnapshot
	}
	if missed := status.Clients.Missed; missed > 0 {
		text += fmt.Sprintf(", %d of %d chassis not reset", missed, missed+status.Clients.Reset)
	}
	return text
}
