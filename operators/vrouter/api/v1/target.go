package v1

import (
	"cmp"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// VRouterTarget is one router: how to reach it, and the params that are its own.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName={vrt,vroutertarget},categories=vrouter
// +kubebuilder:printcolumn:name="Provider",type=string,JSONPath=`.spec.provider.type`
// +kubebuilder:printcolumn:name="Cluster",type=string,JSONPath=`.spec.targetClusterRef.name`
// +kubebuilder:printcolumn:name="Running",type=boolean,JSONPath=`.status.vmRunning`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Kubeconfig",type=string,JSONPath=`.spec.provider.kubevirt.kubeconfig.secretRef.name`,priority=1
// +kubebuilder:printcolumn:name="VMID",type=integer,JSONPath=`.spec.provider.proxmox.vmid`,priority=1
// +kubebuilder:printcolumn:name="Node",type=string,JSONPath=`.status.proxmoxNode`,priority=1
// +kubebuilder:printcolumn:name="Agent",type=string,JSONPath=`.spec.provider.daemon.agentID`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type VRouterTarget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec VRouterTargetSpec `json:"spec"`
	// +optional
	Status VRouterTargetStatus `json:"status,omitzero"`
}

// VRouterTargetSpec identifies a router.
type VRouterTargetSpec struct {
	// Provider says what runs the router.
	Provider ProviderConfig `json:"provider"`

	// TargetClusterRef names the registered cluster that runs the VM. Without it or a kubeconfig, the VM is on the
	// management cluster.
	// +optional
	TargetClusterRef *api.TargetClusterRef `json:"targetClusterRef,omitempty"`

	// Params is a map of any shape. It overrides the params of every binding.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Params apiextensionsv1.JSON `json:"params,omitzero"`
}

// ProviderType names a way to reach routers.
// +kubebuilder:validation:Enum=kubevirt;proxmox;vrouter-daemon
type ProviderType string

const (
	// ProviderKubeVirt reaches a KubeVirt VM through its QEMU guest agent.
	ProviderKubeVirt ProviderType = "kubevirt"
	// ProviderProxmox reaches a Proxmox VE VM through its QEMU guest agent.
	ProviderProxmox ProviderType = "proxmox"
	// ProviderVRouterDaemon reaches any router through an agent that has dialled a daemon.
	ProviderVRouterDaemon ProviderType = "vrouter-daemon"
)

// ProviderConfig selects a provider and holds its settings.
type ProviderConfig struct {
	// Type selects the provider.
	// +kubebuilder:default=kubevirt
	// +optional
	Type ProviderType `json:"type,omitempty"`

	// KubeVirt must be set when type is kubevirt.
	// +optional
	KubeVirt *KubeVirtConfig `json:"kubevirt,omitempty"`

	// Proxmox must be set when type is proxmox.
	// +optional
	Proxmox *ProxmoxConfig `json:"proxmox,omitempty"`

	// Daemon must be set when type is vrouter-daemon.
	// +optional
	Daemon *DaemonConfig `json:"daemon,omitempty"`
}

// ProxmoxConfig identifies a Proxmox VE VM.
type ProxmoxConfig struct {
	// VMID is the number of the VM in its cluster.
	VMID int32 `json:"vmid"`

	// ClusterRef names the ProxmoxCluster that runs the VM.
	ClusterRef NameRef `json:"clusterRef"`
}

// KubeVirtConfig identifies a KubeVirt VM.
type KubeVirtConfig struct {
	// Name is the name of the VirtualMachineInstance.
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// Namespace defaults to the target's own. Whoever names another must be allowed to exec into pods there.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Kubeconfig reaches the cluster that runs the VM, in place of targetClusterRef. Whoever sets it needs the right
	// to get its Secret, and not that to exec.
	// +optional
	Kubeconfig *KubeconfigRef `json:"kubeconfig,omitempty"`
}

// OneWayToCluster is the complaint about a target that names its cluster twice.
const OneWayToCluster = "spec.provider.kubevirt.kubeconfig and spec.targetClusterRef must not both be set"

// KubeconfigRef says where a kubeconfig is kept. Its credentials must be in it: no file or program may be named.
type KubeconfigRef struct {
	// SecretRef names a Secret in the target's own namespace.
	SecretRef SecretKeyRef `json:"secretRef"`
}

// SecretKeyRef refers to one key of a Secret.
type SecretKeyRef struct {
	// Name is the name of the Secret.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Key is the key in its data.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[-._a-zA-Z0-9]+$`
	Key string `json:"key"`
}

// VRouterTargetStatus is what the last probe found.
type VRouterTargetStatus struct {
	api.Status `json:",inline"`

	// RouterID names the router that the other fields describe. They start afresh when the spec names another.
	// +optional
	RouterID string `json:"routerID,omitempty"`

	// VMRunning tells whether the VM runs, or the agent is connected. It is absent while the provider cannot be asked.
	// +optional
	VMRunning *bool `json:"vmRunning,omitempty"`

	// ProxmoxNode is the node that last held the VM. It is absent if the cluster has no such VM.
	// +optional
	ProxmoxNode string `json:"proxmoxNode,omitempty"`

	// BootID is the router's kernel boot ID, as last read. A live migration keeps it and a reboot changes it.
	// +optional
	BootID string `json:"bootID,omitempty"`

	// LastRebootTime is when the operator last saw the boot ID change.
	// +optional
	LastRebootTime *metav1.Time `json:"lastRebootTime,omitempty"`
}

// CommonStatus implements api.Reconciled.
func (t *VRouterTarget) CommonStatus() *api.Status { return &t.Status.Status }

// TargetCluster implements api.Placed.
func (t *VRouterTarget) TargetCluster() string { return t.Spec.TargetClusterRef.ClusterName() }

// VM is the VirtualMachineInstance that the target names. Its name is empty if the target names none.
func (t *VRouterTarget) VM() types.NamespacedName {
	vm := t.Spec.Provider.KubeVirt
	if vm == nil || t.ProviderType() != ProviderKubeVirt {
		return types.NamespacedName{Namespace: t.Namespace}
	}
	return types.NamespacedName{Namespace: cmp.Or(vm.Namespace, t.Namespace), Name: vm.Name}
}

// Kubeconfig is the Secret that reaches the VM's cluster, or nil.
func (t *VRouterTarget) Kubeconfig() *SecretKeyRef {
	if vm := t.Spec.Provider.KubeVirt; vm != nil && t.ProviderType() == ProviderKubeVirt && vm.Kubeconfig != nil {
		return &vm.Kubeconfig.SecretRef
	}
	return nil
}

// VRouterTargetList is a list of VRouterTarget resources.
// +kubebuilder:object:root=true
type VRouterTargetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []VRouterTarget `json:"items"`
}
