package check

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// Placement says now what the API server would say of the pods later. Its own rules are in no library.
func Placement(path *field.Path, placement *api.Placement) field.ErrorList {
	errs := slices.Concat(
		metavalidation.ValidateLabels(placement.NodeSelector, path.Child("nodeSelector")),
		each(path.Child("tolerations"), placement.Tolerations, checkToleration),
	)
	affinity, path := placement.Affinity, path.Child("affinity")
	if affinity == nil {
		return errs
	}
	if affinity.NodeAffinity != nil {
		errs = append(errs, checkNodeAffinity(path.Child("nodeAffinity"), affinity.NodeAffinity)...)
	}
	if affinity.PodAffinity != nil {
		errs = append(errs, checkPodAffinity(path.Child("podAffinity"), *affinity.PodAffinity)...)
	}
	if affinity.PodAntiAffinity != nil {
		errs = append(errs, checkPodAffinity(path.Child("podAntiAffinity"), corev1.PodAffinity(*affinity.PodAntiAffinity))...)
	}
	return errs
}

func checkToleration(path *field.Path, toleration corev1.Toleration) field.ErrorList {
	var errs field.ErrorList
	operator := path.Child("operator")
	if toleration.Key != "" {
		errs = metavalidation.ValidateLabelName(toleration.Key, path.Child("key"))
	} else if toleration.Operator != corev1.TolerationOpExists {
		errs = Invalid(operator, toleration.Operator, "operator must be Exists when `key` is empty, which means \"match all values and all keys\"")
	}
	switch toleration.Operator {
	case corev1.TolerationOpEqual, "":
		errs = append(errs, Invalid(operator, toleration.Value, validation.IsValidLabelValue(toleration.Value)...)...)
	case corev1.TolerationOpExists:
		if toleration.Value != "" {
			errs = append(errs, field.Invalid(operator, toleration.Value, "value must be empty when `operator` is 'Exists'"))
		}
	default:
		errs = append(errs, OneOf(operator, toleration.Operator, corev1.TolerationOpEqual, corev1.TolerationOpExists)...)
	}
	if toleration.TolerationSeconds != nil && toleration.Effect != corev1.TaintEffectNoExecute {
		errs = append(errs, field.Invalid(path.Child("effect"), toleration.Effect, "effect must be 'NoExecute' when `tolerationSeconds` is set"))
	}
	if toleration.Effect != "" {
		errs = append(errs, OneOf(path.Child("effect"), toleration.Effect,
			corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute)...)
	}
	return errs
}

const (
	required  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferred = "preferredDuringSchedulingIgnoredDuringExecution"
)

func checkNodeAffinity(path *field.Path, affinity *corev1.NodeAffinity) field.ErrorList {
	errs := each(path.Child(preferred), affinity.PreferredDuringSchedulingIgnoredDuringExecution,
		func(path *field.Path, term corev1.PreferredSchedulingTerm) field.ErrorList {
			return append(checkWeight(path, term.Weight), checkNodeTerm(path.Child("preference"), term.Preference)...)
		})
	selector, path := affinity.RequiredDuringSchedulingIgnoredDuringExecution, path.Child(required, "nodeSelectorTerms")
	switch {
	case selector == nil:
		return errs
	case len(selector.NodeSelectorTerms) == 0:
		return append(errs, field.Required(path, "must have at least one node selector term"))
	default:
		return append(errs, each(path, selector.NodeSelectorTerms, checkNodeTerm)...)
	}
}

func checkNodeTerm(path *field.Path, term corev1.NodeSelectorTerm) field.ErrorList {
	return append(each(path.Child("matchExpressions"), term.MatchExpressions, checkNodeLabelRequirement),
		each(path.Child("matchFields"), term.MatchFields, checkNodeFieldRequirement)...)
}

