package v1

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Mode says how much of a router's configuration a config owns.
// +kubebuilder:validation:Enum=Replace;Merge
type Mode string

// The modes.
const (
	ModeReplace Mode = "Replace"
	ModeMerge   Mode = "Merge"
)

// DeletionPolicy says what becomes of a Merge config's paths when the config is deleted.
// +kubebuilder:validation:Enum=Retain;Delete
type DeletionPolicy string

// The deletion policies.
const (
	DeletionPolicyRetain DeletionPolicy = "Retain"
	DeletionPolicyDelete DeletionPolicy = "Delete"
)

// FinalizerCleanUp keeps a config with the deletion policy Delete until its paths have left the router.
const FinalizerCleanUp = "vrouter.kojuro.date/clean-up"

// The values of the durations where none is given.
const (
	DefaultApplyTimeout   = 10 * time.Minute
	DefaultVerifyTimeout  = time.Minute
	DefaultStableFor      = 5 * time.Second
	DefaultConfirmTimeout = 2 * time.Minute
)

// ApplyOptions say how a configuration is put on a router and kept there. A binding hands them on to its configs.
// +kubebuilder:validation:XValidation:rule="!has(self.migrate) || !self.migrate || !has(self.mode) || self.mode != 'Merge'",message="migrate needs mode Replace, since migrations add paths of their own"
// +kubebuilder:validation:XValidation:rule="!has(self.deletionPolicy) || self.deletionPolicy != 'Delete' || has(self.mode) && self.mode == 'Merge'",message="deletionPolicy Delete needs mode Merge, since it would leave the router empty"
type ApplyOptions struct {
	// Mode Replace makes the router equal to the config, keeping only each interface's hw-id. Merge sets the config's
	// paths, removes those that it set before and no longer holds, and touches nothing else.
	// +kubebuilder:default=Replace
	// +optional
	Mode Mode `json:"mode,omitempty"`

	// Save writes the configuration to the router's disk after the commit, so that the router boots with it.
	// +kubebuilder:default=true
	// +optional
	Save *bool `json:"save,omitempty"`

	// Migrate has the router run all its migrations on the config block first. That accepts older syntax, and adds
	// defaults of its own.
	// +optional
	Migrate bool `json:"migrate,omitempty"`

	// ApplyTimeout is how long an apply may run before it is reported as failed. It defaults to 10m, or to a
	// daemon target's timeoutSeconds. With checks, the times of verify come on top.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s')",message="must be a duration of at least 1s, such as 90s or 10m"
	// +optional
	ApplyTimeout *metav1.Duration `json:"applyTimeout,omitempty"`

	// Verify paces the checks. Without checks it has no effect.
	// +optional
	Verify VerifyOptions `json:"verify,omitzero"`

	// Drift says what to do about changes that others make on the router.
	// +optional
	Drift DriftOptions `json:"drift,omitzero"`

	// DeletionPolicy Delete removes a Merge config's paths from the router when the config is deleted. Retain leaves
	// the router as it is.
	// +kubebuilder:default=Retain
	// +optional
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`
}

// VerifyOptions pace the checks that follow a commit. The router keeps these times by itself.
type VerifyOptions struct {
	// Timeout is how long after the commit the checks may take to pass. It defaults to 1m.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s') && duration(self) <= duration('1h')",message="must be a duration from 1s to 1h"
	// +optional
	Timeout *metav1.Duration `json:"timeout,omitempty"`

	// StableFor is how long the checks must then go on passing, since some damage takes a moment to show. It defaults to 5s.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('0s') && duration(self) <= duration('1h')",message="must be a duration from 0s to 1h"
	// +optional
	StableFor *metav1.Duration `json:"stableFor,omitempty"`

	// ConfirmTimeout is how long the router then waits for the operator before it undoes the change. It defaults to 2m.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('5s') && duration(self) <= duration('1h')",message="must be a duration from 5s to 1h"
	// +optional
	ConfirmTimeout *metav1.Duration `json:"confirmTimeout,omitempty"`
}

// Times reports timeout, stableFor and confirmTimeout, or their defaults.
func (o VerifyOptions) Times() (timeout, stableFor, confirmTimeout time.Duration) {
	return durationOr(o.Timeout, DefaultVerifyTimeout), durationOr(o.StableFor, DefaultStableFor), durationOr(o.ConfirmTimeout, DefaultConfirmTimeout)
}

// Merges is true in mode Merge.
func (o ApplyOptions) Merges() bool { return o.Mode == ModeMerge }

// CleansUp is true if deleting the config removes its paths from the router.
func (o ApplyOptions) CleansUp() bool { return o.Merges() && o.DeletionPolicy == DeletionPolicyDelete }

// Saves reports spec.save, or its default.
func (o ApplyOptions) Saves() bool {
	return o.Save == nil || *o.Save
}

// Timeout reports spec.applyTimeout, or its default.
func (o ApplyOptions) Timeout() time.Duration { return durationOr(o.ApplyTimeout, DefaultApplyTimeout) }

func durationOr(value *metav1.Duration, fallback time.Duration) time.Duration {
	if value == nil {
		return fallback
	}
	return value.Duration
}
