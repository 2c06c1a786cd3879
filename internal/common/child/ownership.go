// Package child writes, owns, watches and sweeps the objects that a custom resource stands for, on the management
// cluster or on a registered one.
package child

import (
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Every child carries these labels, since an owner reference cannot cross clusters.
const (
	LabelOwnerKind      = "openstack.c5c3.io/owner-kind"
	LabelOwnerName      = "openstack.c5c3.io/owner-name"
	LabelOwnerNamespace = "openstack.c5c3.io/owner-namespace"
	// LabelManagementCluster tells apart two management clusters that share a target.
	LabelManagementCluster = "switchyard.io/management-cluster"
)

// Finalizer holds a deleted resource until its children on a registered cluster are gone.
const Finalizer = "openstack.c5c3.io/remote-children"

// Selector matches every child. Restrict the cache of a child kind to it.
func Selector() labels.Selector {
	requirement, err := labels.NewRequirement(LabelOwnerKind, selection.Exists, nil)
	if err != nil {
		panic(err) // the key is a valid constant
	}
	return labels.NewSelector().Add(*requirement)
}

// Only narrows the cache of each kind to children.
func Only(kinds ...client.Object) map[client.Object]cache.ByObject {
	narrowed := map[client.Object]cache.ByObject{}
	for _, kind := range kinds {
		narrowed[kind] = cache.ByObject{Label: Selector()}
	}
	return narrowed
}

// ClashError reports an object that has a child's name but belongs to someone else.
type ClashError struct {
	Kind      string
	Key       client.ObjectKey
	OwnerKind string
}

func (e *ClashError) Error() string {
	return fmt.Sprintf("refusing to overwrite %s %s: it exists and is not owned by this %s", e.Kind, e.Key, e.OwnerKind)
}
