//go:build e2e && soak

package e2e

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

const (
	wipe           = `find . -mindepth 1 -delete`
	spoilTheHeader = `head -c 500 /dev/urandom | dd of="$0" conv=notrunc status=none`
)

// soak makes a step of faults that happen under traffic.
func soak(name string, faults func(t *testing.T)) step {
	return step{name, func(t *testing.T) { underTraffic(t, func() { faults(t) }) }}
}

// ofBoth names the member with that ordinal in each database.
func ofBoth(ordinals ...int) (members []string) {
	for _, ordinal := range ordinals {
		members = append(members, fmt.Sprintf("%s-nb-%d", demo.OVN, ordinal), fmt.Sprintf("%s-sb-%d", demo.OVN, ordinal))
	}
	return members
}

func leaders(t *testing.T) []string {
	t.Helper()
	status := awaitWell(t).Status
	return []string{status.Northbound.Leader, status.Southbound.Leader}
}

func podOf(t *testing.T, member string) *corev1.Pod {
	t.Helper()
	pod := &corev1.Pod{ObjectMeta: inDemo(member)}
	must(t, fleet.Target.Get(t.Context(), client.ObjectKeyFromObject(pod), pod))
	return pod
}

// crash stops the servers dead, runs a script in their volumes, and has their pods replaced.
func crash(t *testing.T, script string, members ...string) {
	t.Helper()
	signal := func(name string) {
		for _, member := range members {
			must(t, signalPod(t.Context(), podOf(t, member), name))
		}
	}
	signal("SIGSTOP")
	for _, member := range members {
		inVolume(t, member, script)
	}
	signal("SIGKILL")
	inCluster(t, site.Target, append([]string{"delete", "pod"}, members...)...)
}

// drop discards the packets that enter a node, or leave its pods, and fit one of nft's matches. Its end tells whether
// there were any.
func drop(t *testing.T, node string, matches ...string) (mend func() bool) {
	t.Helper()
	table := "ip cut_" + rand.Text()
	// This comes before kube-proxy rewrites an address.
	on(t, node, "nft", fmt.Sprintf("table %s { chain cut { type filter hook prerouting priority -300; %s counter drop; }; }",
		table, strings.Join(matches, " counter drop; ")))
	return func() bool {
		counters := on(t, node, "nft", "list table "+table)
		on(t, node, "nft", "delete table "+table)
		return strings.Count(counters, "packets 0 ") < len(matches)
	}
}

// cutOff drops all of a member's packets.
func cutOff(t *testing.T, pod *corev1.Pod) (mend func() bool) {
	t.Helper()
	return drop(t, pod.Spec.NodeName, "ip saddr "+pod.Status.PodIP, "ip daddr "+pod.Status.PodIP)
}

// awaitMember waits until the Northbound's status has the member in that state.
func awaitMember(t *testing.T, name string, state ovnv1alpha1.MemberState) {
	t.Helper()
	await(t, fmt.Sprintf("%s to be %s", name, state), func(context.Context) error {
		members := requestPass[*ovnv1alpha1.OVNCentral](t, demo.OVN).Status.Northbound.Members
		for _, member := range members {
			if member.Name == name && member.State == state {
				return nil
			}
		}
		return fmt.Errorf("the members are %+v", members)
	})
}

func TestSoakLostFiles(t *testing.T) {
	lose := func(script string, pick func(*testing.T) []string) func(*testing.T) {
		return func(t *testing.T) {
			members := pick(t)
			expectNewServers(t, func() { crash(t, script, members...) }, members...)
			for _, member := range members {
				inVolume(t, member, `rm -f "$0".aside-*`)
			}
		}
	}
	var steps []step
	for ordinal := range 3 {
		steps = append(steps, soak(fmt.Sprintf("member %d is wiped", ordinal), lose(wipe, func(*testing.T) []string { return ofBoth(ordinal) })))
	}
	scenario(t, append(steps,
		soak("the leader is wiped", lose(wipe, leaders)),
		soak("the leader's file is corrupt", lose(spoilTheHeader, leaders)),
		soak("the leader is wiped while it runs", func(t *testing.T) {
			members := leaders(t)
			expectNewServers(t, func() {
				for _, member := range members {
					inVolume(t, member, wipe)
				}
			}, members...)
		}),
	)...)
}

func TestSoakFaultsThatNeedNoRepair(t *testing.T) {
	scenario(t,
		soak("all members are killed in mid-write", func(t *testing.T) {
			expectNewServers(t, func() { crash(t, `printf 'OVSDB CLUSTER 99 %040d\n{"te' 0 >>"$0"`, ofBoth(0, 1, 2)...) })
		}),
		soak("the leader is cut off", func(t *testing.T) {
			members := leaders(t)
			expectNewServers(t, func() {
				for _, member := range members {
					defer cutOff(t, podOf(t, member))()
				}
				awaitMember(t, members[0], ovnv1alpha1.MemberDisconnected)
				for range 10 {
					requestPass[*ovnv1alpha1.OVNCentral](t, demo.OVN)
				}
			})
		}),
	)
}

