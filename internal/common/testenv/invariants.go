package testenv

import (
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
)

// previewed is the one condition that goes with an idle outcome.
const previewed = "Previewed"

// CheckStatus holds a status against the rules that kstatus clients rely on.
func CheckStatus(obj reconcile.Object) error {
	status := obj.CommonStatus()
	var errs []error
	check := func(holds bool, rule string) {
		if !holds {
			errs = append(errs, fmt.Errorf("%s breaks the rule that %s: %+v", obj.GetName(), rule, status))
		}
	}
	raised := func(name string) bool { return meta.IsStatusConditionTrue(status.Conditions, name) }
	stalled, reconciling := raised(api.ConditionStalled), raised(api.ConditionReconciling)

	check(!stalled || !reconciling, "Stalled and Reconciling exclude each other")
	check(!raised(api.ConditionReady) || !stalled && !reconciling, "a Ready resource is neither Stalled nor Reconciling")
	check(!meta.IsStatusConditionFalse(status.Conditions, api.ConditionReady) || stalled || reconciling || raised(api.ConditionSuspended) || raised(previewed),
		"a resource that is not Ready is Stalled, Reconciling, Suspended or at the end of a dry run")
	check(status.ObservedGeneration <= obj.GetGeneration(), "status is not ahead of the spec")
	for _, name := range []string{api.ConditionStalled, api.ConditionReconciling, api.ConditionSuspended} {
		check(raised(name) || meta.FindStatusCondition(status.Conditions, name) == nil, name+" is True or absent")
	}
	for _, condition := range status.Conditions {
		check(condition.Message != "", condition.Type+" has a message")
	}
	return errors.Join(errs...)
}
