package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// KindDaemon is the name of the kind.
const KindDaemon = "VRouterDaemon"

// MaxDaemonNameLength leaves the names of a VRouterDaemon's children room for their suffixes.
const MaxDaemonNameLength = 48

// The conditions of a VRouterDaemon, beside Ready and VPAReady.
const (
	ConditionTLSReady     = "TLSReady"
	ConditionServerReady  = "ServerReady"
	ConditionAddressReady = "AddressReady"
)

// Reasons of a VRouterDaemon's ServerReady and AddressReady conditions.
const (
	ReasonDeploymentReady       = "DeploymentReady"
	ReasonDeploymentProgressing = "DeploymentProgressing"
	ReasonDeploymentError       = "DeploymentError"
	ReasonImageRequired         = "ImageRequired"
	ReasonRedisSecretMissing    = "RedisSecretMissing"
	ReasonAddressPublished      = "AddressPublished"
	ReasonAddressPending        = "AddressPending"
	ReasonAddressChanged        = "AddressChanged"
	ReasonServiceError          = "ServiceError"
)

// VRouterDaemon runs the server that routers' agents dial. It serves the targets of its own namespace.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName={vrd,vrouterdaemon},categories=vrouter
// +kubebuilder:printcolumn:name="Cluster",type=string,JSONPath=`.spec.targetClusterRef.name`
// +kubebuilder:printcolumn:name="Address",type=string,JSONPath=`.status.agentAddress`
// +kubebuilder:printcolumn:name="Ready pods",type=integer,JSONPath=`.status.readyReplicas`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Suspended",type=boolean,JSONPath=`.spec.suspend`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type VRouterDaemon struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +kubebuilder:default={}
	// +optional
	Spec VRouterDaemonSpec `json:"spec"`
	// +optional
	Status VRouterDaemonStatus `json:"status,omitzero"`
}

// VRouterDaemonSpec shapes the server. Its container defaults to requests of 20m CPU and 64Mi of memory.
// +kubebuilder:validation:XValidation:rule="has(self.targetClusterRef) == has(oldSelf.targetClusterRef)",message="targetClusterRef is immutable (adding or removing it after creation is not permitted)"
// +kubebuilder:validation:XValidation:rule="has(self.redis) || !has(self.replicas) || self.replicas == 1",message="more than one replica needs redis",fieldPath=".redis",reason=FieldValueRequired
type VRouterDaemonSpec struct {
	// TargetClusterRef names the registered cluster that runs the server. Without it, the management cluster does.
	// +kubebuilder:validation:XValidation:rule="self.name == oldSelf.name",message="targetClusterRef is immutable (the children already exist on the previously named cluster)"
	// +optional
	TargetClusterRef *api.TargetClusterRef `json:"targetClusterRef,omitempty"`

	// Image is an image of vrouter-operator, which holds the server. It defaults to the manager's --default-daemon-image.
	// +optional
	Image *api.Image `json:"image,omitempty"`

	// Replicas is the number of pods.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +optional
	Replicas int32 `json:"replicas,omitempty"`

	// Agents says how routers reach the server.
	// +kubebuilder:default={}
	// +optional
	Agents AgentEndpoint `json:"agents,omitzero"`

	// TLS says who issues the certificates.
	// +optional
	TLS DaemonIssuer `json:"tls,omitzero"`

	// Redis is the Redis or Valkey through which replicas share their agents. More than one replica needs it.
	// +optional
	Redis *Redis `json:"redis,omitempty"`

	api.Workload `json:",inline"`

	// Suspend stops the operator from changing the server's objects. Targets go on using it.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
}

