package v1alpha1

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// MaxOVNChassisNameLength leaves room for the longest suffix of a child's name.
const MaxOVNChassisNameLength = 42

// DatapathType says where Open vSwitch forwards packets.
// +kubebuilder:validation:Enum=system;netdev
type DatapathType string

const (
	// DatapathSystem forwards in the openvswitch kernel module.
	DatapathSystem DatapathType = "system"
	// DatapathNetdev forwards in ovs-vswitchd, and loads no kernel module.
	DatapathNetdev DatapathType = "netdev"
)

// OVNChassis runs Open vSwitch and ovn-controller on one class of nodes, and joins them to an OVNCentral.
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=ovnchassis,categories=ovn
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=='Ready')].status`
// +kubebuilder:printcolumn:name="Desired",type=integer,JSONPath=`.status.desiredNumberScheduled`
// +kubebuilder:printcolumn:name="Ready pods",type=integer,JSONPath=`.status.numberReady`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Suspended",type=boolean,JSONPath=`.spec.suspend`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=='Ready')].message`,priority=1
type OVNChassis struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec OVNChassisSpec `json:"spec"`
	// +optional
	Status OVNChassisStatus `json:"status,omitzero"`
}

// OVNChassisList is a list of OVNChassis.
// +kubebuilder:object:root=true
type OVNChassisList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []OVNChassis `json:"items"`
}

// OVNChassisSpec is what every selected node gets.
// +kubebuilder:validation:XValidation:rule="has(self.targetClusterRef) == has(oldSelf.targetClusterRef)",message="targetClusterRef is immutable (adding or removing it after creation is not permitted)"
// +kubebuilder:validation:XValidation:rule="(has(self.ovs) && has(self.ovs.datapathType) && self.ovs.datapathType == 'netdev') == (has(oldSelf.ovs) && has(oldSelf.ovs.datapathType) && oldSelf.ovs.datapathType == 'netdev')",message="ovs.datapathType is immutable (move the nodes to another OVNChassis instead)"
type OVNChassisSpec struct {
	// Image holds Open vSwitch and ovn-controller. It defaults to the manager's --default-ovn-image.
	// +optional
	Image *api.Image `json:"image,omitempty"`

	// CentralRef names the control plane that the nodes register with.
	// +kubebuilder:validation:XValidation:rule="self.name == oldSelf.name",message="centralRef is immutable"
	CentralRef OVNCentralRef `json:"centralRef"`

	// NodeSelector picks the nodes. It needs a label, because an empty one would pick them all.
	// +kubebuilder:validation:MinProperties=1
	NodeSelector map[string]string `json:"nodeSelector"`

	// Tolerations let the pods run on tainted nodes.
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// Jobs sizes the maintenance Jobs, which also take the tolerations.
	// +optional
	Jobs OVNChassisJobsSpec `json:"jobs,omitzero"`

	// Gateway picks the selected nodes that offer to host routers' gateway ports. Without it none does.
	// +optional
	Gateway *OVNGatewaySpec `json:"gateway,omitempty"`

	// BridgeMappings tie physical networks to local bridges, which are created where they are missing.
	// +listType=map
	// +listMapKey=physicalNetwork
	// +optional
	BridgeMappings []OVNBridgeMapping `json:"bridgeMappings,omitempty"`

	// EncapType is the tunnel protocol between nodes.
	// +kubebuilder:default=geneve
	// +kubebuilder:validation:Enum=geneve;vxlan
	// +optional
	EncapType string `json:"encapType,omitempty"`

	// EncapNetwork is a CIDR. Each node's tunnels end on its address in that network rather than on the node IP.
	// +kubebuilder:validation:MaxLength=43
	// +kubebuilder:validation:XValidation:rule="isCIDR(self)",message="encapNetwork must be a CIDR such as 192.0.2.0/24"
	// +optional
	EncapNetwork string `json:"encapNetwork,omitempty"`

	// Uplinks attach node interfaces to bridges, which take over their addresses and routes.
	// +listType=map
	// +listMapKey=interface
	// +kubebuilder:validation:MaxItems=32
	// +optional
	Uplinks []OVNUplink `json:"uplinks,omitempty"`

	// UpdateStrategy paces the restarts that bring a changed spec to the nodes.
	// +kubebuilder:default={}
	// +optional
	UpdateStrategy OVNChassisUpdateStrategy `json:"updateStrategy,omitzero"`

	// RemoteProbeIntervalMs is how long the Southbound connection may be silent before ovn-controller probes it.
	// 0 turns the probe off.
	// +kubebuilder:default=60000
	// +kubebuilder:validation:Minimum=0
	// +optional
	RemoteProbeIntervalMs *int32 `json:"remoteProbeIntervalMs,omitempty"`

	// OVS tunes ovs-vswitchd.
	// +optional
	OVS OVNChassisOVSSpec `json:"ovs,omitzero"`

	// Controller tunes ovn-controller.
	// +optional
	Controller OVNChassisContainerSpec `json:"controller,omitzero"`

	// VerticalAutoscaling gives each of the two DaemonSets a VerticalPodAutoscaler of the same name.
	// +optional
	VerticalAutoscaling *api.VerticalAutoscaling `json:"verticalAutoscaling,omitempty"`

	// TargetClusterRef names the registered cluster whose nodes are selected. Without it, that is the management
	// cluster. If the OVNCentral runs elsewhere, both its databases must be externally reachable.
	// +kubebuilder:validation:XValidation:rule="self.name == oldSelf.name",message="targetClusterRef is immutable (the children already exist on the previously named cluster)"
	// +optional
	TargetClusterRef *api.TargetClusterRef `json:"targetClusterRef,omitempty"`

	// Suspend stops the operator from writing any child. What runs keeps running.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
}

