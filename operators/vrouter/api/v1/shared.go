package v1

import (
	"fmt"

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
