package webhook

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/check"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

const integrationBridge = "br-int"

func checkChassisName(name string) field.ErrorList {
	return check.NameLength(name, v1alpha1.MaxOVNChassisNameLength,
		"the per-node Jobs append up to 21 characters and Kubernetes caps object names at 63")
}

type chassisRules struct{ reader client.Reader }

func (r chassisRules) check(ctx context.Context, old, chassis *v1alpha1.OVNChassis) field.ErrorList {
	spec, path := &chassis.Spec, field.NewPath("spec")
	errs := slices.Concat(
		checkChassisSchema(path, spec),
		check.Placement(path, &api.Placement{NodeSelector: spec.NodeSelector, Tolerations: spec.Tolerations}),
		checkUpdateStrategy(path.Child("updateStrategy", "maxUnavailable"), spec.UpdateStrategy),
		checkBridges(path, spec),
		check.Resources(path.Child("ovs", "resources"), spec.OVS.Resources),
		check.Resources(path.Child("controller", "resources"), spec.Controller.Resources),
		check.Resources(path.Child("jobs", "resources"), spec.Jobs.Resources),
		spec.VerticalAutoscaling.Validate(path.Child("verticalAutoscaling")),
	)
	if spec.Gateway != nil {
		errs = append(errs, check.Placement(path.Child("gateway"), &api.Placement{NodeSelector: spec.Gateway.NodeSelector})...)
	}
	if old != nil {
		errs = append(errs, checkChassisRefsKept(path, &old.Spec, spec)...)
	}
	// A class that has since been deleted must not block other edits.
	if old == nil || old.Spec.Jobs.PriorityClassName != spec.Jobs.PriorityClassName {
		errs = append(errs, check.PriorityClass(ctx, r.reader, chassis.TargetCluster(), path.Child("jobs"), spec.Jobs.PriorityClassName)...)
	}
	return errs
}

func checkBridges(path *field.Path, spec *v1alpha1.OVNChassisSpec) field.ErrorList {
	var errs field.ErrorList
	bridges := map[string]bool{integrationBridge: true}
	for i, mapping := range spec.BridgeMappings {
		at := path.Child("bridgeMappings").Index(i).Child("bridge")
		if problems := checkBridgeName(at, mapping.Bridge); problems != nil {
			errs = append(errs, problems...)
		} else if bridges[mapping.Bridge] {
			errs = append(errs, field.Duplicate(at, mapping.Bridge))
		}
		bridges[mapping.Bridge] = true
	}
	for i, uplink := range spec.Uplinks {
		errs = append(errs, checkBridgeName(path.Child("uplinks").Index(i).Child("bridge"), uplink.Bridge)...)
		bridges[uplink.Bridge] = true
	}
	for i, uplink := range spec.Uplinks {
		if bridges[uplink.Interface] {
			errs = append(errs, field.Invalid(path.Child("uplinks").Index(i).Child("interface"), uplink.Interface, "must name a node interface, not a bridge"))
		}
	}
	return errs
}

func checkBridgeName(path *field.Path, name string) field.ErrorList {
	switch {
	case name == integrationBridge:
		return check.Invalid(path, name, "must not be the integration bridge, which ovn-controller owns")
	case strings.HasPrefix(name, "-"), strings.HasPrefix(name, "."):
		return check.Invalid(path, name, "must not start with a dash or a dot")
	default:
		return nil
	}
}