// OVNCentralRef names an OVNCentral in the same namespace.
type OVNCentralRef struct {
	// Name is the OVNCentral's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`
}

// OVNChassisJobsSpec sizes the apply, evacuate and chassis-del Jobs. It has no placement: an apply Job is pinned to its node.
type OVNChassisJobsSpec struct {
	// Resources replaces the default request of 70m CPU, and 368Mi of memory as request and limit.
	// +optional
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`

	// PriorityClassName names a PriorityClass of the cluster that the pods run on.
	// +optional
	PriorityClassName string `json:"priorityClassName,omitempty"`
}

// OVNGatewaySpec picks the gateway nodes.
type OVNGatewaySpec struct {
	// NodeSelector narrows spec.nodeSelector. It needs a label, because an empty one would make every node a gateway.
	// +kubebuilder:validation:MinProperties=1
	NodeSelector map[string]string `json:"nodeSelector"`
}

// OVNBridgeMapping ties one physical network to one bridge.
type OVNBridgeMapping struct {
	// PhysicalNetwork is the name that localnet ports know the network by.
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	// +kubebuilder:validation:MaxLength=63
	PhysicalNetwork string `json:"physicalNetwork"`

	// Bridge is the Open vSwitch bridge that reaches it.
	// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9_.-]{1,15}$`
	Bridge string `json:"bridge"`
}

// OVNUplink attaches one node interface to one bridge.
type OVNUplink struct {
	// Interface must exist on every selected node, and must not hold the node IP.
	// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,14}$`
	Interface string `json:"interface"`

	// Bridge is created where it is missing.
	// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,14}$`
	Bridge string `json:"bridge"`
}

// OVNChassisUpdateStrategy paces the rollout of both DaemonSets. There is no surge: a node cannot run two of either pod.
type OVNChassisUpdateStrategy struct {
	// Type OnDelete leaves each pod as it is until somebody deletes it.
	// +kubebuilder:default=RollingUpdate
	// +kubebuilder:validation:Enum=RollingUpdate;OnDelete
	// +optional
	Type appsv1.DaemonSetUpdateStrategyType `json:"type,omitempty"`

	// MaxUnavailable is the number or percentage of nodes that a RollingUpdate takes at once, over both
	// DaemonSets. It defaults to 1.
	// +optional
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitempty"`
}

