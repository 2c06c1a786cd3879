package webhook

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/switchyard-operators/switchyard/internal/common/check"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// The rules of this file repeat the CRD's, so that they also hold where a looser CRD is installed.

func checkChassisSchema(path *field.Path, spec *v1alpha1.OVNChassisSpec) field.ErrorList {
	var errs field.ErrorList
	require := func(holds bool, at *field.Path, message string) {
		if !holds {
			errs = append(errs, field.Required(at, message))
		}
	}
	require(spec.CentralRef.Name != "", path.Child("centralRef", "name"), "centralRef.name must be set")
	require(len(spec.NodeSelector) > 0, path.Child("nodeSelector"), "nodeSelector must carry at least one label")
	require(spec.Gateway == nil || len(spec.Gateway.NodeSelector) > 0, path.Child("gateway", "nodeSelector"), "gateway.nodeSelector must carry at least one label")
	require(spec.TargetClusterRef == nil || spec.TargetClusterRef.Name != "", path.Child("targetClusterRef", "name"), "target cluster name must be set")
	if image := spec.Image; image != nil {
		require(image.Repository != "", path.Child("image", "repository"), "repository must be set")
		if (image.Tag == "") == (image.Digest == "") {
			errs = append(errs, field.Invalid(path.Child("image"), image, "exactly one of image.tag or image.digest must be set"))
		}
	}
	if threads := spec.OVS.RevalidatorThreads; threads != nil && *threads < 1 {
		errs = append(errs, field.Invalid(path.Child("ovs", "revalidatorThreads"), *threads, "revalidatorThreads must be at least 1"))
	}
	networks := map[string]bool{}
	for i, mapping := range spec.BridgeMappings {
		if networks[mapping.PhysicalNetwork] {
			errs = append(errs, field.Duplicate(path.Child("bridgeMappings").Index(i).Child("physicalNetwork"), mapping.PhysicalNetwork))
		}
		networks[mapping.PhysicalNetwork] = true
	}
	return errs
}

func checkChassisRefsKept(path *field.Path, old, spec *v1alpha1.OVNChassisSpec) field.ErrorList {
	var errs field.ErrorList
	if old.CentralRef != spec.CentralRef {
		errs = check.Invalid(path.Child("centralRef", "name"), spec.CentralRef.Name, "centralRef is immutable")
	}
	switch at, name := path.Child("targetClusterRef"), spec.TargetClusterRef.ClusterName(); {
	case (old.TargetClusterRef == nil) != (spec.TargetClusterRef == nil):
		errs = append(errs, field.Invalid(at, name, "targetClusterRef is immutable (adding or removing it after creation is not permitted)"))
	case old.TargetClusterRef.ClusterName() != name:
		errs = append(errs, field.Invalid(at, name, "targetClusterRef is immutable (the children already exist on the previously named cluster)"))
	}
	return errs
}
