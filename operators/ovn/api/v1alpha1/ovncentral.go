package v1alpha1

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

const (
	// MaxOVNCentralNameLength leaves room for the longest suffix of a child's name.
	MaxOVNCentralNameLength = 45

	// DefaultNorthboundNodePortBase is the first Northbound member's node port unless the spec names another.
	DefaultNorthboundNodePortBase = 30641
	// DefaultSouthboundNodePortBase is the first Southbound member's node port unless the spec names another.
	DefaultSouthboundNodePortBase = 30651
	// DefaultRelayNodePort is a published relay's node port unless the spec names another.
	DefaultRelayNodePort = 30661
)

// DeletionPolicy says what becomes of a deleted central's volumes.
// +kubebuilder:validation:Enum=Retain;Delete
type DeletionPolicy string

// The deletion policies.
const (
	DeletionPolicyRetain DeletionPolicy = "Retain"
	DeletionPolicyDelete DeletionPolicy = "Delete"
)

// OVNCentral is one OVN control plane: the Northbound and Southbound databases, northd, relays and backups.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=ovn
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=='Ready')].status`
// +kubebuilder:printcolumn:name="NB",type=integer,JSONPath=`.status.northbound.readyReplicas`
// +kubebuilder:printcolumn:name="SB",type=integer,JSONPath=`.status.southbound.readyReplicas`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Suspended",type=boolean,JSONPath=`.spec.suspend`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=='Ready')].message`,priority=1
type OVNCentral struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec OVNCentralSpec `json:"spec"`
	// +optional
	Status OVNCentralStatus `json:"status,omitzero"`
}

// OVNCentralList is a list of OVNCentral.
// +kubebuilder:object:root=true
type OVNCentralList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []OVNCentral `json:"items"`
}

