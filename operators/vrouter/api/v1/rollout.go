package v1

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// RolloutMode says how a binding paces its writes.
// +kubebuilder:validation:Enum=Disabled;WaitForApplied;FixedInterval
type RolloutMode string

// The modes of a rollout. All but Disabled are staged: they write one config at a time.
const (
	RolloutModeDisabled       RolloutMode = "Disabled"
	RolloutModeWaitForApplied RolloutMode = "WaitForApplied"
	RolloutModeFixedInterval  RolloutMode = "FixedInterval"
)

// DefaultPollInterval is the value of pollInterval where it is absent or zero.
const DefaultPollInterval = 10 * time.Second

// RolloutSpec paces a change across a binding's routers. Each mode reads only its own fields.
type RolloutSpec struct {
	// Mode Disabled writes all configs at once. WaitForApplied writes the next when the last is applied, and halts on
	// a failure. FixedInterval writes the next after a time, whatever became of the last.
	// +kubebuilder:default=Disabled
	// +optional
	Mode RolloutMode `json:"mode,omitempty"`

	// PollInterval is how often WaitForApplied looks at its configs, beside watching them.
	// +kubebuilder:default="10s"
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) == duration(self)",message="must be a duration, such as 90s or 10m"
	// +optional
	PollInterval *metav1.Duration `json:"pollInterval,omitempty"`

	// WaitAfterApplied is how long WaitForApplied lets a router run its config before it writes the next.
	// +kubebuilder:default="0s"
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) == duration(self)",message="must be a duration, such as 90s or 10m"
	// +optional
	WaitAfterApplied *metav1.Duration `json:"waitAfterApplied,omitempty"`

	// WaitInterval is the time between two writes of FixedInterval, which needs it to be greater than zero.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) == duration(self)",message="must be a duration, such as 90s or 10m"
	// +optional
	WaitInterval *metav1.Duration `json:"waitInterval,omitempty"`
}

// RolloutStatus is where a staged rollout stands. It is stored before each write of a config.
type RolloutStatus struct {
	// LastUpdatedTarget is the frontier: the target whose config was written last.
	// +optional
	LastUpdatedTarget string `json:"lastUpdatedTarget,omitempty"`

	// LastUpdateTime is when that was.
	// +optional
	LastUpdateTime metav1.Time `json:"lastUpdateTime,omitzero"`

	// Retries are the targets whose failed configs wait for their turn after a reconcile-now request.
	// +listType=atomic
	// +optional
	Retries []string `json:"retries,omitempty"`
}

// EffectiveMode is the mode, or Disabled where there is no rollout or no mode.
func (r *RolloutSpec) EffectiveMode() RolloutMode {
	if r == nil || r.Mode == "" {
		return RolloutModeDisabled
	}
	return r.Mode
}

// Poll reports pollInterval, or its default.
func (r *RolloutSpec) Poll() time.Duration {
	if interval := durationOf(r.PollInterval); interval > 0 {
		return interval
	}
	return DefaultPollInterval
}

// Pause is the time that the mode lets pass between two routers.
func (r *RolloutSpec) Pause() time.Duration {
	if r.Mode == RolloutModeFixedInterval {
		return durationOf(r.WaitInterval)
	}
	return durationOf(r.WaitAfterApplied)
}

func (r *RolloutSpec) validate(path *field.Path) field.ErrorList {
	var errs field.ErrorList
	refuse := func(refused bool, name string, value *metav1.Duration, rule string) {
		if refused {
			errs = append(errs, field.Invalid(path.Child(name), durationOf(value).String(), path.Child(name).String()+" "+rule))
		}
	}
	switch r.EffectiveMode() {
	case RolloutModeFixedInterval:
		refuse(r.Pause() <= 0, "waitInterval", r.WaitInterval, "must be greater than zero when mode is FixedInterval")
	case RolloutModeWaitForApplied:
		refuse(durationOf(r.PollInterval) < 0, "pollInterval", r.PollInterval, "must not be negative")
		refuse(r.Pause() < 0, "waitAfterApplied", r.WaitAfterApplied, "must not be negative")
	}
	return errs
}

func durationOf(value *metav1.Duration) time.Duration {
	if value == nil {
		return 0
	}
	return value.Duration
}
