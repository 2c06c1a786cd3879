package api

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Condition types that every reconciled kind may carry.
const (
	// ConditionReady summarises a resource.
	ConditionReady = "Ready"
	// ConditionReconciling is present, and True, while the operator works towards the spec.
	ConditionReconciling = "Reconciling"
	// ConditionStalled is present, and True, while nothing will move until a person acts.
	ConditionStalled = "Stalled"
	// ConditionSuspended is present, and True, while spec.suspend is set.
	ConditionSuspended = "Suspended"
)

// Condition and event reasons that every reconciled kind may report.
const (
	ReasonAllReady                 = "AllReady"
	ReasonNotAllReady              = "NotAllReady"
	ReasonSuspended                = "ReconciliationSuspended"
	ReasonResumed                  = "ReconciliationResumed"
	ReasonTargetClusterUnavailable = "TargetClusterUnavailable"
	ReasonCapabilityProbeFailed    = "CapabilityProbeFailed"
)

// Annotations that people set on a custom resource.
const (
	// AnnotationReconcileNow asks for a pass, and a retry of what had failed, whenever its value changes.
	AnnotationReconcileNow = "switchyard.io/reconcile-now"
	// AnnotationAbandonChildren, set to "true", lets a deleted resource go without sweeping a cluster that it cannot reach.
	AnnotationAbandonChildren = "switchyard.io/abandon-children"
)

// LabelShard names the manager that serves a resource, where the chart runs several.
const LabelShard = "switchyard.io/shard"

// Status is the part of a status that the reconcile loop keeps.
type Status struct {
	// Conditions report each part of the resource, and the whole.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// ObservedGeneration is the generation of the spec that the operator last acted on.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// LastHandledReconcileAt repeats the switchyard.io/reconcile-now annotation once that request has been handled.
	// +optional
	LastHandledReconcileAt string `json:"lastHandledReconcileAt,omitempty"`
}

// Reconciled is implemented by every kind that has a controller.
// +kubebuilder:object:generate=false
type Reconciled interface {
	// CommonStatus points into the object's status.
	CommonStatus() *Status
}

// Suspendable is implemented by every kind that writes somewhere.
// +kubebuilder:object:generate=false
type Suspendable interface {
	// Suspended reports spec.suspend.
	Suspended() bool
}
