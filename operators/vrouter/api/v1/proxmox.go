package v1

import (
	"cmp"
	"errors"
	"net/url"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// KindProxmoxCluster is the name of the kind.
const KindProxmoxCluster = "ProxmoxCluster"

// ConditionSynced is True while the last listing of a ProxmoxCluster's VMs succeeded.
const ConditionSynced = "Synced"

// Reasons of a ProxmoxCluster's Synced condition and events.
const (
	ReasonSyncSucceeded          = "SyncSucceeded"
	ReasonSyncFailed             = "SyncFailed"
	ReasonInvalidSpec            = "InvalidSpec"
	ReasonCredentialsUnavailable = "CredentialsUnavailable"
	ReasonUnauthorized           = "Unauthorized"
	ReasonEndpointChanged        = "EndpointChanged"
)

// The keys of the Secret that credentialsRef names.
const (
	KeyProxmoxTokenID     = "api-token-id"
	KeyProxmoxTokenSecret = "api-token-secret"
)

// ProxmoxCluster is the way to one Proxmox VE cluster, which the targets of its namespace share.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName={pxc,proxmoxcluster},categories=vrouter
// +kubebuilder:printcolumn:name="Endpoint",type=string,JSONPath=`.spec.endpoints[0]`
// +kubebuilder:printcolumn:name="Synced",type=string,JSONPath=`.status.conditions[?(@.type=="Synced")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Synced")].reason`
// +kubebuilder:printcolumn:name="VMs",type=integer,JSONPath=`.status.vms`
// +kubebuilder:printcolumn:name="LastSync",type=date,JSONPath=`.status.lastSyncTime`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Active",type=string,JSONPath=`.status.activeEndpoint`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Synced")].message`,priority=1
type ProxmoxCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec ProxmoxClusterSpec `json:"spec"`
	// +optional
	Status ProxmoxClusterStatus `json:"status,omitzero"`
}

// ProxmoxClusterSpec says where the Proxmox API is, and how to trust it and log in.
type ProxmoxClusterSpec struct {
	// Endpoints are URLs of the cluster's nodes, such as https://pve1.example.com:8006. They are tried in order.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=2048
	// +listType=atomic
	Endpoints []string `json:"endpoints"`

	// CredentialsRef names a Secret of this namespace with the keys api-token-id and api-token-secret. Whoever sets
	// it, or says where it is sent, needs the right to get it.
	CredentialsRef SecretReference `json:"credentialsRef"`

	// CASecretRef holds the PEM certificates to trust in place of the system's, such as the cluster's pve-root-ca.pem.
	// +optional
	CASecretRef *CASecretRef `json:"caSecretRef,omitempty"`

	// InsecureSkipTLSVerify accepts any certificate. It must not be set together with caSecretRef.
	// +kubebuilder:default=false
	// +optional
	InsecureSkipTLSVerify bool `json:"insecureSkipTLSVerify,omitempty"`

	// SyncInterval is how often the VMs are listed. It must be greater than zero, and less than 1s counts as 1s.
	// +kubebuilder:default="60s"
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) == duration(self)",message="must be a duration, such as 60s"
	// +optional
	SyncInterval *metav1.Duration `json:"syncInterval,omitempty"`

	// CheckGuestUptime looks into each guest for a reboot that did not restart the VM. With false, a router at rest
	// is left alone until Proxmox's uptime shows that its VM was started anew.
	// +kubebuilder:default=true
	// +optional
	CheckGuestUptime *bool `json:"checkGuestUptime,omitempty"`

	// MaxConcurrentRequests is how many calls to guests a manager has in flight at once. Listing the VMs comes on top.
	// +kubebuilder:default=64
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=256
	// +optional
	MaxConcurrentRequests int32 `json:"maxConcurrentRequests,omitempty"`
}

// SecretReference names a Secret in the same namespace.
type SecretReference struct {
	// Name is the name of the Secret.
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`
}

// CASecretRef names certificates in a Secret of the same namespace.
type CASecretRef struct {
	SecretReference `json:",inline"`

	// Key is the key in its data.
	// +kubebuilder:default=ca.crt
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[-._a-zA-Z0-9]+$`
	// +optional
	Key string `json:"key,omitempty"`
}

