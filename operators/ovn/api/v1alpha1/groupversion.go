// Package v1alpha1 holds the OVNCentral, OVNChassis and OVNRestore kinds.
// +kubebuilder:object:generate=true
// +groupName=ovn.openstack.c5c3.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API group and version of all kinds.
var GroupVersion = schema.GroupVersion{Group: "ovn.openstack.c5c3.io", Version: "v1alpha1"}

// AddToScheme registers all kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &OVNCentral{}, &OVNCentralList{}, &OVNChassis{}, &OVNChassisList{}, &OVNRestore{}, &OVNRestoreList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
