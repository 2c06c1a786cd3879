//go:build e2e

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/lab"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

const (
	survivor       = "survivor"
	survivorNorthd = "deployment/" + survivor + "-northd"
	survivorKinds  = "all,configmaps,certificates,secrets,poddisruptionbudgets,persistentvolumeclaims"
)

// survivorCentral is small where that takes nothing from the test, since the lab shares few cores.
func survivorCentral() *ovnv1alpha1.OVNCentral {
	return &ovnv1alpha1.OVNCentral{ObjectMeta: ofSurvivor(""), Spec: ovnv1alpha1.OVNCentralSpec{
		TargetClusterRef: &api.TargetClusterRef{Name: site.Target.Name},
		TLS:              ovnv1alpha1.TLSSpec{IssuerRef: api.IssuerRef{Name: "ovn-ca"}},
		Northbound:       ovnv1alpha1.DatabaseSpec{Replicas: 1},
		Northd:           ovnv1alpha1.NorthdSpec{Deployment: ovnv1alpha1.DeploymentSpec{Replicas: 1, PreStopSleepSeconds: new(int64(0))}},
		// The test says when a run starts.
		Backup: ovnv1alpha1.BackupSpec{Schedule: "0 0 29 2 *", RetentionDays: new(int32(2)), S3: &ovnv1alpha1.S3Spec{
			Endpoint: "https://" + site.S3Address(), Bucket: site.S3Bucket, Prefix: backupPrefix,
			CredentialsSecretRef: ovnv1alpha1.SecretRef{Name: site.S3Secret},
		}},
	}}
}

