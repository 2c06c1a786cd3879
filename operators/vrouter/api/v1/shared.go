package v1

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// NameRef refers to another resource in the same namespace.
type NameRef struct {
	// Namespace may be left out. If set, it must be the namespace of the resource that holds the reference.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Name is the name of the resource.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`
}

// Within reports whether the reference, held by a resource of that namespace, stays inside it.
func (r NameRef) Within(namespace string) bool {
	return r.Namespace == "" || r.Namespace == namespace
}

// Reference is a NameRef together with what it points at and the field that holds it.
// +kubebuilder:object:generate=false
type Reference struct {
	NameRef
	Kind  string
	Field *field.Path
}

// CheckNamespace refuses a reference that leaves the namespace, which would let one tenant use another's routers.
func (r Reference) CheckNamespace(namespace string) *field.Error {
	if r.Within(namespace) {
		return nil
	}
	return field.Invalid(r.Field.Child("namespace"), r.Namespace,
		fmt.Sprintf("cross-namespace references are rejected: the %s must be in namespace %q", r.Kind, namespace))
}

// The names of the kinds.
const (
	KindTemplate = "VRouterTemplate"
	KindParams   = "VRouterParams"
	KindTarget   = "VRouterTarget"
	KindBinding  = "VRouterBinding"
	KindConfig   = "VRouterConfig"
)

// Mode says how much of a router's configuration a config owns.
// +kubebuilder:validation:Enum=Replace
type Mode string

// ModeReplace makes the router equal to the config.
const ModeReplace Mode = "Replace"

// DefaultApplyTimeout is the value of applyTimeout where none is given.
const DefaultApplyTimeout = 10 * time.Minute

// ApplyOptions say how a configuration is put on a router. A binding hands them on to its configs.
type ApplyOptions struct {
	// Mode Replace makes the router equal to the config, keeping only each interface's hw-id.
	// +kubebuilder:default=Replace
	// +optional
	Mode Mode `json:"mode,omitempty"`

	// Save writes the configuration to the router's disk after the commit, so that the router boots with it.
	// +kubebuilder:default=true
	// +optional
	Save *bool `json:"save,omitempty"`

	// Migrate has the router run all its migrations on the config block first. That accepts older syntax, and adds
	// defaults of its own.
	// +optional
	Migrate bool `json:"migrate,omitempty"`

	// ApplyTimeout is how long an apply may run before it is reported as failed. It defaults to 10m, or to a
	// daemon target's timeoutSeconds.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s')",message="must be a duration of at least 1s, such as 90s or 10m"
	// +optional
	ApplyTimeout *metav1.Duration `json:"applyTimeout,omitempty"`
}

// Saves reports spec.save, or its default.
func (o ApplyOptions) Saves() bool {
	return o.Save == nil || *o.Save
}

// Timeout reports spec.applyTimeout, or its default.
func (o ApplyOptions) Timeout() time.Duration {
	if o.ApplyTimeout == nil {
		return DefaultApplyTimeout
	}
	return o.ApplyTimeout.Duration
}
