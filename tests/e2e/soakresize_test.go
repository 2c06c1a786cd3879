//go:build e2e && soak

package e2e

import (
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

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

func TestSoakOperatorKilledInAScale(t *testing.T) {
	to := func(replicas int32, steps ...ovnv1alpha1.OperationStep) func(*testing.T) {
		return func(t *testing.T) {
			before := serverIDs(awaitWell(t))
			killAtEachStep(t, func() {
				editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) { spec.Northbound.Replicas = replicas })
			}, func(status ovnv1alpha1.DatabaseStatus) bool {
				return status.ReadyReplicas == replicas && len(status.Members) == int(replicas)
			}, steps...)
			central := awaitWell(t)
			requireOnlyMembersListed(t, central)
			for member, id := range serverIDs(central) {
				if before[member] != "" && before[member] != id {
					t.Errorf("%s was server %s, and is %s", member, before[member], id)
				}
			}
		}
	}
	scenario(t, soak("3 to 5", to(5, ovnv1alpha1.StepJoin)), soak("5 to 3", to(3, ovnv1alpha1.StepKick, ovnv1alpha1.StepRetire)))
}

func TestSoakRelaysFollowAScale(t *testing.T) {
	to := func(replicas int32) func(*testing.T) {
		return func(t *testing.T) {
			editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) { spec.Southbound.Replicas = replicas })
			status := awaitWell(t).Status
			relays := pods(t, fleet.Target, site.DemoNamespace, client.MatchingLabels{"app.kubernetes.io/component": "sb-relay"})
			serving := 0
			for _, relay := range relays {
				if relay.DeletionTimestamp != nil {
					continue
				}
				serving++
				if source := inCluster(t, site.Target, "exec", relay.Name, "--", "printenv", "OVN_SB_DB"); strings.Count(source, "ssl:") != int(replicas) {
					t.Errorf("%s follows %s", relay.Name, source)
				}
			}
			if serving != 2 {
				t.Errorf("%d relays serve", serving)
			}
			awaitChassisAt(t, status.RelayAddress)
		}
	}
	relay := func(t *testing.T, spec *ovnv1alpha1.RelaySpec) {
		editCentral(t, func(central *ovnv1alpha1.OVNCentralSpec) { central.Relay = spec })
	}
	scenario(t,
		step{"the chassis move to two relays", func(t *testing.T) {
			relay(t, &ovnv1alpha1.RelaySpec{Replicas: 2})
			awaitChassisAt(t, awaitWell(t).Status.RelayAddress)
		}},
		soak("3 to 1", to(1)),
		soak("1 to 3", to(3)),
		step{"and back to the members", func(t *testing.T) {
			relay(t, nil)
			expectSouthbound(t, 3, 1000)
		}},
	)
}
