package central

import (
	"cmp"
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/ovsdb"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
	"github.com/switchyard-operators/switchyard/operators/ovn/metrics"
)

// observed is a database, with all that a pass has seen of it.
type observed struct {
	specs.Database
	set    *appsv1.StatefulSet
	pods   []corev1.Pod
	claims []corev1.PersistentVolumeClaim
	view   raft.View
}

func (p *pass) observe(ctx context.Context, db specs.Database, set *appsv1.StatefulSet, pods []corev1.Pod, claims []corev1.PersistentVolumeClaim) observed {
	observations := ovsdb.Survey(ctx, p.members, p.children.Cluster.Config, p.Object.Namespace, db, pods)
	for ordinal := range db.Size {
		seen := &observations[ordinal]
		if claim := named(claims, db.ClaimName(ordinal)); claim != nil {
			seen.ClaimUID = claim.UID
		}
		if pod := named(pods, seen.Name); pod != nil {
			seen.Outdated = !seen.Stopping && outdated(pod, set)
		}
	}

	view := raft.Judge(db.Status.ClusterID, observations)
	p.recordMembers(db, view)
	p.readings = append(p.readings, measure(db.Suffix, view)...)
	return observed{db, set, pods, claims, view}
}

func (p *pass) member(name string) ovsdb.Daemon {
	return ovsdb.MemberServer(p.Object.Namespace, name)
}

func named[T any, P interface {
	*T
	GetName() string
}](objects []T, name string) P {
	for i := range objects {
		if object := P(&objects[i]); object.GetName() == name {
			return object
		}
	}
	return nil
}

// outdated waits for the StatefulSet's controller to have seen the spec, or it would make the same pod again.
func outdated(pod *corev1.Pod, set *appsv1.StatefulSet) bool {
	return set.Status.ObservedGeneration >= set.Generation && pod.Labels[appsv1.StatefulSetRevisionLabel] != set.Status.UpdateRevision
}

func (p *pass) recordMembers(db specs.Database, view raft.View) {
	before, known := db.Status.Leader, db.Status.Members
	db.Status.Leader, db.Status.Members = "", nil
	for ordinal, member := range view.Members {
		id := member.ServerID()
		// With no leader to ask, a silent member keeps its ID, which a person needs in order to replace it.
		if id == "" && view.Leader == nil && ordinal < len(known) {
			id = known[ordinal].ServerID
		}
		db.Status.Members = append(db.Status.Members, v1alpha1.MemberStatus{Name: member.Name, ServerID: id, State: member.State})
	}
	if view.Leader == nil {
		return
	}
	db.Status.SchemaVersion = cmp.Or(view.Leader.Inspection.SchemaVersion, db.Status.SchemaVersion)
	if db.Status.Leader = view.Leader.Name; db.Status.Leader != before {
		p.Event(corev1.EventTypeNormal, v1alpha1.EventLeaderChanged, fmt.Sprintf("%s leads %s", db.Status.Leader, db.Schema))
	}
}

// measure leaves out what is not known, rather than repeat an old value.
func measure(database string, view raft.View) []metrics.Reading {
	readings := []metrics.Reading{{Metric: metrics.RaftHasLeader, Database: database, Value: oneIf(view.Leader != nil)}}
	for _, member := range view.Members {
		read := func(metric string, value int64) {
			readings = append(readings, metrics.Reading{Metric: metric, Database: database, Member: member.Name, Value: value})
		}
		read(metrics.RaftLeader, oneIf(view.Leader != nil && view.Leader.Name == member.Name))
		if _, listed := member.Listed(); listed {
			read(metrics.RaftLag, member.Lag)
		}
		if report := member.Report(); report != nil {
			read(metrics.RaftTerm, report.Term)
		}
		if found := member.Inspection; found != nil {
			read(metrics.DatabaseSize, found.FileBytes)
			read(metrics.VolumeSize, found.VolumeBytes)
			read(metrics.VolumeFree, found.FreeBytes)
		}
	}
	return readings
}

func oneIf(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}