// OVNCentralSpec is the control plane that is wanted.
// +kubebuilder:validation:XValidation:rule="has(self.targetClusterRef) == has(oldSelf.targetClusterRef)",message="targetClusterRef is immutable (adding or removing it after creation is not permitted)"
type OVNCentralSpec struct {
	// Image holds the OVN programs. It defaults to the manager's --default-ovn-image.
	// +optional
	Image *api.Image `json:"image,omitempty"`

	// Upgrade says how a changed image is rolled out.
	// +kubebuilder:default={}
	// +optional
	Upgrade UpgradeSpec `json:"upgrade,omitzero"`

	// Northbound is the database of the logical network, which clients write.
	// +kubebuilder:default={}
	// +optional
	Northbound DatabaseSpec `json:"northbound,omitzero"`

	// Southbound is the database of logical flows and bindings, which every chassis reads.
	// +kubebuilder:default={}
	// +optional
	Southbound DatabaseSpec `json:"southbound,omitzero"`

	// Northd compiles the Northbound database into the Southbound one.
	// +kubebuilder:default={}
	// +optional
	Northd NorthdSpec `json:"northd,omitzero"`

	// Relay puts read-through caches between the chassis and the Southbound database. Without it there are none.
	// +optional
	Relay *RelaySpec `json:"relay,omitempty"`

	// Backup schedules snapshots of both databases. Every central is backed up.
	// +kubebuilder:default={}
	// +optional
	Backup BackupSpec `json:"backup,omitzero"`

	// Jobs shapes the pods of the backup Jobs.
	// +optional
	Jobs *CentralJobsSpec `json:"jobs,omitempty"`

	// DeletionPolicy says whether the database and backup volumes outlive the OVNCentral. A new one of the same name
	// resumes from those that do.
	// +kubebuilder:default=Retain
	// +optional
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`

	// TLS says who signs the certificates that every connection is authenticated with.
	TLS TLSSpec `json:"tls"`

	// TargetClusterRef names the registered cluster that the control plane runs on. Without it, that is the
	// management cluster.
	// +kubebuilder:validation:XValidation:rule="self.name == oldSelf.name",message="targetClusterRef is immutable (the children already exist on the previously named cluster)"
	// +optional
	TargetClusterRef *api.TargetClusterRef `json:"targetClusterRef,omitempty"`

	// Suspend stops the operator from writing any child. What runs keeps running.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
}

// MaxReplicas is the most members that a database can have.
const MaxReplicas = 5

// DatabaseSpec is one Raft cluster. Its container defaults to requests of 70m CPU and 256Mi, and no limit.
type DatabaseSpec struct {
	// Replicas is the number of Raft members. Lowering it deletes the claims of the members that leave.
	// +kubebuilder:default=3
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=5
	// +kubebuilder:validation:XValidation:rule="self % 2 == 1",message="replicas must be odd"
	// +optional
	Replicas int32 `json:"replicas,omitempty"`

	// Storage is each member's volume. A larger size expands the claims, if their class allows it.
	// +kubebuilder:default={}
	// +optional
	Storage StorageSpec `json:"storage,omitzero"`

	// ExternallyReachable publishes each member on a node port.
	// +optional
	ExternallyReachable bool `json:"externallyReachable,omitempty"`

	// NodePortBase is member 0's node port; member i gets this plus i. It defaults to 30641 for the Northbound
	// database and 30651 for the Southbound one.
	// +kubebuilder:validation:Minimum=30000
	// +kubebuilder:validation:Maximum=32767
	// +optional
	NodePortBase int32 `json:"nodePortBase,omitempty"`

	// ElectionTimerMs is how long members go without a leader before they elect another.
	// +kubebuilder:default=1000
	// +kubebuilder:validation:Minimum=1000
	// +kubebuilder:validation:Maximum=180000
	// +optional
	ElectionTimerMs int32 `json:"electionTimerMs,omitempty"`

	// InactivityProbeMs is how long a client may be silent before a member probes it. 0 turns the probe off.
	// +kubebuilder:default=60000
	// +kubebuilder:validation:Minimum=0
	// +optional
	InactivityProbeMs *int32 `json:"inactivityProbeMs,omitempty"`

	api.Workload `json:",inline"`
}

// StorageSpec is a persistent volume.
// +kubebuilder:validation:XValidation:rule="has(self.storageClassName) == has(oldSelf.storageClassName) && (!has(self.storageClassName) || self.storageClassName == oldSelf.storageClassName)",message="storageClassName is immutable"
type StorageSpec struct {
	// Size is the capacity to claim.
	// +kubebuilder:default="1Gi"
	// +kubebuilder:validation:Pattern=`^[0-9]+(Mi|Gi|Ti)$`
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:validation:XValidation:rule="!self.matches('^0+[MGT]i$')",message="size must be greater than zero"
	// +optional
	Size string `json:"size,omitempty"`

	// StorageClassName defaults to the cluster's default class.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	StorageClassName *string `json:"storageClassName,omitempty"`
}

// NorthdSpec is ovn-northd. One replica is active at a time, so more of them give failover and no throughput.
type NorthdSpec struct {
	// Deployment shapes the pods.
	// +kubebuilder:default={}
	// +optional
	Deployment DeploymentSpec `json:"deployment,omitzero"`

	// Threads is how many threads build logical flows.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=16
	// +optional
	Threads int32 `json:"threads,omitempty"`
}

// RelaySpec is the Southbound relays. Their container defaults to a request of 70m CPU, and to 368Mi of memory as
// request and limit.
// +kubebuilder:validation:XValidation:rule="!has(self.nodePort) || (has(self.externallyReachable) && self.externallyReachable)",message="relay.nodePort requires relay.externallyReachable"
type RelaySpec struct {
	// Replicas is the number of relays.
	// +kubebuilder:validation:Minimum=1
	Replicas int32 `json:"replicas"`

	// ExternallyReachable publishes the relays on a node port.
	// +optional
	ExternallyReachable bool `json:"externallyReachable,omitempty"`

	// NodePort is that port. It defaults to 30661.
	// +kubebuilder:validation:Minimum=30000
	// +kubebuilder:validation:Maximum=32767
	// +optional
	NodePort int32 `json:"nodePort,omitempty"`

	api.Workload `json:",inline"`
}

// EffectiveNodePort resolves the late default of nodePort.
func (r *RelaySpec) EffectiveNodePort() int32 { return cmp.Or(r.NodePort, DefaultRelayNodePort) }

// TLSSpec says where certificates come from.
type TLSSpec struct {
	// IssuerRef names a cert-manager CA issuer on the cluster that the control plane runs on. OVN admits every
	// certificate that this CA signs, so it should sign nothing else.
	IssuerRef api.IssuerRef `json:"issuerRef"`
}

// OVNCentralStatus is the control plane that runs.
type OVNCentralStatus struct {
	api.Status `json:",inline"`

	// Northbound is the state of the Northbound database.
	// +optional
	Northbound DatabaseStatus `json:"northbound,omitzero"`

	// Southbound is the state of the Southbound database.
	// +optional
	Southbound DatabaseStatus `json:"southbound,omitzero"`

	// RelayAddress is ssl:<clusterIP>:6642 of the relays.
	// +optional
	RelayAddress string `json:"relayAddress,omitempty"`

	// RelayDBAddress lists ssl:<hostIP>:<nodePort> for each node that runs a published relay, sorted.
	// +optional
	RelayDBAddress string `json:"relayDbAddress,omitempty"`

	// Backup is what the backup Jobs have come to.
	// +optional
	Backup BackupStatus `json:"backup,omitzero"`

	// ClientSecretName names the Secret with the keypair and CA that clients connect with.
	// +optional
	ClientSecretName string `json:"clientSecretName,omitempty"`

	// AcceptedImage is the image that members get. It follows the spec when an upgrade reaches RollingMembers.
	// +optional
	AcceptedImage AcceptedImage `json:"acceptedImage,omitzero"`

	// InstalledImage is the image that the control plane has finished rolling out.
	// +optional
	InstalledImage string `json:"installedImage,omitempty"`

	// InstalledVersion is the OVN version of that image.
	// +optional
	InstalledVersion string `json:"installedVersion,omitempty"`

	// Upgrade is absent while none is under way.
	// +optional
	Upgrade *UpgradeStatus `json:"upgrade,omitempty"`
}

// AcceptedImage is an image with its defaults resolved.
type AcceptedImage struct {
	// Reference has the repository, and the tag or digest.
	Reference string `json:"reference"`

	// PullPolicy is that of the containers.
	PullPolicy corev1.PullPolicy `json:"pullPolicy"`
}

// DatabaseStatus is the state of one Raft cluster.
type DatabaseStatus struct {
	// ClusterID is the Raft cluster's identity. Only a restore changes it.
	// +optional
	ClusterID string `json:"clusterID,omitempty"`

	// ReplacedClusterIDs are the last ten that restores have replaced. A member puts a file of these aside.
	// +listType=atomic
	// +optional
	ReplacedClusterIDs []string `json:"replacedClusterIDs,omitempty"`

	// SchemaVersion is that of the stored database, as its leader last gave it.
	// +optional
	SchemaVersion string `json:"schemaVersion,omitempty"`

	// InternalDBAddress lists ssl:<clusterIP>:<port> for each member, in ordinal order, joined by commas.
	// +optional
	InternalDBAddress string `json:"internalDbAddress,omitempty"`

	// DBAddress lists ssl:<hostIP>:<nodePort> for each member of a database that is externally reachable.
	// +optional
	DBAddress string `json:"dbAddress,omitempty"`

	// ReadyReplicas counts the members that belong to this cluster and know its leader.
	// +optional
	ReadyReplicas int32 `json:"readyReplicas"`

	// Leader names the member that led when the operator last asked, which it does at least once a minute.
	// +optional
	Leader string `json:"leader,omitempty"`

	// Members are in ordinal order.
	// +listType=atomic
	// +optional
	Members []MemberStatus `json:"members,omitempty"`

	// Operation is absent while no member is being changed.
	// +optional
	Operation *Operation `json:"operation,omitempty"`
}

// NorthboundNodePortBase resolves the late default of spec.northbound.nodePortBase.
func (s *OVNCentralSpec) NorthboundNodePortBase() int32 {
	return cmp.Or(s.Northbound.NodePortBase, DefaultNorthboundNodePortBase)
}

// SouthboundNodePortBase resolves the late default of spec.southbound.nodePortBase.
func (s *OVNCentralSpec) SouthboundNodePortBase() int32 {
	return cmp.Or(s.Southbound.NodePortBase, DefaultSouthboundNodePortBase)
}

// CommonStatus implements api.Reconciled.
func (c *OVNCentral) CommonStatus() *api.Status { return &c.Status.Status }

// Suspended implements api.Suspendable.
func (c *OVNCentral) Suspended() bool { return c.Spec.Suspend }

// TargetCluster implements api.Placed.
func (c *OVNCentral) TargetCluster() string { return c.Spec.TargetClusterRef.ClusterName() }
