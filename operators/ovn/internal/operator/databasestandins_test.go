package operator

import (
	"context"
	"fmt"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/ovsdb"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft/rafttest"
)

// databases answers in the place of members, from a model under each namespace and StatefulSet.
type databases struct {
	mu     sync.Mutex
	models map[string]*rafttest.Cluster
}

func (d *databases) find(member ovsdb.Daemon) (model *rafttest.Cluster, ordinal int) {
	last := len(member.Pod) - 1
	return d.models[member.Namespace+"/"+member.Pod[:last-1]], int(member.Pod[last] - '0')
}

func (d *databases) Inspect(_ context.Context, _ *rest.Config, member ovsdb.Daemon) (raft.Inspection, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if model, ordinal := d.find(member); model != nil && model.Observe(ordinal).Inspection != nil {
		return *model.Observe(ordinal).Inspection, nil
	}
	return raft.Inspection{}, rafttest.ErrSilent
}

func (d *databases) command(member ovsdb.Daemon, run func(model *rafttest.Cluster, ordinal int) error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return run(d.find(member))
}

func (d *databases) Kick(_ context.Context, _ *rest.Config, leader ovsdb.Daemon, _, id string) error {
	return d.command(leader, func(model *rafttest.Cluster, ordinal int) error { return model.Kick(ordinal, id) })
}

func (d *databases) SetAside(_ context.Context, _ *rest.Config, member ovsdb.Daemon) error {
	return d.command(member, (*rafttest.Cluster).SetAside)
}

func (d *databases) Join(_ context.Context, _ *rest.Config, member ovsdb.Daemon, peers []string) error {
	return d.command(member, func(model *rafttest.Cluster, ordinal int) error { return model.Join(ordinal, peers) })
}

func (d *databases) SetElectionTimer(_ context.Context, _ *rest.Config, leader ovsdb.Daemon, _ string, milliseconds int64) error {
	return d.command(leader, func(model *rafttest.Cluster, ordinal int) error { return model.SetElectionTimer(ordinal, milliseconds) })
}

// admit ends the join of a member, once the operator has begun it.
func (s *site) admit(ordinal int) {
	s.t.Helper()
	testenv.Eventually(s.t, "the Northbound member asks to join", func() (err error) {
		s.raft("nb", func(c *rafttest.Cluster) {
			if !c.Members[ordinal].Joining {
				err = fmt.Errorf("the cluster is %+v", *c)
			}
		})
		return err
	})
	s.raft("nb", (*rafttest.Cluster).Admit)
}

// raft reads or changes a database's model.
func (s *site) raft(db string, use func(*rafttest.Cluster)) {
	s.databases.mu.Lock()
	defer s.databases.mu.Unlock()
	key := s.namespace + "/ovn-" + db
	if s.databases.models[key] == nil {
		s.databases.models[key] = rafttest.New(clusterIDs[db], s.namespace, "ovn-"+db, 3)
	}
	use(s.databases.models[key])
	s.databases.models[key].Settle()
}

func (s *site) runMembers(db string) {
	s.t.Helper()
	for ordinal := range 3 {
		s.runMember(db, ordinal)
	}
	s.setReadyMembers(db, 3)
}

func (s *site) runMember(db string, ordinal int) {
	s.t.Helper()
	set := await[*appsv1.StatefulSet](s, "ovn-"+db)
	name := fmt.Sprintf("%s-%d", set.Name, ordinal)
	claim := set.Spec.VolumeClaimTemplates[0].DeepCopy()
	claim.Namespace, claim.Name = s.namespace, claim.Name+"-"+name
	testenv.Must(s.t, client.IgnoreAlreadyExists(s.cluster.Client.Create(s.t.Context(), claim)))
	s.bindClaim(claim.Name)
	s.putPod(name, labels.Merge(set.Spec.Template.Labels, labels.Set{appsv1.StatefulSetRevisionLabel: set.Status.UpdateRevision}), corev1.PodStatus{
		HostIP:            fmt.Sprintf("192.0.2.%d", ordinal+1),
		Conditions:        []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}},
		ContainerStatuses: []corev1.ContainerStatus{{Name: "ovsdb", State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}}},
	})
}

// setReadyMembers cuts off the members after the first that many.
func (s *site) setReadyMembers(db string, ready int32) {
	s.t.Helper()
	s.raft(db, func(c *rafttest.Cluster) {
		for ordinal := range c.Members {
			c.Members[ordinal].CutOff = int32(ordinal) >= ready
		}
	})
	set := await[*appsv1.StatefulSet](s, "ovn-"+db)
	setStatus(s, set, func() {
		size := *set.Spec.Replicas
		set.Status = appsv1.StatefulSetStatus{ObservedGeneration: set.Generation, Replicas: size, UpdatedReplicas: size, ReadyReplicas: ready}
	})
}
