//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

func TestPacketsCrossNodes(t *testing.T) {
	nodes := site.Target.Nodes()
	scenario(t,
		step{"each node reaches the next through Geneve", func(t *testing.T) {
			for i, from := range nodes {
				ping(t, from, nodes[(i+1)%len(nodes)])
			}
		}},
		step{"a TCP stream arrives whole", func(t *testing.T) {
			inWorkload := func(script string) []string {
				return []string{"ip", "netns", "exec", demo.Workload, "bash", "-ec", script}
			}
			received := make(chan string, 1)
			go func() {
				output, err := fleet.Lab.Output(t.Context(), nodes[1].Name(), inWorkload("timeout 120 busybox nc -l -p 9000 -e sha256sum")...)
				received <- fmt.Sprint(output, err)
			}()
			await(t, "the echo of the stream's sum", func(ctx context.Context) error {
				_, err := fleet.Lab.Output(ctx, nodes[0].Name(), inWorkload(
					`head -c 5M /dev/urandom >/tmp/stream
					test "$(busybox nc `+demo.WorkloadAddress(nodes[1])+` 9000 </tmp/stream)" = "$(sha256sum </tmp/stream)"`)...)
				return err
			})
			<-received
		}},
	)
}

func TestDatabasesNeedMutualTLS(t *testing.T) {
	var central *ovnv1alpha1.OVNCentral
	scenario(t,
		step{"each database has three members that speak TLS to each other", func(t *testing.T) {
			central = awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Ready", "AllReady")
			for suffix, database := range map[string]string{"nb": "OVN_Northbound", "sb": "OVN_Southbound"} {
				status, err := raftReport(t.Context(), demo.OVN+"-"+suffix+"-0", database)
				must(t, err)
				if !strings.Contains(status, "Status: cluster member") || strings.Count(status, " at ssl:") != 3 {
					t.Errorf("%s:\n%s", database, status)
				}
			}
		}},
		step{"a client needs a certificate from the CA", func(t *testing.T) {
			for _, addresses := range []string{central.Status.Northbound.InternalDBAddress, central.Status.Southbound.InternalDBAddress} {
				member, _, _ := strings.Cut(addresses, ",")
				list := func(remote, keys string) (string, error) {
					return fleet.Northd(t.Context(), "bash", "-ec", `cd /etc/ovn/tls
						openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=stranger -keyout /tmp/stranger.key -out /tmp/stranger.crt 2>/dev/null
						ovsdb-client --timeout=10 -p "$1.key" -c "$1.crt" -C ca.crt list-dbs "$0"`, remote, keys)
				}
				if output, err := list(member, "tls"); err != nil || !strings.Contains(output, "OVN_") {
					t.Errorf("%s refused the issued certificate: %q, %v", member, output, err)
				}
				if output, err := list(member, "/tmp/stranger"); err == nil {
					t.Errorf("%s served a stranger: %q", member, output)
				}
				if output, err := list(strings.Replace(member, "ssl:", "tcp:", 1), "tls"); err == nil {
					t.Errorf("%s served plain TCP: %q", member, output)
				}
			}
		}},
		step{"no container has had to restart", func(t *testing.T) {
			for _, pod := range ovnPods(t) {
				for _, container := range append(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses...) {
					if container.RestartCount > 0 {
						t.Errorf("%s of %s restarted: %+v", container.Name, pod.Name, container.LastTerminationState)
					}
				}
			}
		}},
	)
}

func TestDeletionSweepsTheTarget(t *testing.T) {
	nodes := site.Target.Nodes()
	var chassisBefore string
	registered := func(t *testing.T) string {
		return northd(t, "bash", "-c", "ovn-sbctl --bare --columns=name list chassis | sort")
	}
	scenario(t,
		step{"the network is in use", func(t *testing.T) {
			northd(t, "ovn-nbctl", "--may-exist", "ls-add", "survivor")
			chassisBefore = registered(t)
		}},
		step{"nothing but the volumes stays", func(t *testing.T) {
			for _, obj := range []client.Object{
				&ovnv1alpha1.OVNChassis{ObjectMeta: inDemo(demo.OVN)}, &ovnv1alpha1.OVNCentral{ObjectMeta: inDemo(demo.OVN)},
			} {
				must(t, fleet.Management.Delete(t.Context(), obj))
				awaitGone(t, fleet.Management, obj)
			}
			await(t, "the target to be swept", func(ctx context.Context) error {
				names, err := toolbox.Output(fleet.Lab.Kubectl(ctx, site.Target, "get", "-n", site.DemoNamespace, "-o", "name",
					"all,configmaps,secrets,certificates,poddisruptionbudgets"))
				if err == nil && strings.Contains(names, "/"+demo.OVN) {
					return fmt.Errorf("it still has:\n%s", names)
				}
				return err
			})
		}},
		step{"created again, both have their data and identities, and pass packets", func(t *testing.T) {
			must(t, fleet.ApplyExamples(t.Context()))
			northd(t, "ovn-nbctl", "ls-del", "survivor")
			if after := registered(t); after != chassisBefore || len(strings.Fields(after)) != len(nodes) {
				t.Errorf("the chassis were %q and are %q", chassisBefore, after)
			}
			ping(t, nodes[0], nodes[2])
		}},
	)
}

func ovnPods(t *testing.T) []corev1.Pod {
	t.Helper()
	found := pods(t, fleet.Target, site.DemoNamespace, client.MatchingLabels{"app.kubernetes.io/instance": demo.OVN})
	if len(found) == 0 {
		t.Fatal("there are no OVN pods")
	}
	return found
}
