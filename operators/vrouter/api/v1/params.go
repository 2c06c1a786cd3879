package v1

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// VRouterParams is a block of template params that several bindings can share.
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=vrouterparams,shortName={vrtp,vrouterparams},categories=vrouter
type VRouterParams struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +optional
	Spec VRouterParamsSpec `json:"spec,omitzero"`
}

// VRouterParamsSpec holds the params.
type VRouterParamsSpec struct {
	// Params is a map of any shape. A binding's and a target's own params override it.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Params apiextensionsv1.JSON `json:"params,omitzero"`
}

// VRouterParamsList is a list of VRouterParams resources.
// +kubebuilder:object:root=true
type VRouterParamsList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []VRouterParams `json:"items"`
}