func checkNodeLabelRequirement(path *field.Path, requirement corev1.NodeSelectorRequirement) field.ErrorList {
	errs := metavalidation.ValidateLabelName(requirement.Key, path.Child("key"))
	values, count := path.Child("values"), len(requirement.Values)
	switch requirement.Operator {
	case corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn:
		if count == 0 {
			errs = append(errs, field.Required(values, "must be specified when `operator` is 'In' or 'NotIn'"))
		}
	case corev1.NodeSelectorOpExists, corev1.NodeSelectorOpDoesNotExist:
		if count > 0 {
			errs = append(errs, field.Forbidden(values, "may not be specified when `operator` is 'Exists' or 'DoesNotExist'"))
		}
	case corev1.NodeSelectorOpGt, corev1.NodeSelectorOpLt:
		if count != 1 {
			errs = append(errs, field.Required(values, "must be specified single value when `operator` is 'Lt' or 'Gt'"))
		}
	default:
		errs = append(errs, field.Invalid(path.Child("operator"), requirement.Operator, "not a valid selector operator"))
	}
	return errs
}

func checkNodeFieldRequirement(path *field.Path, requirement corev1.NodeSelectorRequirement) field.ErrorList {
	var errs field.ErrorList
	if requirement.Operator != corev1.NodeSelectorOpIn && requirement.Operator != corev1.NodeSelectorOpNotIn {
		errs = Invalid(path.Child("operator"), requirement.Operator, "not a valid selector operator")
	} else if len(requirement.Values) != 1 {
		errs = append(errs, field.Required(path.Child("values"), "must be only one value when `operator` is 'In' or 'NotIn' for node field selector"))
	}
	if requirement.Key != metav1.ObjectNameField {
		errs = append(errs, field.Invalid(path.Child("key"), requirement.Key, "not a valid field selector key"))
	}
	return errs
}

func checkPodAffinity(path *field.Path, affinity corev1.PodAffinity) field.ErrorList {
	return append(each(path.Child(required), affinity.RequiredDuringSchedulingIgnoredDuringExecution, checkPodTerm),
		each(path.Child(preferred), affinity.PreferredDuringSchedulingIgnoredDuringExecution,
			func(path *field.Path, term corev1.WeightedPodAffinityTerm) field.ErrorList {
				return append(checkWeight(path, term.Weight), checkPodTerm(path.Child("podAffinityTerm"), term.PodAffinityTerm)...)
			})...)
}

func checkPodTerm(path *field.Path, term corev1.PodAffinityTerm) field.ErrorList {
	return slices.Concat(
		checkTopologyKey(path, term.TopologyKey),
		checkSelector(path.Child("labelSelector"), term.LabelSelector),
		checkSelector(path.Child("namespaceSelector"), term.NamespaceSelector),
	)
}

// Spread checks topology spread constraints.
func Spread(path *field.Path, constraints []corev1.TopologySpreadConstraint) field.ErrorList {
	return each(path, constraints, func(path *field.Path, constraint corev1.TopologySpreadConstraint) field.ErrorList {
		errs := slices.Concat(
			checkTopologyKey(path, constraint.TopologyKey),
			checkSelector(path.Child("labelSelector"), constraint.LabelSelector),
			OneOf(path.Child("whenUnsatisfiable"), constraint.WhenUnsatisfiable, corev1.DoNotSchedule, corev1.ScheduleAnyway),
		)
		if constraint.MaxSkew < 1 {
			errs = append(errs, field.Invalid(path.Child("maxSkew"), constraint.MaxSkew, "must be greater than zero"))
		}
		return errs
	})
}

func checkTopologyKey(parent *field.Path, key string) field.ErrorList {
	if key == "" {
		return field.ErrorList{field.Required(parent.Child("topologyKey"), "can not be empty")}
	}
	return metavalidation.ValidateLabelName(key, parent.Child("topologyKey"))
}

func checkSelector(path *field.Path, selector *metav1.LabelSelector) field.ErrorList {
	return metavalidation.ValidateLabelSelector(selector, metavalidation.LabelSelectorValidationOptions{}, path)
}

func checkWeight(parent *field.Path, weight int32) field.ErrorList {
	if weight < 1 || weight > 100 {
		return Invalid(parent.Child("weight"), weight, "must be in the range 1-100")
	}
	return nil
}

func each[T any](path *field.Path, items []T, check func(*field.Path, T) field.ErrorList) field.ErrorList {
	var errs field.ErrorList
	for i, item := range items {
		errs = append(errs, check(path.Index(i), item)...)
	}
	return errs
}
