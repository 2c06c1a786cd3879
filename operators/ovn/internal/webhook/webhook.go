// Package webhook holds the admission rules that the CRD schemas cannot.
package webhook

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// +kubebuilder:webhook:path=/validate-ovn-openstack-c5c3-io-v1alpha1-ovncentral,mutating=false,failurePolicy=fail,sideEffects=None,groups=ovn.openstack.c5c3.io,resources=ovncentrals,verbs=create;update,versions=v1alpha1,name=vovncentral.ovn.openstack.c5c3.io,admissionReviewVersions=v1
// +kubebuilder:webhook:path=/validate-ovn-openstack-c5c3-io-v1alpha1-ovnchassis,mutating=false,failurePolicy=fail,sideEffects=None,groups=ovn.openstack.c5c3.io,resources=ovnchassis,verbs=create;update,versions=v1alpha1,name=vovnchassis.ovn.openstack.c5c3.io,admissionReviewVersions=v1

// Add adds both webhooks to the manager.
func Add(mgr ctrl.Manager) error {
	return errors.Join(
		ctrl.NewWebhookManagedBy(mgr, &v1alpha1.OVNCentral{}).WithValidator(validator[*v1alpha1.OVNCentral]{
			kind: "OVNCentral", checkName: checkCentralName, checkSpec: centralRules{reader: mgr.GetAPIReader()}.check,
			warn: warnOfCentral,
		}).Complete(),
		ctrl.NewWebhookManagedBy(mgr, &v1alpha1.OVNChassis{}).WithValidator(validator[*v1alpha1.OVNChassis]{
			kind: "OVNChassis", checkName: checkChassisName, checkSpec: chassisRules{reader: mgr.GetAPIReader()}.check,
		}).Complete(),
	)
}

// validator answers with all violations at once.
type validator[T client.Object] struct {
	kind      string
	checkName func(name string) field.ErrorList
	// checkSpec gets a nil old object on creation.
	checkSpec func(ctx context.Context, old, obj T) field.ErrorList
	// warn, if set, speaks of a change that is allowed but costly.
	warn func(old, obj T) admission.Warnings
}

func (v validator[T]) ValidateCreate(ctx context.Context, obj T) (admission.Warnings, error) {
	var none T
	return nil, v.verdict(obj, append(v.checkName(obj.GetName()), v.checkSpec(ctx, none, obj)...))
}

// ValidateUpdate admits whatever leaves the spec alone, so that no rule can hold up the removal of a finalizer.
func (v validator[T]) ValidateUpdate(ctx context.Context, old, obj T) (admission.Warnings, error) {
	if old.GetGeneration() == obj.GetGeneration() {
		return nil, nil
	}
	if err := v.verdict(obj, v.checkSpec(ctx, old, obj)); err != nil || v.warn == nil {
		return nil, err
	}
	return v.warn(old, obj), nil
}

func (validator[T]) ValidateDelete(context.Context, T) (admission.Warnings, error) { return nil, nil }

func (v validator[T]) verdict(obj T, errs field.ErrorList) error {
	if len(errs) == 0 {
		return nil
	}
	return apierrors.NewInvalid(v1alpha1.GroupVersion.WithKind(v.kind).GroupKind(), obj.GetName(), errs)
}
