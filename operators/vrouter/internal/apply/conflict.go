package apply

import (
	"cmp"
	"fmt"
	"slices"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// Conflict holds a config if an older one claims the same router, since each would erase the other.
// The claimants may include the config itself.
func Conflict(config *v1.VRouterConfig, claimants []v1.VRouterConfig) Cause {
	holder := config
	for i := range claimants {
		other := &claimants[i]
		active := other.DeletionTimestamp.IsZero() && other.Spec.TargetRef.Within(other.Namespace)
		if active && other.UID != config.UID && precedence(other, holder) < 0 {
			holder = other
		}
	}
	if holder == config {
		return Cause{}
	}
	return Cause{v1.ReasonTargetConflict, fmt.Sprintf(
		"The older VRouterConfig %s/%s replaces the configuration of the same router: delete one of them, or join their templates in one binding",
		holder.Namespace, holder.Name)}
}

// precedence puts the older config first. Ages are whole seconds, so a tie goes to one that has reached the router.
func precedence(a, b *v1.VRouterConfig) int {
	untried := func(config *v1.VRouterConfig) int {
		if config.Status.ExecStartedTime == nil {
			return 1
		}
		return 0
	}
	return cmp.Or(
		a.CreationTimestamp.Compare(b.CreationTimestamp.Time),
		untried(a)-untried(b),
		slices.Compare([]string{a.Namespace, a.Name}, []string{b.Namespace, b.Name}),
	)
}
