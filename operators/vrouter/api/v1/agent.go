package v1

import (
	"net"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
)

// Reasons of a VRouterConfig whose router is reached through the original daemon or agent.
const (
	// ReasonUnsupported marks a config that they cannot apply as it asks.
	ReasonUnsupported = "Unsupported"
	// ReasonOriginalAgent marks the warning that an apply has their guarantees only.
	ReasonOriginalAgent = "OriginalAgent"
)

// DaemonConfig identifies a router by its agent. Exactly one of address and daemonRef must be set.
type DaemonConfig struct {
	// Address is the host and port of a daemon's ControlService. Without tls, it is reached in plaintext.
	// +optional
	Address string `json:"address,omitempty"`

	// TLS secures the connection to address.
	// +optional
	TLS *DaemonTLS `json:"tls,omitempty"`

	// DaemonRef names a VRouterDaemon, which is reached by mutual TLS through the API server of its cluster.
	// +optional
	DaemonRef *NameRef `json:"daemonRef,omitempty"`

	// AgentID is the ID of the router's agent.
	AgentID string `json:"agentID"`

	// TimeoutSeconds is the applyTimeout of configs that set none.
	// +kubebuilder:default=60
	// +optional
	TimeoutSeconds int32 `json:"timeoutSeconds,omitempty"`

	// DisconnectPolicy says what becomes of a change after which the agent cannot reach the daemon. Without it, the
	// agent's own configuration decides.
	// +kubebuilder:validation:Enum=Rollback;Keep
	// +optional
	DisconnectPolicy string `json:"disconnectPolicy,omitempty"`
}

// DaemonTLS holds the operator's credentials for a daemon that it does not run.
type DaemonTLS struct {
	// SecretRef names a Secret with ca.crt, and a control client's tls.crt and tls.key. Whoever sets it needs the
	// right to get it.
	SecretRef NameRef `json:"secretRef"`
}

// HostPort is the address without gRPC's default scheme, which the original operator accepted too.
func (c *DaemonConfig) HostPort() string { return strings.TrimPrefix(c.Address, "dns:///") }

// Agent is the target's daemon settings, or nil if it has another provider or none.
func (t *VRouterTarget) Agent() *DaemonConfig {
	if t.ProviderType() != ProviderVRouterDaemon {
		return nil
	}
	return t.Spec.Provider.Daemon
}

// DaemonName is the VRouterDaemon of its own namespace that the target names, or "".
func (t *VRouterTarget) DaemonName() string {
	if agent := t.Agent(); agent != nil && agent.DaemonRef != nil && agent.DaemonRef.Within(t.Namespace) {
		return agent.DaemonRef.Name
	}
	return ""
}

// ApplyTimeout is how long an apply with these options may run on the target's router.
func (t *VRouterTarget) ApplyTimeout(options ApplyOptions) time.Duration {
	if agent := t.Agent(); agent != nil && agent.TimeoutSeconds > 0 && options.ApplyTimeout == nil {
		return time.Duration(agent.TimeoutSeconds) * time.Second
	}
	return options.Timeout()
}

func (t *VRouterTarget) daemonRouterID() string {
	agent, prefix := t.Agent(), string(ProviderVRouterDaemon)
	switch {
	case len(t.Validate()) > 0:
		// It reaches no router, so it must not claim another target's.
		return prefix + "/invalid/" + t.Namespace + "/" + t.Name
	case agent.DaemonRef != nil:
		return prefix + "/daemon/" + t.Namespace + "/" + agent.DaemonRef.Name + "/" + agent.AgentID
	case agent.TLS != nil:
		// A namespace that lacks the certificate must not be able to claim the router.
		return prefix + "/tls/" + t.Namespace + "/" + strings.ToLower(agent.HostPort()) + "/" + agent.AgentID
	default:
		return prefix + "/address/" + strings.ToLower(agent.HostPort()) + "/" + agent.AgentID
	}
}

func (t *VRouterTarget) validateDaemon(path *field.Path) field.ErrorList {
	agent := t.Agent()
	if agent == nil {
		return field.ErrorList{field.Required(path, "provider.daemon must be set when type is vrouter-daemon")}
	}
	errs := append(t.forbidTargetCluster(), agent.validateRoute(path, t.Namespace)...)
	if agent.AgentID == "" {
		errs = append(errs, field.Required(path.Child("agentID"), "provider.daemon.agentID must be set when type is vrouter-daemon"))
	} else if err := identity.CheckAgentID(agent.AgentID); err != nil && (agent.DaemonRef != nil || agent.TLS != nil) {
		// The original agent takes any ID, and has no certificate.
		errs = append(errs, field.Invalid(path.Child("agentID"), field.OmitValueType{}, err.Error()))
	}
	if agent.TimeoutSeconds < 0 {
		errs = append(errs, field.Invalid(path.Child("timeoutSeconds"), agent.TimeoutSeconds, "must not be negative"))
	}
	return errs
}

func (c *DaemonConfig) validateRoute(path *field.Path, namespace string) field.ErrorList {
	switch {
	case c.DaemonRef != nil && (c.Address != "" || c.TLS != nil):
		return field.ErrorList{field.Forbidden(path.Child("daemonRef"), "must not be set together with address or tls")}
	case c.DaemonRef != nil:
		return Reference{NameRef: *c.DaemonRef, Kind: KindDaemon, Field: path.Child("daemonRef")}.validate(namespace)
	case c.Address == "":
		return field.ErrorList{field.Required(path.Child("address"), "provider.daemon.address must be set when type is vrouter-daemon, unless daemonRef is")}
	}
	errs := CheckHostPort(path.Child("address"), c.HostPort())
	if c.TLS != nil {
		errs = append(errs, Reference{NameRef: c.TLS.SecretRef, Kind: "Secret", Field: path.Child("tls", "secretRef")}.validate(namespace)...)
	}
	return errs
}

func (r Reference) validate(namespace string) field.ErrorList {
	errs := invalidName(r.Field.Child("name"), r.Name, validation.IsDNS1123Subdomain)
	if err := r.CheckNamespace(namespace); err != nil {
		errs = append(errs, err)
	}
	return errs
}

// IsHost is true for a DNS name or an IP address.
func IsHost(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.Zone() == ""
	}
	return len(validation.IsDNS1123Subdomain(strings.ToLower(strings.TrimSuffix(host, ".")))) == 0
}

// CheckHostPort refuses an address that is not a host and a port number.
func CheckHostPort(path *field.Path, address string) field.ErrorList {
	host, port, _ := net.SplitHostPort(address)
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 || !IsHost(host) {
		// The value is left out, since a URL may hold a password.
		return field.ErrorList{field.Invalid(path, field.OmitValueType{}, "must be HOST:PORT, with an IPv6 address in brackets")}
	}
	return nil
}
