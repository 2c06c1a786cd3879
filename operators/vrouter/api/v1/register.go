// Package v1 holds the custom resources of the router operator.
//
// +kubebuilder:object:generate=true
// +groupName=vrouter.kojuro.date
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API group and version of every kind in this package.
var GroupVersion = schema.GroupVersion{Group: "vrouter.kojuro.date", Version: "v1"}

// AddToScheme registers every kind in this package.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&VRouterTemplate{}, &VRouterTemplateList{},
		&VRouterParams{}, &VRouterParamsList{},
		&VRouterTarget{}, &VRouterTargetList{},
		&VRouterBinding{}, &VRouterBindingList{},
		&VRouterConfig{}, &VRouterConfigList{},
		&VRouterDaemon{}, &VRouterDaemonList{},
		&ProxmoxCluster{}, &ProxmoxClusterList{},
	)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