// OVNChassisContainerSpec tunes a container and the init container that prepares it.
type OVNChassisContainerSpec struct {
	// Resources has no default, since the need depends on the node's traffic.
	// +optional
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`
}

// OVNChassisOVSSpec tunes ovs-vswitchd.
type OVNChassisOVSSpec struct {
	OVNChassisContainerSpec `json:",inline"`

	// RevalidatorThreads is how many threads expire and revalidate datapath flows. It defaults to 2.
	// +kubebuilder:validation:Minimum=1
	// +optional
	RevalidatorThreads *int32 `json:"revalidatorThreads,omitempty"`

	// DatapathType defaults to system. With netdev, tunnels need encapNetwork and an uplink that holds that address.
	// It is immutable, since a node's bridges and its ovs-vswitchd must change together.
	// +optional
	DatapathType DatapathType `json:"datapathType,omitempty"`
}

// OVNChassisStatus is what the nodes run.
type OVNChassisStatus struct {
	api.Status `json:",inline"`

	// InstalledImage is the last image that both pods of every node have been ready on.
	// +optional
	InstalledImage string `json:"installedImage,omitempty"`

	// InstalledVersion is the OVN version of that image, once an ovn-controller has told it.
	// +optional
	InstalledVersion string `json:"installedVersion,omitempty"`

	// VersionPinned says that the nodes' values include ovn-match-northd-version, as an upgrade of the central asks.
	// A node has it unless it is configPending.
	// +optional
	VersionPinned bool `json:"versionPinned,omitempty"`

	// ClientSecretName names the Secret that the pods mount, on the cluster where they run.
	// +optional
	ClientSecretName string `json:"clientSecretName,omitempty"`

	// DesiredNumberScheduled counts the nodes that should run ovn-controller.
	// +optional
	DesiredNumberScheduled int32 `json:"desiredNumberScheduled"`

	// NumberReady counts the nodes that are connected to the Southbound database and registered in it.
	// +optional
	NumberReady int32 `json:"numberReady"`

	// Rollout is absent while every node runs the present spec.
	// +optional
	Rollout *OVNChassisRollout `json:"rollout,omitempty"`

	// Nodes records each node's registration.
	// +listType=map
	// +listMapKey=name
	// +optional
	Nodes []OVNChassisNodeStatus `json:"nodes,omitempty"`
}

// OVNChassisRollout is how far a changed spec has come.
type OVNChassisRollout struct {
	// OutdatedNodes counts the nodes that have a pod of an earlier spec.
	OutdatedNodes int32 `json:"outdatedNodes"`

	// SkippedNodes counts those of them that are left alone while they are down or tainted.
	// +optional
	SkippedNodes int32 `json:"skippedNodes,omitempty"`

	// Restarting lists a node from before its first pod is deleted until both its pods are new and ready.
	// +listType=map
	// +listMapKey=name
	// +optional
	Restarting []RestartingNode `json:"restarting,omitempty"`
}

// RestartingNode is a node that a rollout has taken.
type RestartingNode struct {
	// Name is the node's name.
	Name string `json:"name"`

	// Since is when the rollout began to wait for it. It is absent while the rollout waits for the central.
	// +optional
	Since *metav1.Time `json:"since,omitempty"`
}

// Reasons of the events of a rollout.
const (
	EventRolloutStarted  = "RolloutStarted"
	EventNodeRestarting  = "NodeRestarting"
	EventRolloutFinished = "RolloutFinished"
)

// Reasons of the events of nodes that come and go.
const (
	EventGatewayEvacuated            = "GatewayEvacuated"
	EventChassisDeleted              = "ChassisDeleted"
	EventChassisAdopted              = "ChassisAdopted"
	EventChassisMaintenanceJobFailed = "ChassisMaintenanceJobFailed"
)

// OVNChassisNodeStatus is one node's registration.
type OVNChassisNodeStatus struct {
	// Name is the node's name.
	Name string `json:"name"`

	// SystemID is the name of the node's Chassis row, a UUID.
	// +optional
	SystemID string `json:"systemID,omitempty"`

	// Gateway says that the node has been made a gateway, and has not been evacuated since.
	// +optional
	Gateway bool `json:"gateway,omitempty"`

	// ConfigHash is eight hex digits that stand for the values which the node last applied.
	// +optional
	ConfigHash string `json:"configHash,omitempty"`

	// ConfigPending says that the node's values have changed, and that no apply Job has confirmed them yet.
	// +optional
	ConfigPending bool `json:"configPending,omitempty"`

	// GatewayEvacuated says that the node's gateway ports have moved to other nodes. It is cleared when the node
	// becomes a gateway again.
	// +optional
	GatewayEvacuated bool `json:"gatewayEvacuated,omitempty"`

	// Leaving marks a node that is no longer selected, and whose Chassis row the operator has not deleted.
	// +optional
	Leaving bool `json:"leaving,omitempty"`

	// Released marks a leaving node whose pods are gone, and that another OVNChassis of the same central may take
	// over with its Chassis row.
	// +optional
	Released bool `json:"released,omitempty"`

	// FailedJobUID is the failed Job that an event has been sent for.
	// +optional
	FailedJobUID string `json:"failedJobUID,omitempty"`
}

// CommonStatus implements api.Reconciled.
func (c *OVNChassis) CommonStatus() *api.Status { return &c.Status.Status }

// Suspended implements api.Suspendable.
func (c *OVNChassis) Suspended() bool { return c.Spec.Suspend }

// TargetCluster implements api.Placed.
func (c *OVNChassis) TargetCluster() string { return c.Spec.TargetClusterRef.ClusterName() }