func TestCentralKeepsItsData(t *testing.T) {
	central := survivorCentral()
	t.Cleanup(func() {
		releaseMember(t)
		discard(t, central)
	})
	change := func(t *testing.T, change func()) { edit(t, fleet.Management, central, change) }
	var clusterID string
	var firstRun []string

	scenario(t,
		step{"a central with a logical switch is ready", func(t *testing.T) {
			must(t, fleet.Management.Create(t.Context(), central))
			clusterID = awaitSurvivor(t, "Ready", "AllReady").Status.Southbound.ClusterID
			besideNorthd(t, "ovn-nbctl", "--timeout=60", "--wait=sb", "ls-add", "precious")
		}},
		step{"the plugin's backup writes snapshots that hold it, and uploads them", func(t *testing.T) {
			var taken struct{ Snapshot string }
			must(t, json.Unmarshal([]byte(pluginBackup(t, "--output=json")), &taken))
			if firstRun = requireSnapshots(t, 2, 2); firstRun[0] != "nb-"+taken.Snapshot+".backup" {
				t.Fatalf("the plugin names %q, and the volume has %q", taken.Snapshot, firstRun)
			}
		}},

		step{"with Southbound member 0 down, a relay is added and serves on its node port", func(t *testing.T) {
			holdMemberDown(t)
			awaitSurvivor(t, "SouthboundReady", "StatefulSetProgressing")
			change(t, func() {
				central.Spec.Relay = &ovnv1alpha1.RelaySpec{Replicas: 1, ExternallyReachable: true, NodePort: 31661}
			})
			status := awaitSurvivor(t, "RelayReady", "DeploymentReady").Status
			awaitSwitchAt(t, status.RelayAddress)
			awaitSwitchAt(t, status.RelayDBAddress)
			besideNorthd(t, "ovn-sbctl", "--timeout=60", "--no-leader-only", "--db="+status.RelayDBAddress,
				"chassis-add", "through-the-relay", "geneve", "192.0.2.1")
			besideNorthd(t, "ovn-sbctl", "--timeout=60", "wait-until", "chassis", "through-the-relay")
		}},
		step{"with it still down, a changed spec stops no other member", func(t *testing.T) {
			last := &corev1.Pod{ObjectMeta: ofSurvivor("-sb-2")}
			must(t, fleet.Target.Get(t.Context(), client.ObjectKeyFromObject(last), last))
			before := last.UID
			for _, tolerations := range [][]corev1.Toleration{{{Key: "lab.invalid/any", Operator: corev1.TolerationOpExists}}, nil} {
				change(t, func() { central.Spec.Southbound.Tolerations = tolerations })
				await(t, "the StatefulSet's controller to see the change", func(ctx context.Context) error {
					members := &appsv1.StatefulSet{ObjectMeta: ofSurvivor("-sb")}
					err := fleet.Target.Get(ctx, client.ObjectKeyFromObject(members), members)
					if err == nil && (len(members.Spec.Template.Spec.Tolerations) != len(tolerations) || members.Status.ObservedGeneration < members.Generation) {
						return fmt.Errorf("its status is %+v", members.Status)
					}
					return err
				})
			}
			must(t, fleet.Target.Get(t.Context(), client.ObjectKeyFromObject(last), last))
			if last.UID != before || last.DeletionTimestamp != nil {
				t.Fatal("member 2 was stopped")
			}
		}},
		step{"with it still down, the relay moves and is removed", func(t *testing.T) {
			change(t, func() { central.Spec.Relay.NodePort = 31662 })
			moved := awaitSurvivor(t, "RelayReady", "DeploymentReady").Status.RelayDBAddress
			if !strings.HasSuffix(moved, ":31662") {
				t.Fatalf("the relay is at %s", moved)
			}
			awaitSwitchAt(t, moved)
			change(t, func() { central.Spec.Relay = nil })
			awaitSurvivor(t, "RelayReady", "RelayNotRequired")
		}},
		step{"a run that gets no Southbound snapshot prunes nothing", func(t *testing.T) {
			plantOldSnapshots(t, firstRun[0])
			runBackup(t, "misdirected", false, corev1.EnvVar{Name: "OVN_SB_DB", Value: central.Status.Northbound.InternalDBAddress})
			requireSnapshots(t, 5, 2)
		}},
		step{"with the member still down, a backup prunes and uploads", func(t *testing.T) {
			runBackup(t, "second", true)
			requireListed(t, requireSnapshots(t, 6, 6))
			if ready := awaitSurvivor(t, "BackupReady", "BackupScheduled").Status.Southbound.ReadyReplicas; ready != 2 {
				t.Fatalf("%d members are ready", ready)
			}
		}},

		step{"member 0, started on an empty volume, joins the cluster that there is", func(t *testing.T) {
			node, folder := volumeOf(t, lab.TestNamespace, "db-"+survivor+"-sb-0")
			on(t, node, "find", folder, "-mindepth", "1", "-delete")
			releaseMember(t)
			await(t, "member 0 to join", func(ctx context.Context) error {
				report, err := besideOutput(ctx, survivor+"-sb-0", "ovs-appctl", "--target=/run/ovn/ovsdb-server.ctl", "cluster/status", "OVN_Southbound")
				if err == nil && !strings.Contains(report, clusterID) {
					t.Fatalf("it is in another cluster than %s:\n%s", clusterID, report)
				}
				if err == nil && !strings.Contains(report, "Status: cluster member") {
					return fmt.Errorf("it reports:\n%s", report)
				}
				return err
			})
			member, _, _ := strings.Cut(awaitSurvivor(t, "SouthboundReady", "StatefulSetReady").Status.Southbound.InternalDBAddress, ",")
			awaitSwitchAt(t, member)
		}},

		step{"deleted and created again, it has the switch and the snapshots", func(t *testing.T) {
			must(t, fleet.Management.Delete(t.Context(), central))
			awaitGone(t, fleet.Management, central)
			awaitNothingOfSurvivor(t, "pods")
			central = survivorCentral()
			central.Spec.Backup.S3.CredentialsSecretRef.Name = "absent"
			must(t, fleet.Management.Create(t.Context(), central))
			if id := awaitSurvivor(t, "NorthdReady", "DeploymentReady").Status.Southbound.ClusterID; id != clusterID {
				t.Fatalf("the cluster was %s and is %s", clusterID, id)
			}
			besideNorthd(t, "ovn-nbctl", "--timeout=60", "get", "logical_switch", "precious", "name")
			requireSnapshots(t, 6, 6)
		}},
		step{"without its S3 credentials, a run fails but leaves snapshots", func(t *testing.T) {
			runBackup(t, "third", false)
			awaitSurvivor(t, "BackupReady", "BackupJobFailed")
			requireSnapshots(t, 8, 6)
		}},
		step{"with them, the next scheduled run makes up for it", func(t *testing.T) {
			cronJob := backupCronJob(t)
			change(t, func() {
				central.Spec.Backup.S3.CredentialsSecretRef.Name = site.S3Secret
				central.Spec.Backup.Schedule = fmt.Sprintf("%d * * * *", cronJob.CreationTimestamp.Add(time.Minute).Minute())
			})
			awaitSurvivor(t, "NorthdReady", "DeploymentReady")
			// That minute may have passed. Kubernetes starts a missed run on any change but one of the schedule.
			edit(t, fleet.Target, cronJob, func() { cronJob.Annotations["lab.invalid/touched"] = "true" })
			awaitSurvivor(t, "BackupReady", "BackupScheduled")
			requireSnapshots(t, 10, 10)
		}},
		step{"with deletionPolicy Delete, nothing is left", func(t *testing.T) {
			discard(t, central)
			awaitNothingOfSurvivor(t, survivorKinds)
		}},
	)
}

func ofSurvivor(suffix string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: lab.TestNamespace, Name: survivor + suffix}
}

