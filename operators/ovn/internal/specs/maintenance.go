package specs

import (
	"encoding/json"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
)

// Annotations of a maintenance Job.
const (
	// AnnotationNode names the node, since the Job's name holds only a hash of that.
	AnnotationNode = "switchyard.io/node"
	// AnnotationJobHash stands for the Job's spec, which cannot be changed.
	AnnotationJobHash = "switchyard.io/job-hash"
)

const (
	maintenanceDeadlineSeconds = 300
	maintenanceLifetimeSeconds = 24 * 60 * 60
	// maxAvoided keeps a Job small when much of a fleet is down.
	maxAvoided = 200
)

// Maintenance builds the Jobs of one chassis. Each carries its values in its own spec, because the kubelet's copy of
// a ConfigMap can lag.
type Maintenance struct {
	Chassis *v1alpha1.OVNChassis
	Image   workload.Image
	// Northbound and Southbound are the databases' own addresses, never a relay's.
	Northbound, Southbound string
	// Down are nodes that cannot start a pod, in a stable order.
	Down []string
}

// MaintenanceJobName names a node's Job.
func MaintenanceJobName(chassis string, work nodes.Work) string {
	return chassisComponent(chassis, string(work.Task)).Name() + "-" + nodes.ShortHash(work.Node)
}

// ApplyJob writes an entry's values into its node's Open vSwitch database.
func (m Maintenance) ApplyJob(entry nodes.Entry) *batchv1.Job {
	apply := container(string(nodes.Apply), m.Image, "apply-node.sh", ovsRunMount)
	apply.Env = nodeEnv(&m.Chassis.Spec)
	for _, value := range entry.Values() {
		apply.Env = append(apply.Env, env(value.Key, value.Text))
	}
	template := m.pod(nodes.Apply, apply, hostVolume(ovsRunMount, corev1.HostPathDirectoryOrCreate))
	template.Spec.NodeName, template.Spec.HostNetwork = entry.Node, true
	return m.job(nodes.Work{Node: entry.Node, Task: nodes.Apply}, template)
}

// EvacuateJob takes a node off the routers' lists of gateways. unfit are system-ids that do not count as another one.
func (m Maintenance) EvacuateJob(entry nodes.Entry, unfit []string) *batchv1.Job {
	return m.databaseJob(nodes.Evacuate, "evacuate.sh", entry, env("OVN_NB_DB", m.Northbound), env("UNFIT_CHASSIS", strings.Join(unfit, " ")))
}

// DeregisterJob deletes a node's Chassis row.
func (m Maintenance) DeregisterJob(entry nodes.Entry) *batchv1.Job {
	return m.databaseJob(nodes.Deregister, "chassis-del.sh", entry)
}

// databaseJob runs on any node, since its own may be gone.
func (m Maintenance) databaseJob(task nodes.Task, script string, entry nodes.Entry, more ...corev1.EnvVar) *batchv1.Job {
	client := container(string(task), m.Image, script, tlsMount)
	client.Env = append([]corev1.EnvVar{env("NODE_NAME", entry.Node), env("SYSTEM_ID", entry.SystemID), env("OVN_SB_DB", m.Southbound)}, more...)
	template := m.pod(task, client, tlsVolume(m.Chassis.Status.ClientSecretName))
	template.Spec.Affinity = avoid(m.Down[:min(len(m.Down), maxAvoided)])
	return m.job(nodes.Work{Node: entry.Node, Task: task}, template)
}

// avoid keeps a pod off nodes. Their taints would not, since a chassis often tolerates every one.
func avoid(names []string) *corev1.Affinity {
	if len(names) == 0 {
		return nil
	}
	var term corev1.NodeSelectorTerm
	for _, name := range names {
		term.MatchFields = append(term.MatchFields, corev1.NodeSelectorRequirement{
			Key: "metadata.name", Operator: corev1.NodeSelectorOpNotIn, Values: []string{name},
		})
	}
	return &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{term}},
	}}
}

func (m Maintenance) pod(task nodes.Task, only corev1.Container, volume corev1.Volume) corev1.PodTemplateSpec {
	spec := &m.Chassis.Spec
	only.Resources = workload.ResourcesOr(spec.Jobs.Resources, daemonResources(1))
	template := pod(chassisComponent(m.Chassis.Name, string(task)), chassisScripts(m.Chassis.Name), volume)
	template.Spec.Containers = []corev1.Container{only}
	template.Spec.RestartPolicy = corev1.RestartPolicyNever
	// A Job is deleted when its work must no longer be done, and each write is one transaction.
	template.Spec.TerminationGracePeriodSeconds = new(int64(1))
	template.Spec.PriorityClassName = spec.Jobs.PriorityClassName
	template.Spec.Tolerations = spec.Tolerations
	return template
}

func (m Maintenance) job(work nodes.Work, template corev1.PodTemplateSpec) *batchv1.Job {
	job := &batchv1.Job{ObjectMeta: chassisComponent(m.Chassis.Name, string(work.Task)).Meta(), Spec: batchv1.JobSpec{
		Template:                template,
		BackoffLimit:            new(int32(0)),
		ActiveDeadlineSeconds:   new(int64(maintenanceDeadlineSeconds)),
		TTLSecondsAfterFinished: new(int32(maintenanceLifetimeSeconds)),
	}}
	// An API type always encodes.
	text, _ := json.Marshal(job.Spec)
	job.Name = MaintenanceJobName(m.Chassis.Name, work)
	job.Annotations = map[string]string{AnnotationNode: work.Node, AnnotationJobHash: nodes.ShortHash(string(text))}
	return job
}
