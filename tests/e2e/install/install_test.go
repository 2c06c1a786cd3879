//go:build e2e

// Package install follows docs/install.md on a bare lab. It leaves the examples running, with no operator.
package install

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
	"github.com/switchyard-operators/switchyard/tests/vyos"
)

type fleet struct{ *demo.Demo }

func TestGuide(t *testing.T) {
	l, err := lab.Open(io.Discard)
	testenv.Must(t, err)
	if !l.Running() {
		t.Fatal(`start a lab with "bin/lab up --bare"`)
	}
	d, err := demo.New(l)
	testenv.Must(t, err)
	f, user := fleet{d}, newReader(t, l)
	step := func(name string, run func(t *testing.T)) {
		if !t.Run(name, run) {
			t.FailNow()
		}
	}
	var installed map[string]string
	undisturbed := func(t *testing.T) {
		t.Helper()
		if diff := cmp.Diff(installed, f.state(t)); diff != "" {
			t.Errorf("since the install:\n%s", diff)
		}
	}

	step("the examples turn ready", func(t *testing.T) {
		user.build(t, "1.0.0-rc.1")
		// A user's cluster does not come with the lab's CA.
		testenv.Must(t, toolbox.Run(l.Kubectl(t.Context(), site.Target, "delete", "--namespace=cert-manager",
			"clusterissuer/ovn-ca", "clusterissuer/self-signed", "certificate/ovn-ca", "secret/ovn-ca")))
		user.follow(t, "The plugin", "Namespaces", "A target cluster", "The operators", "What OVN needs")
		testenv.Must(t, f.ApplyExamples(t.Context()))
		f.awaitOperators(t, user.version)
		f.northd(t, "ovn-nbctl", "ls-add", "keepsake")
		installed = f.state(t)
	})
	step("an upgrade disturbs nothing", func(t *testing.T) {
		user.build(t, "1.0.0")
		user.follow(t, "Upgrade")
		f.awaitOperators(t, user.version)
		undisturbed(t)
	})
	step("a certificate is replaced", func(t *testing.T) {
		certificate := func() string {
			return f.kubectl(t, "get", "secret/vrouter-operator-tls", `--output=jsonpath={.data.tls\.crt}`)
		}
		before := certificate()
		user.follow(t, "The operators' certificates")
		f.awaitOperators(t, user.version)
		if certificate() == before {
			t.Error("the certificate is the same")
		}
		undisturbed(t)
	})
	step("an uninstall loses nothing", func(t *testing.T) {
		user.follow(t, "Uninstall")
		f.awaitPods(t, 0, "")
		undisturbed(t)
	})
	step("a new install carries on", func(t *testing.T) {
		user.follow(t, "A target cluster", "The operators")
		f.awaitOperators(t, user.version)
		undisturbed(t)
		f.northd(t, "ovn-nbctl", "ls-del", "keepsake")
		user.follow(t, "Uninstall")
	})
	if len(user.unread) > 0 {
		t.Errorf("the commands under %q were not run", slices.Sorted(maps.Keys(user.unread)))
	}
}

// awaitPods waits until the operators have just so many pods, all of one version.
func (f fleet) awaitPods(t *testing.T, count int, version string) []corev1.Pod {
	t.Helper()
	var pods corev1.PodList
	testenv.Must(t, f.Lab.Await(t.Context(), "the former operators to end", func(ctx context.Context) error {
		if err := f.Management.List(ctx, &pods, client.InNamespace(lab.SystemNamespace)); err != nil {
			return err
		}
		if len(pods.Items) != count || slices.ContainsFunc(pods.Items, func(pod corev1.Pod) bool {
			return !strings.HasSuffix(pod.Spec.Containers[0].Image, ":"+version)
		}) {
			return fmt.Errorf("there are %d pods, and there should be %d of version %s", len(pods.Items), count, version)
		}
		return nil
	}))
	return pods.Items
}

