package restore

import (
	"cmp"
	"slices"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// ahead names the restore that this one waits for, or is "". One that the central has followed holds up no other, since
// the next may be the way out of it.
func ahead(own *v1alpha1.OVNRestore, others []v1alpha1.OVNRestore, central *v1alpha1.OVNCentral) string {
	for _, other := range others {
		if other.Name == own.Name || other.Spec.CentralRef != own.Spec.CentralRef {
			continue
		}
		switch other.Status.Phase {
		case "", v1alpha1.RestorePending:
			older := cmp.Or(other.CreationTimestamp.Compare(own.CreationTimestamp.Time), cmp.Compare(other.Name, own.Name)) < 0
			if older && !other.Suspended() {
				return other.Name
			}
		case v1alpha1.RestoreChecking, v1alpha1.RestoreBackingUp, v1alpha1.RestorePreparing, v1alpha1.RestoreSwitching:
			if specs.HasPreviousClusters(central, &other) {
				return other.Name
			}
		case v1alpha1.RestoreResettingClients, v1alpha1.RestoreSucceeded, v1alpha1.RestoreFailed:
		}
	}
	return ""
}

// followed reports whether the central has switched to the restore's clusters. A later restore may have replaced one of
// them since, and leaves the other's clients to this one.
func followed(central *v1alpha1.OVNCentral, restore *v1alpha1.OVNRestore) bool {
	return !slices.ContainsFunc(restore.Status.Databases, func(restored v1alpha1.RestoredDatabase) bool {
		status := specs.Named(central, restored.Name).Status
		return status.ClusterID != restored.ClusterID && !slices.Contains(status.ReplacedClusterIDs, restored.ClusterID)
	})
}
