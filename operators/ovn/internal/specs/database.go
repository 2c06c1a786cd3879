package specs

import (
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// Where a database member's ovsdb-server is found.
const (
	DatabaseContainer = "ovsdb"
	DatabaseSocket    = ovnRunDir + "/ovsdb-server.ctl"
)

// Database is the Northbound or the Southbound database of one OVNCentral. Spec and Status point into it.
type Database struct {
	workload.Component
	// Schema is the database's name in the OVSDB protocol.
	Schema string
	// Condition is the type of the condition that reports on it.
	Condition            string
	ClientPort, RaftPort int32
	NodePortBase         int32
	// Size is the number of members that run. It exceeds the spec's replicas until those beyond have left the cluster.
	Size   int32
	Spec   *v1alpha1.DatabaseSpec
	Status *v1alpha1.DatabaseStatus
}

// Northbound describes a central's Northbound database.
func Northbound(central *v1alpha1.OVNCentral) Database {
	return Database{
		Component: centralComponent(central.Name, "nb"), Schema: "OVN_Northbound", Condition: v1alpha1.ConditionNorthboundReady,
		ClientPort: 6641, RaftPort: 6643, NodePortBase: central.Spec.NorthboundNodePortBase(),
		Spec: &central.Spec.Northbound, Status: &central.Status.Northbound,
		Size: size(&central.Spec.Northbound, &central.Status.Northbound),
	}
}

// Southbound describes a central's Southbound database.
func Southbound(central *v1alpha1.OVNCentral) Database {
	return Database{
		Component: centralComponent(central.Name, "sb"), Schema: "OVN_Southbound", Condition: v1alpha1.ConditionSouthboundReady,
		ClientPort: 6642, RaftPort: 6644, NodePortBase: central.Spec.SouthboundNodePortBase(),
		Spec: &central.Spec.Southbound, Status: &central.Status.Southbound,
		Size: size(&central.Spec.Southbound, &central.Status.Southbound),
	}
}

// Named describes the database that a restore names.
func Named(central *v1alpha1.OVNCentral, name v1alpha1.DatabaseName) Database {
	if name == v1alpha1.DatabaseSouthbound {
		return Southbound(central)
	}
	return Northbound(central)
}

func size(spec *v1alpha1.DatabaseSpec, status *v1alpha1.DatabaseStatus) int32 {
	return max(spec.Replicas, int32(len(status.Members)))
}

// Databases describes both databases, Northbound first.
func Databases(central *v1alpha1.OVNCentral) []Database {
	return []Database{Northbound(central), Southbound(central)}
}

// MemberName names a member's pod and Service.
func (d Database) MemberName(ordinal int32) string { return fmt.Sprintf("%s-%d", d.Name(), ordinal) }

// RaftAddressPrefix begins the address that database.sh gives a member. The rest holds the cluster's domain.
func (d Database) RaftAddressPrefix(namespace string, ordinal int32) string {
	return fmt.Sprintf("%s%s.%s.%s.", remoteScheme, d.MemberName(ordinal), d.Name(), namespace)
}

func (d Database) serverSecretName() string { return d.Name() + "-server" }

// HeadlessService gives the members the names that they know each other by.
func (d Database) HeadlessService() *corev1.Service {
	return &corev1.Service{ObjectMeta: d.Meta(), Spec: corev1.ServiceSpec{
		ClusterIP: corev1.ClusterIPNone,
		Selector:  d.Labels(),
		// Members must find each other to become ready.
		PublishNotReadyAddresses: true,
		Ports:                    []corev1.ServicePort{servicePort("client", d.ClientPort), servicePort("raft", d.RaftPort)},
	}}
}

// MemberService gives one member an address that outlives its pod.
func (d Database) MemberService(ordinal int32) *corev1.Service {
	service := &corev1.Service{ObjectMeta: d.Meta(), Spec: corev1.ServiceSpec{
		Type:     corev1.ServiceTypeClusterIP,
		Selector: d.Labels(),
		// Clients ask a member whether it has quorum, and learn it sooner than a probe does.
		PublishNotReadyAddresses: true,
		Ports:                    []corev1.ServicePort{servicePort("client", d.ClientPort)},
	}}
	service.Name = d.MemberName(ordinal)
	service.Spec.Selector[appsv1.StatefulSetPodNameLabel] = service.Name
	if d.Spec.ExternallyReachable {
		service.Spec.Type = corev1.ServiceTypeNodePort
		service.Spec.Ports[0].NodePort = d.NodePortBase + ordinal
	}
	return service
}

func servicePort(name string, port int32) corev1.ServicePort {
	return corev1.ServicePort{Name: name, Protocol: corev1.ProtocolTCP, Port: port, TargetPort: intstr.FromInt32(port)}
}

// StatefulSet runs the members of the cluster that has the given ID.
func (d Database) StatefulSet(image workload.Image, clusterID string) *appsv1.StatefulSet {
	member := d.container(DatabaseContainer, image, "run-member.sh", ovnRunMount, tlsMount)
	member.Env = append(member.Env,
		env(envClusterID, clusterID),
		envNumber("CLIENT_PORT", d.ClientPort),
		envNumber("INACTIVITY_PROBE_MS", ptr.Deref(d.Spec.InactivityProbeMs, 0)),
		envFromPod("POD_NAME", "metadata.name"),
		envFromPod("POD_IP", "status.podIP"),
		env("OVS_RUNDIR", ovnRunDir),
		env("OVN_RUNDIR", ovnRunDir),
	)
	if replaced := d.Status.ReplacedClusterIDs; len(replaced) > 0 {
		member.Env = append(member.Env, env("REPLACED_CLUSTER_IDS", strings.Join(replaced, " ")))
	}
	member.Ports = []corev1.ContainerPort{
		{Name: "client", Protocol: corev1.ProtocolTCP, ContainerPort: d.ClientPort},
		{Name: "raft", Protocol: corev1.ProtocolTCP, ContainerPort: d.RaftPort},
	}
	probeReadiness(&member, "probe-member.sh")

	template := pod(d.Component, centralScripts(d.Instance), emptyVolume(ovnRunMount), tlsVolume(d.serverSecretName()))
	template.Spec.Containers = []corev1.Container{member}
	workload.Place(&template.Spec, &d.Spec.Workload)
	d.Spread(&template.Spec)

	return &appsv1.StatefulSet{ObjectMeta: d.Meta(), Spec: appsv1.StatefulSetSpec{
		ServiceName: d.Name(),
		Replicas:    new(d.Size),
		// No member is ready until a majority runs.
		PodManagementPolicy: appsv1.ParallelPodManagement,
		// The operator restarts members, since a StatefulSet knows neither who leads nor who has caught up.
		UpdateStrategy:       appsv1.StatefulSetUpdateStrategy{Type: appsv1.OnDeleteStatefulSetStrategyType},
		Selector:             d.Selector(),
		Template:             template,
		VolumeClaimTemplates: []corev1.PersistentVolumeClaim{d.claim(databaseMount.Name)},
	}}
}

// container runs a script that handles a member's file.
func (d Database) container(name string, image workload.Image, script string, mounts ...corev1.VolumeMount) corev1.Container {
	c := container(name, image, script, append(mounts, databaseMount)...)
	c.Resources = workload.ResourcesOr(d.Spec.Resources, databaseResources())
	c.Env = []corev1.EnvVar{
		env("DB_NAME", d.Schema),
		env("DB_COMPONENT", d.Suffix),
		env("DB_SERVICE", d.Name()),
		envNumber("RAFT_PORT", d.RaftPort),
		envFromPod("POD_NAMESPACE", "metadata.namespace"),
	}
	return c
}
