package v1

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// RolloutMode says how a binding paces its writes.
// +kubebuilder:validation:Enum=Disabled;WaitForApplied;FixedInterval
type RolloutMode string

// The modes of a rollout. All but Disabled are staged: they write one batch of configs at a time.
const (
	RolloutModeDisabled       RolloutMode = "Disabled"
	RolloutModeWaitForApplied RolloutMode = "WaitForApplied"
	RolloutModeFixedInterval  RolloutMode = "FixedInterval"
)

// DefaultPollInterval is the value of pollInterval where it is absent or zero.
const DefaultPollInterval = 10 * time.Second

// MaxBatchSize bounds a batch, whose targets are listed in status.
const MaxBatchSize = 500

// RolloutSpec paces a change across a binding's routers. Each mode reads only its own times.
type RolloutSpec struct {
	// Mode Disabled writes all configs at once. WaitForApplied writes the next batch when the last is applied, and halts
	// on a failure. FixedInterval writes the next after a time, whatever became of the last.
	// +kubebuilder:default=Disabled
	// +optional
	Mode RolloutMode `json:"mode,omitempty"`

	// Canary is how many routers must have applied a change before any other gets it. It needs mode WaitForApplied.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100
	// +optional
	Canary int32 `json:"canary,omitempty"`

	// BatchSize is how many configs are written together: a count, or a percentage of the targets, which is rounded
	// down. It defaults to 1. A batch has at least 1 and at most 500.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:XValidation:rule="type(self) == int ? self >= 1 : self.matches('^(100|[1-9][0-9]?)%$')",message="must be a count of at least 1, or a percentage from 1% to 100%"
	// +optional
	BatchSize *intstr.IntOrString `json:"batchSize,omitempty"`

	// AntiAffinityLabels are keys of the targets' labels. No config is written while another router with the same value
	// for one of them is in flight, such as the other half of an HA pair.
	// +listType=set
	// +kubebuilder:validation:MaxItems=8
	// +kubebuilder:validation:items:MaxLength=317
	// +optional
	AntiAffinityLabels []string `json:"antiAffinityLabels,omitempty"`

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

	// WaitInterval is the time between two batches of FixedInterval, which needs it to be greater than zero.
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

	// Batch lists the targets that had their turn together with the frontier, and ends in it. A batch of one is left out.
	// +listType=atomic
	// +optional
	Batch []string `json:"batch,omitempty"`

	// Canary is how far the latest change has been tried.
	// +optional
	Canary *CanaryStatus `json:"canary,omitempty"`

	// Retries are the targets whose failed configs wait for their turn after a reconcile-now request.
	// +listType=atomic
	// +optional
	Retries []string `json:"retries,omitempty"`

	// MoreRetries counts those that did not fit in retries.
	// +optional
	MoreRetries int32 `json:"moreRetries,omitempty"`
}

// CanaryStatus names the routers that got a change first.
type CanaryStatus struct {
	// Revision identifies the change. It is a digest of what all the targets render to.
	Revision string `json:"revision"`

	// Targets are the canaries.
	// +listType=atomic
	// +optional
	Targets []string `json:"targets,omitempty"`

	// Passed is true once the change has gone on to other routers.
	// +optional
	Passed bool `json:"passed,omitempty"`
}

// LastBatch lists the targets of the latest batch, also if that is the frontier alone.
func (s RolloutStatus) LastBatch() []string {
	if len(s.Batch) == 0 && s.LastUpdatedTarget != "" {
		return []string{s.LastUpdatedTarget}
	}
	return s.Batch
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

// BatchOf is the size of a batch for a binding with that many targets.
func (r *RolloutSpec) BatchOf(targets int) int {
	size, err := intstr.GetScaledValueFromIntOrPercent(r.BatchSize, targets, false)
	if err != nil {
		return 1
	}
	return min(max(size, 1), MaxBatchSize)
}

// Pause is the time that the mode lets pass between two batches.
func (r *RolloutSpec) Pause() time.Duration {
	if r.Mode == RolloutModeFixedInterval {
		return durationOf(r.WaitInterval)
	}
	return durationOf(r.WaitAfterApplied)
}

func (r *RolloutSpec) validate(path *field.Path) field.ErrorList {
	if r == nil {
		return nil
	}
	errs := r.validateFleet(path)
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

// validateFleet refuses a safeguard that the mode would ignore.
func (r *RolloutSpec) validateFleet(path *field.Path) field.ErrorList {
	const staged = "needs mode WaitForApplied or FixedInterval"
	var errs field.ErrorList
	if r.Canary > 0 && r.Mode != RolloutModeWaitForApplied {
		errs = append(errs, field.Forbidden(path.Child("canary"), "needs mode WaitForApplied, since no other looks at results"))
	}
	if r.BatchSize != nil && r.EffectiveMode() == RolloutModeDisabled {
		errs = append(errs, field.Forbidden(path.Child("batchSize"), staged))
	}
	keys := path.Child("antiAffinityLabels")
	if len(r.AntiAffinityLabels) > 0 && r.EffectiveMode() == RolloutModeDisabled {
		errs = append(errs, field.Forbidden(keys, staged))
	}
	for i, key := range r.AntiAffinityLabels {
		errs = append(errs, metav1validation.ValidateLabelName(key, keys.Index(i))...)
	}
	return errs
}

func durationOf(value *metav1.Duration) time.Duration {
	if value == nil {
		return 0
	}
	return value.Duration
}
