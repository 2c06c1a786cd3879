//go:build e2e && soak

package e2e

import (
	"strings"
	"testing"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

func scaleBoth(t *testing.T, replicas int32) {
	t.Helper()
	editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) {
		spec.Northbound.Replicas, spec.Southbound.Replicas = replicas, replicas
	})
}

// unseatMemberZero makes sure that the leaders are among those that a shrink to one takes out.
func unseatMemberZero(t *testing.T) {
	t.Helper()
	for _, leader := range leaders(t) {
		if strings.HasSuffix(leader, "-0") {
			inCluster(t, site.Target, "delete", "pod", leader)
		}
	}
	awaitWell(t)
}

func TestSoakScaling(t *testing.T) {
	to := func(replicas int32) func(*testing.T) {
		return func(t *testing.T) {
			scaleBoth(t, replicas)
			expectSouthbound(t, int(replicas), 1000)
			requireOnlyMembersListed(t, awaitWell(t))
		}
	}
	scenario(t,
		soak("3 to 5", to(5)),
		step{"member 0 does not lead", unseatMemberZero},
		soak("5 to 1", to(1)),
		soak("1 to 3", to(3)),
	)
}
