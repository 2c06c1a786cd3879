// Package clusterwide lists the cluster-scoped rights that the operator needs where children live.
//
// +kubebuilder:rbac:groups="",resources=nodes,verbs=get;list;watch
package clusterwide