func awaitSurvivor(t *testing.T, condition, reason string) (central *ovnv1alpha1.OVNCentral) {
	t.Helper()
	await(t, condition+" to say "+reason, func(ctx context.Context) error {
		central = &ovnv1alpha1.OVNCentral{ObjectMeta: ofSurvivor("")}
		if err := fleet.Management.Get(ctx, client.ObjectKeyFromObject(central), central); err != nil {
			return err
		}
		if c := meta.FindStatusCondition(central.Status.Conditions, condition); c == nil || c.Reason != reason || c.ObservedGeneration != central.Generation {
			return fmt.Errorf("its conditions are %+v", central.Status.Conditions)
		}
		return nil
	})
	must(t, testenv.CheckStatus(central))
	return central
}

// discard also runs when the test's context has ended.
func discard(t testing.TB, central *ovnv1alpha1.OVNCentral) {
	t.Helper()
	ctx := context.WithoutCancel(t.Context())
	policy := client.RawPatch("application/merge-patch+json", []byte(`{"spec": {"deletionPolicy": "Delete"}}`))
	must(t, client.IgnoreNotFound(fleet.Management.Patch(ctx, central, policy)))
	_, err := toolbox.Output(fleet.Lab.Kubectl(ctx, site.Management, "delete", "-n", central.Namespace, "ovncentral", central.Name, "--ignore-not-found", "--timeout=5m"))
	must(t, err)
}

func inTestNamespace(ctx context.Context, args ...string) (string, error) {
	return toolbox.Output(fleet.Lab.Kubectl(ctx, site.Target, append([]string{"--namespace", lab.TestNamespace}, args...)...))
}

func awaitNothingOfSurvivor(t testing.TB, kinds string) {
	t.Helper()
	await(t, "the target to be swept", func(ctx context.Context) error {
		names, err := inTestNamespace(ctx, "get", "--output=name", kinds)
		if err == nil && strings.Contains(names, survivor) {
			return fmt.Errorf("it still has:\n%s", names)
		}
		return err
	})
}

func besideOutput(ctx context.Context, pod string, command ...string) (string, error) {
	return inTestNamespace(ctx, append([]string{"exec", pod, "--"}, command...)...)
}

func besideNorthd(t *testing.T, command ...string) {
	t.Helper()
	_, err := besideOutput(t.Context(), survivorNorthd, command...)
	must(t, err)
}

// awaitSwitchAt asks one Southbound address for what northd has made of the logical switch.
func awaitSwitchAt(t *testing.T, address string) {
	t.Helper()
	await(t, "the switch at "+address, func(ctx context.Context) error {
		rows, err := besideOutput(ctx, survivorNorthd, "ovn-sbctl", "--timeout=5", "--no-leader-only", "--db="+address, "list", "datapath_binding")
		if err == nil && !strings.Contains(rows, "precious") {
			return fmt.Errorf("it has only:\n%s", rows)
		}
		return err
	})
}

// volumeOf returns where a claim's files are.
func volumeOf(t *testing.T, namespace, name string) (node, folder string) {
	t.Helper()
	var claim corev1.PersistentVolumeClaim
	var volume corev1.PersistentVolume
	must(t, fleet.Target.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, &claim))
	must(t, fleet.Target.Get(t.Context(), client.ObjectKey{Name: claim.Spec.VolumeName}, &volume))
	return volume.Spec.NodeAffinity.Required.NodeSelectorTerms[0].MatchExpressions[0].Values[0], volume.Spec.Local.Path
}

// holdMemberDown deletes Southbound member 0 and keeps its pod in the API, so that the StatefulSet starts no other.
func holdMemberDown(t *testing.T) {
	t.Helper()
	pod := &corev1.Pod{ObjectMeta: ofSurvivor("-sb-0")}
	edit(t, fleet.Target, pod, func() { pod.Finalizers = []string{"lab.invalid/held"} })
	must(t, fleet.Target.Delete(t.Context(), pod))
	await(t, "member 0 to stop", func(ctx context.Context) error {
		if err := fleet.Target.Get(ctx, client.ObjectKeyFromObject(pod), pod); err != nil || pod.Status.ContainerStatuses[0].State.Terminated != nil {
			return err
		}
		return fmt.Errorf("it is %s", pod.Status.Phase)
	})
}

func releaseMember(t *testing.T) {
	t.Helper()
	unheld := client.RawPatch("application/merge-patch+json", []byte(`{"metadata": {"finalizers": null}}`))
	must(t, client.IgnoreNotFound(fleet.Target.Patch(context.WithoutCancel(t.Context()), &corev1.Pod{ObjectMeta: ofSurvivor("-sb-0")}, unheld)))
}
