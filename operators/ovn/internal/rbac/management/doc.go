// Package management lists the rights that the operator needs on the management cluster alone.
//
// +kubebuilder:rbac:groups=ovn.openstack.c5c3.io,resources=ovncentrals;ovnchassis;ovnrestores,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=ovn.openstack.c5c3.io,resources=ovncentrals/status;ovnchassis/status;ovnrestores/status,verbs=patch
// +kubebuilder:rbac:groups=ovn.openstack.c5c3.io,resources=ovncentrals/finalizers;ovnchassis/finalizers;ovnrestores/finalizers,verbs=update
// +kubebuilder:rbac:groups=scheduling.k8s.io,resources=priorityclasses,verbs=get
package management
