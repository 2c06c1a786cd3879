// Package namespaced declares the rights that the operator needs in a namespace that holds routers' VMs.
package namespaced

// +kubebuilder:rbac:groups=kubevirt.io,resources=virtualmachineinstances,verbs=get;list;watch
// +kubebuilder:rbac:groups="",resources=pods,verbs=list
// +kubebuilder:rbac:groups="",resources=pods/exec,verbs=get;create
