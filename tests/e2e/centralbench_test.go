//go:build e2e

package e2e

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	"golang.org/x/sync/errgroup"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/lab"
)

// BenchmarkCentralReady times a central of default size from its creation until it is Ready, in turn with a bare client
// that applies the same children.
func BenchmarkCentralReady(b *testing.B) {
	hand := captureChildren(b)
	var operator, floor []float64
	for b.Loop() {
		operator = append(operator, byOperator(b, func() {}).Seconds())
		floor = append(floor, hand.apply(b).Seconds())
	}
	b.Logf("seconds by the operator: %.1f; by hand: %.1f", operator, floor)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(operator), "s-operator")
	b.ReportMetric(median(floor), "s-by-hand")
	b.ReportMetric(median(operator)/median(floor), "times-the-floor")
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

func byOperator(b *testing.B, meanwhile func()) time.Duration {
	central := survivorCentral()
	central.Spec = ovnv1alpha1.OVNCentralSpec{TargetClusterRef: central.Spec.TargetClusterRef, TLS: central.Spec.TLS}
	central.Spec.Northd.Deployment.PreStopSleepSeconds = new(int64(0))
	defer awaitNothingOfSurvivor(b, survivorKinds)
	defer discard(b, central)

	began := time.Now()
	must(b, fleet.Management.Create(b.Context(), central))
	await(b, "the central to be ready", func(ctx context.Context) error {
		err := fleet.Management.Get(ctx, client.ObjectKeyFromObject(central), central)
		if meanwhile(); err == nil && !meta.IsStatusConditionTrue(central.Status.Conditions, "Ready") {
			return fmt.Errorf("its conditions are %+v", central.Status.Conditions)
		}
		return err
	})
	return time.Since(began)
}

// children are those of one central, by kind and name.
type children map[string]client.Object

// captureChildren looks all along, since the Jobs that create the databases do not stay.
func captureChildren(b *testing.B) children {
	found := children{}
	byOperator(b, func() {
		for _, list := range []client.ObjectList{
			&certmanagerv1.CertificateList{}, &corev1.ConfigMapList{}, &corev1.ServiceList{}, &corev1.PersistentVolumeClaimList{},
			&batchv1.JobList{}, &batchv1.CronJobList{}, &policyv1.PodDisruptionBudgetList{}, &appsv1.StatefulSetList{}, &appsv1.DeploymentList{},
		} {
			must(b, fleet.Target.List(b.Context(), list, client.InNamespace(lab.TestNamespace), client.MatchingLabels{"app.kubernetes.io/instance": survivor}))
			must(b, meta.EachListItem(list, func(item runtime.Object) error {
				obj := item.(client.Object)
				found[fmt.Sprintf("%T %s", obj, obj.GetName())] = obj
				return nil
			}))
		}
	})
	for key, obj := range found {
		obj.SetResourceVersion("")
		obj.SetAnnotations(nil)
		obj.SetManagedFields(nil)
		switch obj := obj.(type) {
		case *batchv1.Job:
			obj.Spec.Selector = nil
			for _, label := range []string{batchv1.ControllerUidLabel, "controller-uid"} {
				delete(obj.Spec.Template.Labels, label)
			}
		case *corev1.PersistentVolumeClaim:
			// The StatefulSets make the claims of the members that join.
			if obj.Spec.VolumeName = ""; strings.HasSuffix(obj.Name, "-1") || strings.HasSuffix(obj.Name, "-2") {
				delete(found, key)
			}
		}
	}
	return found
}