// whileSuspended keeps the operator from seeing a change half made.
func whileSuspended(t *testing.T, members []string, change func(member string)) {
	t.Helper()
	editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) { spec.Suspend = true })
	defer editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) { spec.Suspend = false })
	awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Suspended", "ReconciliationSuspended")
	for _, member := range members {
		change(member)
	}
}

func TestSoakTooFewFiles(t *testing.T) {
	members := []string{demo.OVN + "-nb-0", demo.OVN + "-nb-1", demo.OVN + "-nb-2"}
	scenario(t,
		soak("two files are lost, and are put back", func(t *testing.T) {
			expectNewServers(t, func() {
				crash(t, `mv "$0" elsewhere`, members[:2]...)
				awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Stalled", "QuorumLost")
				whileSuspended(t, members[:2], func(member string) { inVolume(t, member, `mv elsewhere "$0"`) })
			})
		}),
		soak("all files go under running members, which write them again", func(t *testing.T) {
			expectNewServers(t, func() {
				whileSuspended(t, members, func(member string) { inVolume(t, member, wipe) })
				awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Stalled", "OperationRefused")
				whileSuspended(t, members, func(member string) {
					inCluster(t, site.Target, "exec", member, "--", "ovs-appctl", "--target=ovsdb-server", "ovsdb-server/compact")
					inVolume(t, member, `until [[ -e $0 ]]; do ((SECONDS < 60)); sleep 0.1; done`)
				})
			})
		}),
	)
}

func TestSoakReplacement(t *testing.T) {
	scenario(t, soak("a member on a dead node is replaced on request", func(t *testing.T) {
		central, dead := awaitWell(t), site.Target.Nodes()[2].Name()
		var member string
		for name := range serverIDs(central) {
			if databaseOf(name) == "nb" && podOf(t, name).Spec.NodeName == dead {
				member = name
			}
		}
		if member == "" {
			t.Fatalf("%s has no Northbound member", dead)
		}
		expectNewServers(t, func() {
			inCluster(t, site.Target, "cordon", dead)
			defer inCluster(t, site.Target, "uncordon", dead)
			defer cutOff(t, podOf(t, member))()
			kubelet := strings.TrimSpace(on(t, dead, "pgrep", "-x", "kubelet"))
			on(t, dead, "kill", "-STOP", kubelet)
			defer on(t, dead, "kill", "-CONT", kubelet)
			awaitMember(t, member, ovnv1alpha1.MemberUnreachable)

			edit(t, fleet.Management, central, func() {
				metav1.SetMetaDataAnnotation(&central.ObjectMeta, ovnv1alpha1.AnnotationReplaceMember, member+"/"+serverIDs(central)[member])
			})
			awaitMember(t, member, ovnv1alpha1.MemberFollower)
		}, member)
		if node := podOf(t, member).Spec.NodeName; node == dead {
			t.Errorf("%s is still on %s", member, node)
		}
	}))
}

// killAtEachStep runs the change, and kills the operator as soon as the Northbound's status shows each new step.
// Those steps must be among them.
func killAtEachStep(t *testing.T, change func(), done func(ovnv1alpha1.DatabaseStatus) bool, steps ...ovnv1alpha1.OperationStep) {
	t.Helper()
	change()
	var seen []string
	for deadline := time.Now().Add(10 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
		central := &ovnv1alpha1.OVNCentral{ObjectMeta: inDemo(demo.OVN)}
		must(t, fleet.Management.Get(t.Context(), client.ObjectKeyFromObject(central), central))
		switch status := central.Status.Northbound; {
		case time.Now().After(deadline):
			t.Fatalf("after %q, the status is %+v", seen, status)
		case status.Operation == nil && len(seen) > 0 && done(status):
			if t.Logf("the operator was killed at %q", seen); len(steps) > 0 {
				t.Errorf("it was not killed at %q", steps)
			}
			return
		case status.Operation != nil:
			operation := status.Operation
			if now := fmt.Sprint(operation.Type, " ", operation.Step, " ", cmp.Or(operation.ServerID, operation.Member)); !slices.Contains(seen, now) {
				seen, steps = append(seen, now), slices.DeleteFunc(steps, func(step ovnv1alpha1.OperationStep) bool { return step == operation.Step })
				killed := killLeader(t, "ovn-operator")
				must(t, fleet.Management.Delete(t.Context(), killed))
				await(t, "another replica to lead", func(context.Context) error {
					if leaderOf(t, "ovn-operator") == killed.Name {
						return fmt.Errorf("%s has the lease", killed.Name)
					}
					return nil
				})
			}
		}
	}
}

func TestSoakOperatorKilledInARepair(t *testing.T) {
	member := demo.OVN + "-nb-0"
	scenario(t, soak("at each step", func(t *testing.T) {
		expectNewServers(t, func() {
			killAtEachStep(t, func() { crash(t, spoilTheHeader, member) }, func(status ovnv1alpha1.DatabaseStatus) bool { return status.ReadyReplicas == 3 },
				ovnv1alpha1.StepKick, ovnv1alpha1.StepSetAside, ovnv1alpha1.StepJoin)
		}, member)
		if files := inVolume(t, member, countFilesSetAside); files != "1" {
			t.Errorf("%s files are set aside", files)
		}
		inVolume(t, member, `rm "$0".aside-*`)
	}))
}
