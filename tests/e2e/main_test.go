//go:build e2e

// Package e2e tests packets and faults on a running lab. Each test starts from docs/examples and leaves them ready.
package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/e2e-framework/pkg/env"
	"sigs.k8s.io/e2e-framework/pkg/envconf"
	"sigs.k8s.io/e2e-framework/pkg/features"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/vyos"
)

var (
	environment env.Environment
	fleet       *demo.Demo
)

func TestMain(m *testing.M) {
	l, err := lab.Open(io.Discard)
	if err == nil && !l.Running() {
		err = lab.ErrNotRunning
	}
	if err == nil {
		fleet, err = demo.New(l)
	}
	if err != nil {
		log.Fatal(err)
	}
	// A step builds on the one before, so a feature ends at its first failure.
	environment = env.NewWithConfig(envconf.NewWithKubeConfig(l.Dir.Kubeconfig(site.Management)).WithFailFast())
	environment.Setup(func(ctx context.Context, _ *envconf.Config) (context.Context, error) {
		return ctx, fleet.ApplyExamples(ctx)
	})
	os.Exit(environment.Run(m))
}

// step is one assessment of a feature.
type step struct {
	name string
	run  func(t *testing.T)
}

func scenario(t *testing.T, steps ...step) {
	t.Helper()
	// This comes after the test's own deferred calls, which take its faults away.
	t.Cleanup(func() { must(t, fleet.ApplyExamples(context.WithoutCancel(t.Context()))) })
	feature := features.New("scenario")
	for _, s := range steps {
		feature.Assess(s.name, func(ctx context.Context, t *testing.T, _ *envconf.Config) context.Context {
			s.run(t)
			return ctx
		})
	}
	environment.Test(t, feature.Feature())
}

func must(t testing.TB, err error) {
	t.Helper()
	testenv.Must(t, err)
}

func await(t testing.TB, what string, check func(context.Context) error) {
	t.Helper()
	must(t, fleet.Lab.Await(t.Context(), what, check))
}

func inDemo(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: site.DemoNamespace, Name: name}
}

// awaitCondition waits until a resource on the management cluster gives the reason for its present spec.
func awaitCondition[T reconcile.Object](t *testing.T, name, condition, reason string) (found T) {
	t.Helper()
	await(t, fmt.Sprintf("%s of %T %s to say %s", condition, found, name, reason), func(ctx context.Context) error {
		found = reconcile.NewObject[T]()
		if err := fleet.Management.Get(ctx, client.ObjectKey{Namespace: site.DemoNamespace, Name: name}, found); err != nil {
			return err
		}
		conditions := found.CommonStatus().Conditions
		if c := meta.FindStatusCondition(conditions, condition); c == nil || c.Reason != reason || c.ObservedGeneration != found.GetGeneration() {
			return fmt.Errorf("its conditions are %+v", conditions)
		}
		return nil
	})
	must(t, testenv.CheckStatus(found))
	return found
}

func awaitGone(t *testing.T, c client.Client, obj client.Object) {
	t.Helper()
	await(t, obj.GetName()+" to go", func(ctx context.Context) error {
		if err := c.Get(ctx, client.ObjectKeyFromObject(obj), obj); err != nil {
			return client.IgnoreNotFound(err)
		}
		return fmt.Errorf("it has finalizers %v", obj.GetFinalizers())
	})
}

func edit(t *testing.T, c client.Client, obj client.Object, change func()) {
	t.Helper()
	must(t, c.Get(t.Context(), client.ObjectKeyFromObject(obj), obj))
	before := obj.DeepCopyObject().(client.Object)
	change()
	patchObject(t, c, obj, client.MergeFrom(before))
}

// patchObject outlasts the moment in which the API server still calls the webhook of a replica that a test has killed.
func patchObject(t *testing.T, c client.Client, obj client.Object, patch client.Patch) {
	t.Helper()
	var err error
	await(t, "a webhook to answer", func(ctx context.Context) error {
		if err = c.Patch(ctx, obj, patch); apierrors.IsInternalError(err) {
			return err
		}
		return nil
	})
	must(t, err)
}

func on(t *testing.T, machine string, command ...string) string {
	t.Helper()
	output, err := fleet.Lab.Output(t.Context(), machine, command...)
	must(t, err)
	return output
}

func northd(t *testing.T, command ...string) string {
	t.Helper()
	output, err := fleet.Northd(t.Context(), command...)
	must(t, err)
	return output
}

func ping(t *testing.T, from, to site.Node) {
	t.Helper()
	_, err := fleet.Ping(t.Context(), from, to)
	must(t, err)
}

func pods(t *testing.T, c client.Client, namespace string, labels client.MatchingLabels) []corev1.Pod {
	t.Helper()
	var list corev1.PodList
	must(t, c.List(t.Context(), &list, client.InNamespace(namespace), labels))
	return list.Items
}

// signalPod reaches every process of a pod's running containers, past the kubelet.
func signalPod(ctx context.Context, pod *corev1.Pod, signal string) error {
	err := errors.New(pod.Name + " runs no container")
	for _, container := range pod.Status.ContainerStatuses {
		if container.State.Running == nil {
			continue
		}
		_, err = fleet.Lab.Output(ctx, pod.Spec.NodeName, "ctr", "--namespace=k8s.io", "tasks", "kill", "--all", "--signal="+signal,
			strings.TrimPrefix(container.ContainerID, "containerd://"))
		if err != nil {
			break
		}
	}
	return err
}

func statsOf(t *testing.T, router string) (stats vyos.Stats) {
	t.Helper()
	must(t, json.Unmarshal([]byte(on(t, router, "vyos-double", "stats")), &stats))
	return stats
}

// commits counts the changes to a router, once it is idle, and checks that none of them left anything amiss.
func commits(t *testing.T, router string) int {
	t.Helper()
	var stats vyos.Stats
	await(t, router+" to have no session open", func(context.Context) error {
		if stats = statsOf(t, router); stats.OpenSessions > 0 {
			return fmt.Errorf("it has %d", stats.OpenSessions)
		}
		return nil
	})
	if stats != (vyos.Stats{Commits: stats.Commits}) {
		t.Errorf("%s was mistreated: %+v", router, stats)
	}
	return stats.Commits
}

func runningConfig(t *testing.T, router string) string {
	t.Helper()
	running, err := fleet.RunningConfig(t.Context(), router)
	must(t, err)
	return running
}