// apply waits only for what a child needs, and does all else at once. The Services keep their addresses.
func (c children) apply(b *testing.B) time.Duration {
	defer func() {
		for _, label := range []string{"app.kubernetes.io/instance", child.LabelOwnerName} {
			_, err := inTestNamespace(context.WithoutCancel(b.Context()), "delete", survivorKinds, "--selector="+label+"="+survivor)
			must(b, err)
		}
		awaitNothingOfSurvivor(b, survivorKinds)
	}()
	began := time.Now()
	var northd *appsv1.Deployment
	var sets []*appsv1.StatefulSet
	var first, databases errgroup.Group
	for _, obj := range c {
		switch obj := obj.DeepCopyObject().(type) {
		case *appsv1.StatefulSet:
			sets = append(sets, obj)
		case *appsv1.Deployment:
			northd = obj
		case client.Object:
			first.Go(func() error { return fleet.Target.Create(b.Context(), obj) })
		}
	}
	must(b, first.Wait())
	ids := make([][]string, len(sets))
	for i, set := range sets {
		databases.Go(func() (err error) {
			ids[i], err = startMembers(b.Context(), set)
			return err
		})
	}
	must(b, databases.Wait())
	for i, variable := range northd.Spec.Template.Spec.Containers[0].Env {
		northd.Spec.Template.Spec.Containers[0].Env[i].Value = strings.NewReplacer(slices.Concat(ids...)...).Replace(variable.Value)
	}
	must(b, fleet.Target.Create(b.Context(), northd))
	await(b, "the children to be ready", func(ctx context.Context) error {
		for _, set := range sets {
			if err := fleet.Target.Get(ctx, client.ObjectKeyFromObject(set), set); err != nil || !rollout.StatefulSetDone(set) {
				return errors.Join(err, fmt.Errorf("%s has %+v", set.Name, set.Status))
			}
		}
		if err := fleet.Target.Get(ctx, client.ObjectKeyFromObject(northd), northd); err != nil || !rollout.DeploymentDone(northd) {
			return errors.Join(err, fmt.Errorf("northd has %+v", northd.Status))
		}
		return nil
	})
	return time.Since(began)
}

// startMembers gives the StatefulSet the cluster ID that its Job reports, and joins the other members to the first. It
// returns the captured ID and the new one.
func startMembers(ctx context.Context, set *appsv1.StatefulSet) (ids []string, err error) {
	variables := set.Spec.Template.Spec.Containers[0].Env
	id := &variables[slices.IndexFunc(variables, func(v corev1.EnvVar) bool { return v.Name == "CLUSTER_ID" })].Value
	err = awaitContainers(ctx, map[string]string{batchv1.JobNameLabel: set.Name + "-create"}, 1, func(state corev1.ContainerState) bool {
		if state.Terminated != nil {
			ids = []string{*id, strings.TrimSpace(state.Terminated.Message)}
		}
		return ids != nil
	})
	join, readErr := os.ReadFile(filepath.Join(fleet.Lab.Checkout, "operators/ovn/internal/ovsdb/scripts/join.sh"))
	if err := errors.Join(err, readErr); err != nil {
		return nil, err
	}
	*id = ids[1]
	if err := fleet.Target.Create(ctx, set); err != nil {
		return nil, err
	}
	if err := awaitContainers(ctx, set.Spec.Selector.MatchLabels, 3, func(state corev1.ContainerState) bool { return state.Running != nil }); err != nil {
		return nil, err
	}
	var joins errgroup.Group
	for _, member := range []string{set.Name + "-1", set.Name + "-2"} {
		joins.Go(func() error {
			_, err := besideOutput(ctx, member, "bash", "-c",
				`exec bash -c "$0" join.sh "$(. /scripts/common.sh; . /scripts/database.sh; raft_address 0)"`, string(join))
			return err
		})
	}
	return ids, joins.Wait()
}

func awaitContainers(ctx context.Context, labels client.MatchingLabels, count int, wanted func(corev1.ContainerState) bool) error {
	return fleet.Lab.Await(ctx, fmt.Sprint("the pods of ", labels), func(ctx context.Context) error {
		var list corev1.PodList
		err := fleet.Target.List(ctx, &list, client.InNamespace(lab.TestNamespace), labels)
		found := slices.DeleteFunc(list.Items, func(pod corev1.Pod) bool {
			return len(pod.Status.ContainerStatuses) == 0 || !wanted(pod.Status.ContainerStatuses[0].State)
		})
		if err == nil && len(found) < count {
			return fmt.Errorf("%d of %d are that far", len(found), count)
		}
		return err
	})
}
