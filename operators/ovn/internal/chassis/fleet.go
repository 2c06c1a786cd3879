package chassis

import (
	"context"
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/paged"
	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// fleet is what the Maintenance step observed. All of it is read live: a stale Job or pod would pass for proof.
type fleet struct {
	nodes.Fleet
	builder specs.Maintenance
	byName  map[string]*nodes.Node
	stored  map[nodes.Work]*batchv1.Job
	// stopping says that a leaving node's pod should be gone at any moment.
	stopping bool
}

func (p *pass) observeFleet(ctx context.Context) (*fleet, error) {
	f := &fleet{
		Fleet:   nodes.Fleet{Nodes: make([]nodes.Node, len(p.members)), NorthboundPublished: p.addresses.northbound != "", Retry: p.Requested()},
		builder: specs.Maintenance{Chassis: p.Object, Image: p.image, Northbound: p.addresses.northbound, Southbound: p.addresses.southbound},
		byName:  map[string]*nodes.Node{},
		stored:  map[nodes.Work]*batchv1.Job{},
	}
	for i, member := range p.members {
		f.Nodes[i] = nodes.Node{Member: member, Down: p.down[member.Record.Name]}
		f.byName[member.Record.Name] = &f.Nodes[i]
		if f.Nodes[i].Down {
			f.builder.Down = append(f.builder.Down, member.Record.Name)
		}
	}
	leaving := slices.ContainsFunc(p.members, func(m nodes.Member) bool { return m.Record.Leaving })
	if leaving || slices.ContainsFunc(p.members, func(m nodes.Member) bool { return m.Record.ConfigPending }) {
		if err := p.observePods(ctx, f); err != nil {
			return nil, err
		}
	}
	if leaving {
		if err := p.observeSuccessors(ctx, f); err != nil {
			return nil, err
		}
	}
	return f, p.observeJobs(ctx, f)
}

func (p *pass) observePods(ctx context.Context, f *fleet) error {
	controller := specs.Controller(p.Object.Name)
	for _, component := range []workload.Component{specs.OVS(p.Object.Name), controller} {
		filter := &client.ListOptions{Namespace: p.Object.Namespace, LabelSelector: labels.SelectorFromSet(component.Labels())}
		err := paged.Each(ctx, p.children.Cluster.Live, &corev1.PodList{}, filter, func(pod *corev1.Pod) {
			if node := f.byName[pod.Spec.NodeName]; node != nil {
				node.HasPods = true
				f.stopping = f.stopping || node.Record.Leaving && rollout.PodStopping(pod, time.Now())
				node.Started = node.Started || component == controller && rollout.PodStarted(pod)
			}
		})
		if err != nil {
			return fmt.Errorf("listing %s pods: %w", component.Suffix, err)
		}
	}
	return nil
}

func (p *pass) observeSuccessors(ctx context.Context, f *fleet) error {
	all := &metav1.PartialObjectMetadataList{TypeMeta: nodeKind}
	err := paged.Each(ctx, p.children.Cluster.Live, all, &client.ListOptions{}, func(item *metav1.PartialObjectMetadata) {
		if node := f.byName[item.Name]; node != nil && node.Record.Leaving {
			node.HasSuccessor = nodes.HasSuccessor(p.Object, p.census.Others, item.Labels)
		}
	})
	if err != nil {
		return fmt.Errorf("listing nodes: %w", err)
	}
	return nil
}

func (p *pass) observeJobs(ctx context.Context, f *fleet) error {
	var jobs batchv1.JobList
	if err := p.children.Cluster.Live.List(ctx, &jobs, client.InNamespace(p.Object.Namespace), client.MatchingLabels(p.children.Labels())); err != nil {
		return fmt.Errorf("listing Jobs: %w", err)
	}
	for i := range jobs.Items {
		stored := &jobs.Items[i]
		work := nodes.Work{Node: stored.Annotations[specs.AnnotationNode], Task: nodes.Task(stored.Labels[workload.LabelComponent])}
		job := nodes.Job{Work: work, UID: string(stored.UID), State: jobState(stored)}
		if f.byName[work.Node] != nil {
			job.Outdated = !stored.DeletionTimestamp.IsZero() || f.build(work).Annotations[specs.AnnotationJobHash] != stored.Annotations[specs.AnnotationJobHash]
		}
		f.Jobs, f.stored[work] = append(f.Jobs, job), stored
	}
	return nil
}

func (f *fleet) build(work nodes.Work) *batchv1.Job {
	entry := f.byName[work.Node].Entry
	switch work.Task {
	case nodes.Apply:
		return f.builder.ApplyJob(entry)
	case nodes.Evacuate:
		return f.builder.EvacuateJob(entry, nodes.UnfitGateways(f.Nodes, work.Node))
	default:
		return f.builder.DeregisterJob(entry)
	}
}

func jobState(job *batchv1.Job) nodes.JobState {
	switch {
	case job.Status.Succeeded > 0:
		return nodes.Succeeded
	case rollout.JobFailure(job) != nil:
		return nodes.Failed
	default:
		return nodes.Running
	}
}
