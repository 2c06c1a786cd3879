package webhook

import (
	"context"
	"fmt"
	"slices"

	schedulingv1 "k8s.io/api/scheduling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

const highestNodePort = 32767

var (
	northboundPath = field.NewPath("spec", "northbound")
	southboundPath = field.NewPath("spec", "southbound")
	northdPath     = field.NewPath("spec", "northd", "deployment")
)

func checkCentralName(name string) field.ErrorList {
	if errs := checkNameLength(name, v1alpha1.MaxOVNCentralNameLength, "the children append to it and Kubernetes caps their names"); errs != nil {
		return errs
	}
	if len(validation.IsDNS1035Label(name)) > 0 {
		return invalid(field.NewPath("metadata", "name"), name, "name must start with a letter and hold no dot: Services are named after it")
	}
	return nil
}

type centralRules struct{ reader client.Reader }

type workloadAt struct {
	*v1alpha1.Workload
	path *field.Path
}

func workloads(central *v1alpha1.OVNCentral) []workloadAt {
	return []workloadAt{
		{&central.Spec.Northbound.Workload, northboundPath},
		{&central.Spec.Southbound.Workload, southboundPath},
		{&central.Spec.Northd.Deployment.Workload, northdPath},
	}
}

func (r centralRules) check(ctx context.Context, old, central *v1alpha1.OVNCentral) field.ErrorList {
	deployment := &central.Spec.Northd.Deployment
	errs := slices.Concat(
		checkNodePorts(specs.Northbound(central), specs.Southbound(central)),
		checkDeploymentStrategy(northdPath.Child("strategy"), deployment.Strategy),
		checkSpread(northdPath.Child("topologySpreadConstraints"), deployment.TopologySpreadConstraints),
	)
	for i, workload := range workloads(central) {
		errs = slices.Concat(errs,
			checkResources(workload.path.Child("resources"), workload.Resources),
			checkPlacement(workload.path, &workload.Placement),
			workload.VerticalAutoscaling.Validate(workload.path.Child("verticalAutoscaling")),
		)
		// A class that has since been deleted must not block other edits.
		if old == nil || workloads(old)[i].PriorityClassName != workload.PriorityClassName {
			errs = append(errs, r.checkPriorityClass(ctx, central, workload)...)
		}
	}
	return errs
}

// checkPriorityClass looks only on the management cluster. Admission must not depend on a target being reachable.
func (r centralRules) checkPriorityClass(ctx context.Context, central *v1alpha1.OVNCentral, workload workloadAt) field.ErrorList {
	name, path := workload.PriorityClassName, workload.path.Child("priorityClassName")
	if name == "" {
		return nil
	}
	if problems := validation.IsDNS1123Subdomain(name); len(problems) > 0 || central.TargetCluster() != "" {
		return invalid(path, name, problems...)
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	switch err := r.reader.Get(ctx, client.ObjectKey{Name: name}, &schedulingv1.PriorityClass{}); {
	case apierrors.IsNotFound(err):
		return field.ErrorList{field.NotFound(path, name)}
	case err != nil:
		return field.ErrorList{field.InternalError(path, err)}
	default:
		return nil
	}
}

// checkNodePorts holds for unpublished databases too, so that publishing one later cannot be refused.
func checkNodePorts(north, south specs.Database) field.ErrorList {
	last := func(db specs.Database) int32 { return db.NodePortBase + db.Spec.Replicas - 1 }
	fits := func(path *field.Path, db specs.Database) field.ErrorList {
		if last(db) <= highestNodePort {
			return nil
		}
		return invalid(path.Child("nodePortBase"), db.NodePortBase,
			fmt.Sprintf("nodePortBase %d leaves no room for %d replicas below %d", db.NodePortBase, db.Spec.Replicas, highestNodePort))
	}
	errs := append(fits(northboundPath, north), fits(southboundPath, south)...)
	if north.NodePortBase <= last(south) && south.NodePortBase <= last(north) {
		errs = append(errs, field.Invalid(southboundPath.Child("nodePortBase"), south.NodePortBase, fmt.Sprintf(
			"northbound and southbound nodePort ranges overlap: %d-%d and %d-%d", north.NodePortBase, last(north), south.NodePortBase, last(south))))
	}
	return errs
}
