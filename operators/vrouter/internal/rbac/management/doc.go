// Package management declares the rights that the operator needs on the management cluster alone.
package management

// +kubebuilder:rbac:groups=vrouter.kojuro.date,resources=vroutertemplates;vrouterparams;vroutertargets;vrouterbindings;proxmoxclusters;vrouterdaemons,verbs=get;list;watch
// +kubebuilder:rbac:groups=vrouter.kojuro.date,resources=vrouterconfigs,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:groups=vrouter.kojuro.date,resources=vrouterbindings;vrouterconfigs;proxmoxclusters;vrouterdaemons,verbs=patch
// +kubebuilder:rbac:groups=vrouter.kojuro.date,resources=vroutertargets/status;vrouterbindings/status;vrouterconfigs/status;proxmoxclusters/status;vrouterdaemons/status,verbs=patch
// +kubebuilder:rbac:groups=vrouter.kojuro.date,resources=vrouterbindings/finalizers;vrouterdaemons/finalizers,verbs=update
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get;list;watch
// +kubebuilder:rbac:groups=authorization.k8s.io,resources=subjectaccessreviews,verbs=create
