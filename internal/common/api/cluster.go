package api

// TargetClusterRef names a registered cluster.
type TargetClusterRef struct {
	// Name is the name of the cluster's registration Secret.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`
}

// ClusterName is the name that the reference holds, or "" for the management cluster.
func (r *TargetClusterRef) ClusterName() string {
	if r == nil {
		return ""
	}
	return r.Name
}

// Placed is implemented by every kind that can act on a registered cluster.
// +kubebuilder:object:generate=false
type Placed interface {
	// TargetCluster is the cluster's name, or "" for the management cluster.
	TargetCluster() string
}