// AgentEndpoint shapes the Service that agents dial.
// +kubebuilder:validation:XValidation:rule="!has(self.loadBalancerSourceRanges) || self.serviceType == 'LoadBalancer'",message="loadBalancerSourceRanges needs serviceType LoadBalancer"
type AgentEndpoint struct {
	// ServiceType is the type of the Service.
	// +kubebuilder:default=NodePort
	// +kubebuilder:validation:Enum=NodePort;LoadBalancer
	// +optional
	ServiceType corev1.ServiceType `json:"serviceType,omitempty"`

	// NodePort fixes the node port. Without it the cluster picks one, and another if the Service is made anew.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	NodePort int32 `json:"nodePort,omitempty"`

	// Host is the DNS name or IP address that agents dial. It defaults to the load balancer's, or to that of a node.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Host string `json:"host,omitempty"`

	// Annotations go on the Service, as load balancers want them.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`

	// LoadBalancerSourceRanges are the CIDRs that a load balancer lets in.
	// +listType=atomic
	// +optional
	LoadBalancerSourceRanges []string `json:"loadBalancerSourceRanges,omitempty"`
}

// DaemonIssuer says who issues the certificates of a server, of the operator as its client, and of its agents.
type DaemonIssuer struct {
	// IssuerRef names a cert-manager CA issuer on the cluster that runs the server. Without it, the daemon gets a CA
	// of its own. After a change, every agent must be enrolled again.
	// +optional
	IssuerRef *api.IssuerRef `json:"issuerRef,omitempty"`
}

// Redis says how to reach a Redis or Valkey server. Its Secrets are on the cluster that runs the daemon.
type Redis struct {
	// Address is a host and a port.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=260
	Address string `json:"address"`

	// Username is an ACL user.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[-._@a-zA-Z0-9]+$`
	// +optional
	Username string `json:"username,omitempty"`

	// PasswordSecretRef holds the password.
	// +optional
	PasswordSecretRef *SecretKeyRef `json:"passwordSecretRef,omitempty"`

	// TLS, even if empty, turns TLS on.
	// +optional
	TLS *RedisTLS `json:"tls,omitempty"`
}

// RedisTLS says whom to trust as Redis.
type RedisTLS struct {
	// CASecretRef holds the CAs, in PEM. Without it, the public ones are trusted.
	// +kubebuilder:validation:XValidation:rule="self.name.matches('^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$')",message="must be the name of a Secret",fieldPath=".name"
	// +optional
	CASecretRef *CASecretRef `json:"caSecretRef,omitempty"`
}

// VRouterDaemonStatus is the server that runs.
type VRouterDaemonStatus struct {
	api.Status `json:",inline"`

	// AgentAddress is the host and port that agents dial.
	// +optional
	AgentAddress string `json:"agentAddress,omitempty"`

	// ReadyReplicas counts the pods that serve.
	// +optional
	ReadyReplicas int32 `json:"readyReplicas,omitempty"`
}

// CommonStatus implements api.Reconciled.
func (d *VRouterDaemon) CommonStatus() *api.Status { return &d.Status.Status }

// Suspended implements api.Suspendable.
func (d *VRouterDaemon) Suspended() bool { return d.Spec.Suspend }

// TargetCluster implements api.Placed.
func (d *VRouterDaemon) TargetCluster() string { return d.Spec.TargetClusterRef.ClusterName() }

// Realm is in the name of each of the daemon's certificates, so that daemons can share a CA but no client.
func (d *VRouterDaemon) Realm() string { return d.Name + "." + d.Namespace }

// RedisSecrets are the Secrets that spec.redis names.
func (d *VRouterDaemon) RedisSecrets() []SecretKeyRef {
	var secrets []SecretKeyRef
	if redis := d.Spec.Redis; redis != nil && redis.PasswordSecretRef != nil {
		secrets = append(secrets, *redis.PasswordSecretRef)
	}
	if redis := d.Spec.Redis; redis != nil && redis.TLS != nil && redis.TLS.CASecretRef != nil {
		secrets = append(secrets, redis.TLS.CASecretRef.KeyRef())
	}
	return secrets
}

// VRouterDaemonList is a list of VRouterDaemon resources.
// +kubebuilder:object:root=true
type VRouterDaemonList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []VRouterDaemon `json:"items"`
}
