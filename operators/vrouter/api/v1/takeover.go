package v1

import "slices"

// FinalizerInherited is what the original vrouter-operator put on bindings, configs and ProxmoxClusters. It guards
// nothing, and is removed.
const FinalizerInherited = "vrouter.kojuro.date/finalizer"

// AnnotationApproveDeletions lets a VRouterConfig that was taken over delete paths from its router. Its value is
// status.attempt.digest, so it is for one spec.
const AnnotationApproveDeletions = "vrouter.kojuro.date/approve-deletions"

// Reasons that describe a VRouterConfig which the original operator stored.
const (
	ReasonTakenOver     = "TakenOver"
	ReasonDeletionsHeld = "DeletionsHeld"
)

// TakeOver marks a router that the original operator configured last. Its migrations may have added paths that no
// spec holds, so an apply deletes nothing unless a person approves.
type TakeOver struct {
	// Deletions are the paths that the held spec would delete, with known secrets masked. A long list is cut.
	// +listType=atomic
	// +optional
	Deletions []string `json:"deletions,omitempty"`
}

// AwaitsTakeOver is true while the status is still as the original operator left it after a dispatch. That operator
// recorded no attempt. Should its finalizer have been removed by hand, Applied with no attempt still gives it away.
func (c *VRouterConfig) AwaitsTakeOver() bool {
	status := &c.Status
	return status.Attempt == nil && status.TakeOver == nil && status.ObservedGeneration > 0 &&
		(status.Phase == PhaseApplied || slices.Contains(c.Finalizers, FinalizerInherited))
}
