package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// VRouterTemplate is router configuration written as Go templates, which a binding renders once for each router.
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName={vrtt,vroutertemplate},categories=vrouter
type VRouterTemplate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +optional
	Spec VRouterTemplateSpec `json:"spec,omitzero"`
}

// VRouterTemplateSpec holds the two forms that configuration can take, and checks. Any may be left out.
type VRouterTemplateSpec struct {
	// Config renders to a config block, in the syntax of config.boot.
	// +optional
	Config string `json:"config,omitempty"`

	// Commands renders to set, delete and comment lines, which run after the config block is loaded.
	// +optional
	Commands string `json:"commands,omitempty"`

	// Checks renders to lines that must pass on the router after the commit, or the change is undone: "ping ADDRESS",
	// "bgp NEIGHBOUR" or "route PREFIX". Any may end in "vrf NAME", and a ping in "source ADDRESS".
	// +optional
	Checks string `json:"checks,omitempty"`
}

// VRouterTemplateList is a list of VRouterTemplate resources.
// +kubebuilder:object:root=true
type VRouterTemplateList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []VRouterTemplate `json:"items"`
}
