package webhook

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/check"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

const highestNodePort = 32767

var (
	northboundPath = field.NewPath("spec", "northbound")
	southboundPath = field.NewPath("spec", "southbound")
	northdPath     = field.NewPath("spec", "northd", "deployment")
	relayPath      = field.NewPath("spec", "relay")
	jobsPath       = field.NewPath("spec", "jobs")
)

func checkCentralName(name string) field.ErrorList {
	return check.ServiceName(name, v1alpha1.MaxOVNCentralNameLength)
}

type centralRules struct{ reader client.Reader }

type workloadAt struct {
	*api.Workload
	path *field.Path
}

// workloads always has the same entries, with empty ones for absent blocks.
func workloads(central *v1alpha1.OVNCentral) []workloadAt {
	relay, jobs := ptr.Deref(central.Spec.Relay, v1alpha1.RelaySpec{}), ptr.Deref(central.Spec.Jobs, v1alpha1.CentralJobsSpec{})
	return []workloadAt{
		{&central.Spec.Northbound.Workload, northboundPath},
		{&central.Spec.Southbound.Workload, southboundPath},
		{&central.Spec.Northd.Deployment.Workload, northdPath},
		{&relay.Workload, relayPath},
		{&api.Workload{Resources: jobs.Resources, PriorityClassName: jobs.PriorityClassName, Placement: jobs.Placement}, jobsPath},
	}
}

func (r centralRules) check(ctx context.Context, old, central *v1alpha1.OVNCentral) field.ErrorList {
	deployment := &central.Spec.Northd.Deployment
	errs := slices.Concat(
		checkNodePorts(specs.Northbound(central), specs.Southbound(central)),
		checkRelayPort(central),
		checkBackup(&central.Spec.Backup),
		checkDeploymentStrategy(northdPath.Child("strategy"), deployment.Strategy),
		check.Spread(northdPath.Child("topologySpreadConstraints"), deployment.TopologySpreadConstraints),
	)
	for i, workload := range workloads(central) {
		errs = append(errs, check.Workload(workload.path, workload.Workload)...)
		// A class that has since been deleted must not block other edits.
		if old == nil || workloads(old)[i].PriorityClassName != workload.PriorityClassName {
			errs = append(errs, check.PriorityClass(ctx, r.reader, central.TargetCluster(), workload.path, workload.PriorityClassName)...)
		}
	}
	return errs
}

func warnOfCentral(old, central *v1alpha1.OVNCentral) admission.Warnings {
	return slices.Concat(
		warnOfShorterRetention(old, central),
		warnOfSmallerDatabase(northboundPath, specs.Northbound(old), specs.Northbound(central)),
		warnOfSmallerDatabase(southboundPath, specs.Southbound(old), specs.Southbound(central)),
	)
}

// warnOfSmallerDatabase admits a smaller size, which is the way back from one that the storage class refuses.
func warnOfSmallerDatabase(path *field.Path, before, after specs.Database) (warnings admission.Warnings) {
	if after.Spec.Replicas < before.Spec.Replicas {
		warnings = append(warnings, fmt.Sprintf("%s goes from %d to %d: the claims of the members that leave are deleted",
			path.Child("replicas"), before.Spec.Replicas, after.Spec.Replicas))
	}
	if after.FirstClaim().Spec.Resources.Requests.Storage().Cmp(*before.FirstClaim().Spec.Resources.Requests.Storage()) < 0 {
		warnings = append(warnings, fmt.Sprintf("%s goes from %s to %s: no claim is made smaller",
			path.Child("storage", "size"), before.Spec.Storage.Size, after.Spec.Storage.Size))
	}
	return warnings
}

func lastPort(db specs.Database) int32 { return db.NodePortBase + db.Spec.Replicas - 1 }

func checkRelayPort(central *v1alpha1.OVNCentral) field.ErrorList {
	if central.Spec.Relay == nil {
		return nil
	}
	port := central.Spec.Relay.EffectiveNodePort()
	outside := func(name string, db specs.Database) field.ErrorList {
		if port < db.NodePortBase || port > lastPort(db) {
			return nil
		}
		return check.Invalid(relayPath.Child("nodePort"), port,
			fmt.Sprintf("relay nodePort %d falls inside the %s nodePort range %d-%d", port, name, db.NodePortBase, lastPort(db)))
	}
	return append(outside("northbound", specs.Northbound(central)), outside("southbound", specs.Southbound(central))...)
}

// checkNodePorts holds for unpublished databases too, so that publishing one later cannot be refused.
func checkNodePorts(north, south specs.Database) field.ErrorList {
	fits := func(path *field.Path, db specs.Database) field.ErrorList {
		if lastPort(db) <= highestNodePort {
			return nil
		}
		return check.Invalid(path.Child("nodePortBase"), db.NodePortBase,
			fmt.Sprintf("nodePortBase %d leaves no room for %d replicas below %d", db.NodePortBase, db.Spec.Replicas, highestNodePort))
	}
	errs := append(fits(northboundPath, north), fits(southboundPath, south)...)
	if north.NodePortBase <= lastPort(south) && south.NodePortBase <= lastPort(north) {
		errs = append(errs, field.Invalid(southboundPath.Child("nodePortBase"), south.NodePortBase, fmt.Sprintf(
			"northbound and southbound nodePort ranges overlap: %d-%d and %d-%d", north.NodePortBase, lastPort(north), south.NodePortBase, lastPort(south))))
	}
	return errs
}