// awaitOperators waits until this version has looked at the examples itself, and has found them ready.
func (f fleet) awaitOperators(t *testing.T, version string) {
	t.Helper()
	for _, pod := range f.awaitPods(t, 2*len(lab.Operators), version) {
		program := "/usr/bin/" + pod.Labels["app.kubernetes.io/name"]
		if said := f.kubectl(t, "exec", pod.Name, "--", program, "--version"); said != version+"\n" {
			t.Errorf("%s has the version %q", pod.Name, said)
		}
		if first, _, _ := strings.Cut(f.kubectl(t, "logs", pod.Name), "\n"); !strings.Contains(first, `"version":"`+version+`"`) {
			t.Errorf("the log of %s starts with %s", pod.Name, first)
		}
	}

	inDemo := func(name string) metav1.ObjectMeta {
		return metav1.ObjectMeta{Namespace: site.DemoNamespace, Name: name}
	}
	resources := []reconcile.Object{&ovnv1alpha1.OVNCentral{ObjectMeta: inDemo(demo.OVN)}, &ovnv1alpha1.OVNChassis{ObjectMeta: inDemo(demo.OVN)}}
	for _, router := range site.Routers() {
		resources = append(resources,
			&vrouterv1.VRouterBinding{ObjectMeta: inDemo(router.Binding)}, &vrouterv1.VRouterConfig{ObjectMeta: inDemo(router.Config())})
	}
	for _, resource := range resources {
		request := fmt.Sprintf(`{"metadata": {"annotations": {%q: %q}}}`, api.AnnotationReconcileNow, t.Name())
		testenv.Must(t, f.Lab.Await(t.Context(), "a pass over "+resource.GetName(), func(ctx context.Context) error {
			if err := f.Management.Patch(ctx, resource, client.RawPatch(types.MergePatchType, []byte(request))); err != nil {
				return err
			}
			if resource.CommonStatus().LastHandledReconcileAt != t.Name() {
				return fmt.Errorf("the status of the %T is %+v", resource, resource.CommonStatus())
			}
			return nil
		}))
	}
	testenv.Must(t, f.ApplyExamples(t.Context()))
}

// state is all that must outlast the operators: OVN's pods, volumes, keys and rows, and what was done to the routers.
func (f fleet) state(t *testing.T) map[string]string {
	t.Helper()
	state := map[string]string{"switch": f.northd(t, "ovn-nbctl", "get", "Logical_Switch", "keepsake", "_uuid")}
	for _, list := range []struct {
		cluster         site.Cluster
		kinds, selector string
	}{
		{site.Management, "ovncentrals,ovnchassis,vrouterbindings,vrouterconfigs,vroutertargets,vroutertemplates", ""},
		{site.Target, "persistentvolumeclaims,secrets", ""},
		{site.Target, "pods,statefulsets,deployments,daemonsets", "app.kubernetes.io/instance=" + demo.OVN},
	} {
		listed, err := toolbox.Output(f.Lab.Kubectl(t.Context(), list.cluster,
			"get", "--namespace", site.DemoNamespace, list.kinds, "--selector", list.selector, "--output",
			`jsonpath={range .items[*]}{.kind}/{.metadata.name} {.metadata.uid} {.metadata.generation} {.metadata.deletionTimestamp} {.status.containerStatuses[*].restartCount}{"\n"}{end}`))
		testenv.Must(t, err)
		if listed == "" {
			t.Fatalf("there are no %s", list.kinds)
		}
		for line := range strings.Lines(listed) {
			name, facts, _ := strings.Cut(line, " ")
			state[name] = facts
		}
	}
	for _, router := range site.Routers() {
		output, err := f.Lab.Output(t.Context(), router.Name, "vyos-double", "stats")
		testenv.Must(t, err)
		var stats vyos.Stats
		testenv.Must(t, json.Unmarshal([]byte(output), &stats))
		if stats.Commits == 0 {
			t.Fatalf("%s was never configured", router.Name)
		}
		state[router.Name] = fmt.Sprint(stats.Commits, " commits")
	}
	return state
}

func (f fleet) northd(t *testing.T, command ...string) string {
	t.Helper()
	output, err := f.Northd(t.Context(), command...)
	testenv.Must(t, err)
	return output
}

func (f fleet) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	output, err := toolbox.Output(f.Lab.Kubectl(t.Context(), site.Management, append([]string{"--namespace", lab.SystemNamespace}, args...)...))
	testenv.Must(t, err)
	return output
}
