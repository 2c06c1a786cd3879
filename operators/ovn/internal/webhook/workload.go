package webhook

import (
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/switchyard-operators/switchyard/internal/common/check"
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
	if pace.MaxSurge == nil || pace.MaxUnavailable == nil {
		return nil
	}
	surge, _ := intstr.GetScaledValueFromIntOrPercent(pace.MaxSurge, 100, true)
	unavailable, errs := checkMaxUnavailable(path.Child("maxUnavailable"), pace.MaxUnavailable)
	if errs == nil && surge < 1 && unavailable < 1 {
		return check.Invalid(path.Child("maxUnavailable"), pace.MaxUnavailable, "may not be 0 when `maxSurge` is 0")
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