// KeyRef is the key that holds the certificates.
func (r *CASecretRef) KeyRef() SecretKeyRef { return SecretKeyRef{Name: r.Name, Key: r.Key} }

// ProxmoxClusterStatus is what the last sync found.
type ProxmoxClusterStatus struct {
	api.Status `json:",inline"`

	// LastSyncTime is when the VMs were last listed.
	// +optional
	LastSyncTime *metav1.Time `json:"lastSyncTime,omitempty"`

	// ActiveEndpoint is the endpoint that answered. It is absent while the sync fails.
	// +optional
	ActiveEndpoint string `json:"activeEndpoint,omitempty"`

	// VMs counts the QEMU VMs that the token may see. It is absent while the sync fails.
	// +optional
	VMs *int32 `json:"vms,omitempty"`
}

// CommonStatus implements api.Reconciled.
func (c *ProxmoxCluster) CommonStatus() *api.Status { return &c.Status.Status }

// Interval reports spec.syncInterval, or its default.
func (s *ProxmoxClusterSpec) Interval() time.Duration {
	if s.SyncInterval == nil {
		return time.Minute
	}
	return max(s.SyncInterval.Duration, time.Second)
}

// RequestLimit reports spec.maxConcurrentRequests, or its default.
func (s *ProxmoxClusterSpec) RequestLimit() int32 { return cmp.Or(s.MaxConcurrentRequests, 64) }

// ChecksGuests reports spec.checkGuestUptime, or its default.
func (s *ProxmoxClusterSpec) ChecksGuests() bool {
	return s.CheckGuestUptime == nil || *s.CheckGuestUptime
}

// Validate holds the rules that admission and the controllers share.
func (c *ProxmoxCluster) Validate() field.ErrorList {
	spec, path := &c.Spec, field.NewPath("spec")
	var errs field.ErrorList
	if len(spec.Endpoints) == 0 {
		errs = append(errs, field.Required(path.Child("endpoints"), "spec.endpoints must not be empty"))
	}
	for i, endpoint := range spec.Endpoints {
		if _, err := ProxmoxAPIURL(endpoint); err != nil {
			// The value may hold a password.
			errs = append(errs, field.Invalid(path.Child("endpoints").Index(i), field.OmitValueType{}, err.Error()))
		}
	}
	if spec.SyncInterval != nil && spec.SyncInterval.Duration <= 0 {
		errs = append(errs, field.Invalid(path.Child("syncInterval"), spec.SyncInterval.Duration.String(), "must be greater than zero"))
	}
	errs = append(errs, spec.CredentialsRef.validate(path.Child("credentialsRef", "name"))...)
	if spec.CASecretRef != nil {
		errs = append(errs, spec.CASecretRef.validate(path.Child("caSecretRef", "name"))...)
		if spec.InsecureSkipTLSVerify {
			errs = append(errs, field.Forbidden(path.Child("insecureSkipTLSVerify"), "must not be set together with spec.caSecretRef"))
		}
	}
	return errs
}

func (r SecretReference) validate(path *field.Path) field.ErrorList {
	if r.Name == "" {
		return field.ErrorList{field.Required(path, "must not be empty")}
	}
	return invalidName(path, r.Name, validation.IsDNS1123Subdomain)
}

// ProxmoxAPIURL is the root of the API behind an endpoint, which may end in a slash or in that root already.
func ProxmoxAPIURL(endpoint string) (string, error) {
	const root = "/api2/json"
	endpoint = strings.TrimSpace(endpoint)
	parsed, err := url.Parse(endpoint)
	switch {
	case endpoint == "":
		return "", errors.New("must not be empty")
	case err != nil, parsed.Scheme != "https" && parsed.Scheme != "http", parsed.Hostname() == "":
		return "", errors.New("must be a URL such as https://pve1.example.com:8006")
	case parsed.User != nil, strings.ContainsAny(endpoint, "?#"):
		return "", errors.New("must hold no user, password, query or fragment")
	}
	return strings.TrimSuffix(strings.TrimRight(parsed.String(), "/"), root) + root, nil
}

// ProxmoxClusterList is a list of ProxmoxCluster resources.
// +kubebuilder:object:root=true
type ProxmoxClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []ProxmoxCluster `json:"items"`
}
