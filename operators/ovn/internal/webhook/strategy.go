package webhook

import (
	appsv1 "k8s.io/api/apps/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/switchyard-operators/switchyard/internal/common/check"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

func checkDeploymentStrategy(path *field.Path, strategy *appsv1.DeploymentStrategy) field.ErrorList {
	if strategy == nil {
		return nil
	}
	if strategy.Type != "" {
		if errs := check.OneOf(path.Child("type"), strategy.Type, appsv1.RollingUpdateDeploymentStrategyType, appsv1.RecreateDeploymentStrategyType); errs != nil {
			return errs
		}
	}
	pace, path := strategy.RollingUpdate, path.Child("rollingUpdate")
	if pace == nil {
		return nil
	}
	if strategy.Type == appsv1.RecreateDeploymentStrategyType {
		return field.ErrorList{field.Forbidden(path, "may not be specified when strategy `type` is 'Recreate'")}
	}
	errs := append(checkPodCount(path, "maxSurge", pace.MaxSurge), checkPodCount(path, "maxUnavailable", pace.MaxUnavailable)...)
	if len(errs) > 0 || pace.MaxUnavailable == nil {
		return errs
	}
	path = path.Child("maxUnavailable")
	down, errs := checkMaxUnavailable(path, pace.MaxUnavailable)
	if errs != nil || down > 0 || pace.MaxSurge == nil {
		return errs
	}
	if extra, _ := intstr.GetScaledValueFromIntOrPercent(pace.MaxSurge, 100, true); extra == 0 {
		return check.Invalid(path, pace.MaxUnavailable, "may not be 0 when `maxSurge` is 0")
	}
	return nil
}

// checkPodCount refuses what a Deployment would. A nil value is valid.
func checkPodCount(parent *field.Path, name string, value *intstr.IntOrString) field.ErrorList {
	switch path := parent.Child(name); {
	case value == nil:
		return nil
	case value.Type == intstr.String && len(validation.IsValidPercent(value.StrVal)) > 0:
		return check.Invalid(path, value, name+` must be an integer or a percentage such as "25%"`)
	default:
		return apivalidation.ValidateNonnegativeField(int64(value.IntVal), path)
	}
}

func checkUpdateStrategy(path *field.Path, strategy v1alpha1.OVNChassisUpdateStrategy) field.ErrorList {
	value := strategy.MaxUnavailable
	if value == nil {
		return nil
	}
	if strategy.Type == appsv1.OnDeleteDaemonSetStrategyType {
		return check.Invalid(path, value, "maxUnavailable applies to RollingUpdate only")
	}
	nodes, errs := checkMaxUnavailable(path, value)
	if errs == nil && nodes < 1 {
		return check.Invalid(path, value, "maxUnavailable must resolve to at least 1 for RollingUpdate")
	}
	return errs
}

// checkMaxUnavailable returns how many of 100 pods the value stands for. The true number of pods is not known at admission.
func checkMaxUnavailable(path *field.Path, value *intstr.IntOrString) (int, field.ErrorList) {
	pods, err := intstr.GetScaledValueFromIntOrPercent(value, 100, true)
	switch {
	case err != nil:
		return 0, check.Invalid(path, value, `maxUnavailable must be an integer or a percentage such as "25%"`)
	case value.Type == intstr.String && pods > 100:
		return 0, check.Invalid(path, value, "maxUnavailable must not be greater than 100%")
	default:
		return pods, nil
	}
}
