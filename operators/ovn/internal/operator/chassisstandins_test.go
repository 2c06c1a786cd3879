package operator

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/ovsdb"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// This file plays the nodes, the Job controller and the Southbound database for a chassis.

// findChassis answers with what chassisRows holds for a host name: the names of its rows, or an error. Member 0 is
// always down.
func (d *daemons) findChassis(_ context.Context, _ *rest.Config, member ovsdb.Member, hosts []string) (map[string][]string, error) {
	if member.Pod == "ovn-sb-0" {
		return nil, fmt.Errorf("pod %s not found", member.Pod)
	}
	rows := map[string][]string{}
	for _, host := range hosts {
		switch answer, _ := d.chassisRows.Load(host); answer := answer.(type) {
		case error:
			return nil, answer
		case []string:
			rows[host] = answer
		}
	}
	return rows, nil
}

// readyChassis takes a new central and chassis to Ready. A node with the label "gateway" is one.
func (s *site) readyChassis(names ...string) (*v1alpha1.OVNCentral, *v1alpha1.OVNChassis) {
	s.t.Helper()
	central, chassis := s.readyCentral(s.central()), s.chassis()
	chassis.Spec.Gateway = &v1alpha1.OVNGatewaySpec{NodeSelector: map[string]string{"gateway": "true"}}
	for _, name := range names {
		s.addNode(name)
	}
	submit(s, chassis)
	for _, name := range names {
		s.startController(name, corev1.PodRunning)
	}
	s.runDaemonSet("edge-ovs", int32(len(names)), int32(len(names)))
	s.runDaemonSet("edge-ovn-controller", int32(len(names)), int32(len(names)))
	expect(s, chassis, "Ready", yes, "AllReady", "")
	return central, chassis
}

// freeze suspends a central, so that a test can write its status.
func (s *site) freeze(central *v1alpha1.OVNCentral) *v1alpha1.OVNCentral {
	s.t.Helper()
	testenv.Edit(s.t, s.management, central, func() { central.Spec.Suspend = true })
	expect(s, central, "Suspended", yes, "ReconciliationSuspended", "")
	return central
}

func (s *site) setNodeReady(node *corev1.Node, ready corev1.ConditionStatus) {
	s.t.Helper()
	setStatus(s, node, func() { node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: ready}} })
}

func nodeNamed(name string) *corev1.Node {
	return &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

func (s *site) label(name, key, value string) {
	s.t.Helper()
	node := nodeNamed(name)
	testenv.Edit(s.t, s.cluster, node, func() { node.Labels[key] = value })
}

// startController puts the ovn-controller pod of the chassis "edge" on a node, and names it after that.
func (s *site) startController(node string, phase corev1.PodPhase) {
	s.t.Helper()
	pod := &corev1.Pod{ObjectMeta: s.named(node), Spec: corev1.PodSpec{
		NodeName: node, Containers: []corev1.Container{{Name: "main", Image: "any"}}, TerminationGracePeriodSeconds: new(int64(0)),
	}}
	pod.Labels = await[*appsv1.DaemonSet](s, "edge-ovn-controller").Spec.Template.Labels
	testenv.Must(s.t, s.cluster.Client.Create(s.t.Context(), pod))
	setStatus(s, pod, func() { pod.Status.Phase = phase })
}

// stopController removes that pod, and lets the DaemonSet's status show it.
func (s *site) stopController(node string) {
	s.t.Helper()
	remove(s, s.cluster, &corev1.Pod{ObjectMeta: s.named(node)})
	left := await[*appsv1.DaemonSet](s, "edge-ovn-controller").Status.NumberReady - 1
	s.runDaemonSet("edge-ovn-controller", left, left)
}

func jobName(task nodes.Task, node string) string {
	return specs.MaintenanceJobName("edge", nodes.Work{Node: node, Task: task})
}

// job waits for a node's Job that has not ended, and whose environment holds the pairs of name and value.
func (s *site) job(task nodes.Task, node string, pairs ...string) *batchv1.Job {
	s.t.Helper()
	return await(s, jobName(task, node), func(job *batchv1.Job) bool {
		for pair := range slices.Chunk(pairs, 2) {
			if !hasEnv(job.Spec.Template.Spec.Containers[0], pair[0], pair[1]) {
				return false
			}
		}
		return job.Status.StartTime == nil
	})
}

func (s *site) requireNoJob(task nodes.Task, node string) {
	s.t.Helper()
	if _, found := s.inventory()["Job "+jobName(task, node)]; found {
		s.t.Fatalf("node %s has a %s Job", node, task)
	}
}

// endJob lets a Job succeed, or fail with the last words.
func (s *site) endJob(job *batchv1.Job, lastWords string) {
	s.t.Helper()
	status := batchv1.JobStatus{StartTime: new(metav1.Now()), Succeeded: 1}
	if lastWords != "" {
		s.putPod(string(job.UID), job.Spec.Template.Labels, corev1.PodStatus{ContainerStatuses: ended("main", 1, lastWords)})
		status.Succeeded, status.Conditions = 0, []batchv1.JobCondition{{Type: batchv1.JobFailureTarget, Status: corev1.ConditionTrue}}
	}
	setStatus(s, job, func() { job.Status = status })
}

// awaitNode waits until status lists a node as wanted. For one that it does not list, the record is empty.
func (s *site) awaitNode(chassis *v1alpha1.OVNChassis, name string, wanted func(nodes.Record) bool) (record nodes.Record) {
	s.t.Helper()
	testenv.Eventually(s.t, "the record of "+name+" is as expected", func() error {
		var stored v1alpha1.OVNChassis
		if err := s.management.Client.Get(s.t.Context(), client.ObjectKeyFromObject(chassis), &stored); err != nil {
			return err
		}
		record = nodes.Record{}
		if i := slices.IndexFunc(stored.Status.Nodes, func(r nodes.Record) bool { return r.Name == name }); i >= 0 {
			record = stored.Status.Nodes[i]
		}
		if !wanted(record) {
			return fmt.Errorf("the status is %+v", stored.Status)
		}
		return nil
	})
	return record
}

func isListed(record nodes.Record) bool { return record.Name != "" }

func isDropped(record nodes.Record) bool { return record.Name == "" }
