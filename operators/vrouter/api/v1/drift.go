package v1

import (
	"cmp"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ConditionDrifted is True while a VRouterConfig's router differs from what was read back after the last apply.
const ConditionDrifted = "Drifted"

// Reasons of the Drifted condition and its events.
const (
	ReasonInSync         = "InSync"
	ReasonDriftDetected  = "DriftDetected"
	ReasonDriftCorrected = "DriftCorrected"
	ReasonNoBaseline     = "NoBaseline"
)

// DriftPolicy says what to do about a router that someone else has changed.
// +kubebuilder:validation:Enum=Report;Correct;Ignore
type DriftPolicy string

// The drift policies.
const (
	DriftReport  DriftPolicy = "Report"
	DriftCorrect DriftPolicy = "Correct"
	DriftIgnore  DriftPolicy = "Ignore"
)

// DefaultDriftInterval is the value of drift.interval where none is given.
const DefaultDriftInterval = 10 * time.Minute

// DriftOptions say how a router is compared with what was read back after the last apply.
type DriftOptions struct {
	// Policy Report, the default, sets the Drifted condition. Correct also applies the config again. Ignore does not look.
	// +optional
	Policy DriftPolicy `json:"policy,omitempty"`

	// Interval is the time between two comparisons. It defaults to 10m. Routers are spread over it.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('5s')",message="must be a duration of at least 5s, such as 90s or 10m"
	// +optional
	Interval *metav1.Duration `json:"interval,omitempty"`
}

// EffectivePolicy reports policy, or its default.
func (o DriftOptions) EffectivePolicy() DriftPolicy { return cmp.Or(o.Policy, DriftReport) }

// Period reports interval, or its default.
func (o DriftOptions) Period() time.Duration { return durationOr(o.Interval, DefaultDriftInterval) }
