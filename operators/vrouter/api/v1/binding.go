package v1

import (
	"errors"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// VRouterBinding renders templates for a set of targets, and keeps one VRouterConfig for each.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName={vrb,vrouterbinding},categories=vrouter
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Routers",type=integer,JSONPath=`.status.routers.total`
// +kubebuilder:printcolumn:name="Applied",type=integer,JSONPath=`.status.routers.applied`
// +kubebuilder:printcolumn:name="Pending",type=integer,JSONPath=`.status.routers.pending`
// +kubebuilder:printcolumn:name="Failed",type=integer,JSONPath=`.status.routers.failed`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Rollout",type=string,JSONPath=`.spec.rollout.mode`,priority=1
// +kubebuilder:printcolumn:name="Frontier",type=string,JSONPath=`.status.rollout.lastUpdatedTarget`,priority=1
// +kubebuilder:printcolumn:name="Suspended",type=boolean,JSONPath=`.spec.suspend`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type VRouterBinding struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec VRouterBindingSpec `json:"spec"`
	// +optional
	Status VRouterBindingStatus `json:"status,omitzero"`
}

// VRouterBindingSpec combines templates, params and targets, all from the binding's own namespace.
type VRouterBindingSpec struct {
	// TemplateRef is the deprecated way to name one template. It is rendered before those of templateRefs.
	// +optional
	TemplateRef *NameRef `json:"templateRef,omitempty"`

	// TemplateRefs are rendered in order. Their config blocks are merged as trees and their commands are joined.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	// +optional
	TemplateRefs []NameRef `json:"templateRefs,omitempty"`

	// ParamsRefs name VRouterParams, the lowest layer of params. A later one overrides an earlier one.
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	// +optional
	ParamsRefs []NameRef `json:"paramsRefs,omitempty"`

	// Params is a map of any shape. It overrides paramsRefs, and a target's params override it.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Params apiextensionsv1.JSON `json:"params,omitzero"`

	// TargetRefs name routers. Removing one deletes its VRouterConfig, and deletionPolicy says what that does to the router.
	// +listType=atomic
	// +optional
	TargetRefs []NameRef `json:"targetRefs,omitempty"`

	// TargetSelector adds the VRouterTargets with these labels, by name after those of targetRefs. It must not be empty.
	// +optional
	TargetSelector *metav1.LabelSelector `json:"targetSelector,omitempty"`

	ApplyOptions `json:",inline"`

	// Rollout can have the configs written in turn. Without it, they are written at once.
	// +optional
	Rollout *RolloutSpec `json:"rollout,omitempty"`

	// DryRun asks each router what the present render would change, and writes no config that is applied. The configs
	// that exist carry on as they are.
	// +optional
	DryRun bool `json:"dryRun,omitempty"`

	// Suspend stops the binding from writing or deleting configs. Those that exist carry on.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
}

// VRouterBindingStatus tells whether the configs are written, and how their routers took them.
type VRouterBindingStatus struct {
	api.Status `json:",inline"`

	// Routers counts the binding's routers by state.
	// +optional
	Routers *RouterCounts `json:"routers,omitempty"`

	// Rollout is where a staged rollout stands.
	// +optional
	Rollout *RolloutStatus `json:"rollout,omitempty"`

	// Preview is what the routers answered to spec.dryRun. It is complete while the condition Previewed is True.
	// +optional
	Preview *BindingPreview `json:"preview,omitempty"`
}

// RouterCounts sorts a binding's routers by how they stand to its present render.
type RouterCounts struct {
	// Total is the number of targets.
	Total int32 `json:"total"`
	// Applied routers have taken the present render.
	Applied int32 `json:"applied"`
	// Pending routers have neither taken nor refused it yet.
	Pending int32 `json:"pending"`
	// Failed routers refused it, or their config could not be rendered or written.
	Failed int32 `json:"failed"`
	// Drifted routers have been changed by someone else. Each also counts as one of the above.
	// +optional
	Drifted int32 `json:"drifted,omitempty"`
}

// CommonStatus implements api.Reconciled.
func (b *VRouterBinding) CommonStatus() *api.Status { return &b.Status.Status }

// Suspended implements api.Suspendable.
func (b *VRouterBinding) Suspended() bool { return b.Spec.Suspend }

// References lists all that the binding refers to: templates, params and targets, each in its order.
func (b *VRouterBinding) References() []Reference {
	spec := field.NewPath("spec")
	var refs []Reference
	if b.Spec.TemplateRef != nil {
		refs = append(refs, Reference{NameRef: *b.Spec.TemplateRef, Kind: KindTemplate, Field: spec.Child("templateRef")})
	}
	add := func(kind, name string, list []NameRef) {
		for i, ref := range list {
			refs = append(refs, Reference{NameRef: ref, Kind: kind, Field: spec.Child(name).Index(i)})
		}
	}
	add(KindTemplate, "templateRefs", b.Spec.TemplateRefs)
	add(KindParams, "paramsRefs", b.Spec.ParamsRefs)
	add(KindTarget, "targetRefs", b.Spec.TargetRefs)
	return refs
}

// Selector is spec.targetSelector, and selects nothing where that is absent. An empty one is an error, so that a value
// left out of a manifest cannot come to mean every router.
func (b *VRouterBinding) Selector() (labels.Selector, error) {
	selector, err := b.parseSelector()
	if err != nil {
		return nil, err
	}
	return selector, nil
}

func (b *VRouterBinding) parseSelector() (labels.Selector, *field.Error) {
	selector, err := metav1.LabelSelectorAsSelector(b.Spec.TargetSelector)
	if err == nil && selector.Empty() {
		err = errors.New("it must not be empty; to select every target, ask that some label DoesNotExist")
	}
	if err != nil {
		return nil, field.Invalid(field.NewPath("spec", "targetSelector"), field.OmitValueType{}, err.Error())
	}
	return selector, nil
}

// Validate checks the rules that need no look-up.
func (b *VRouterBinding) Validate() field.ErrorList {
	spec := field.NewPath("spec")
	errs := b.Spec.Rollout.validate(spec.Child("rollout"))
	if _, err := b.parseSelector(); err != nil {
		errs = append(errs, err)
	}
	if len(b.Spec.TargetRefs) == 0 && b.Spec.TargetSelector == nil {
		errs = append(errs, field.Required(spec.Child("targetRefs"), "spec.targetRefs must not be empty"))
	}
	if b.Spec.TemplateRef == nil && len(b.Spec.TemplateRefs) == 0 {
		errs = append(errs, field.Required(spec.Child("templateRefs"), "at least one of spec.templateRef or spec.templateRefs must be set"))
	}
	for _, ref := range b.References() {
		if err := ref.CheckNamespace(b.Namespace); err != nil {
			errs = append(errs, err)
		}
	}
	return errs
}

// VRouterBindingList is a list of VRouterBinding resources.
// +kubebuilder:object:root=true
type VRouterBindingList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []VRouterBinding `json:"items"`
}
