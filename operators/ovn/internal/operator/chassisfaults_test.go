package operator

import (
	"context"
	"errors"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	vpav1 "k8s.io/autoscaler/vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
)

const unreadableCentral = "unreadable"

// brokenCache fails to read the central of one name. No fault of an API server makes a started cache do that.
type brokenCache struct{ client.Client }

func (c brokenCache) Get(ctx context.Context, key client.ObjectKey, obj client.Object, options ...client.GetOption) error {
	if _, isCentral := obj.(*v1alpha1.OVNCentral); isCentral && key.Name == unreadableCentral {
		return errors.New("the cache is broken")
	}
	return c.Client.Get(ctx, key, obj, options...)
}

func withUnreadableCentrals(operator manager.Operator) manager.Operator {
	add := operator.Controllers
	operator.Controllers = func(ctx context.Context, rt *manager.Runtime) error {
		rt.Loop.Client = brokenCache{rt.Loop.Client}
		return add(ctx, rt)
	}
	return operator
}

func testChassisClashes(t *testing.T, w *world) {
	s := w.remote(t, "clashes")
	s.readyCentral(s.central())
	s.addNode("clashes-a")
	marks := map[string]string{"app": "foreign"}
	template := corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: marks}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "a", Image: "a"}}}}
	set := appsv1.DaemonSetSpec{Selector: &metav1.LabelSelector{MatchLabels: marks}, Template: template}
	template.Spec.RestartPolicy = corev1.RestartPolicyNever
	clashes := []struct {
		foreign           client.Object
		condition, reason string
	}{
		{&corev1.ConfigMap{ObjectMeta: s.named("edge-nodes")}, "NodesReady", "NodesError"},
		{&appsv1.DaemonSet{ObjectMeta: s.named("edge-ovs"), Spec: set}, "OVSReady", "DaemonSetError"},
		{&appsv1.DaemonSet{ObjectMeta: s.named("edge-ovn-controller"), Spec: *set.DeepCopy()}, "ControllerReady", "DaemonSetError"},
		{&vpav1.VerticalPodAutoscaler{ObjectMeta: s.named("edge-ovs"), Spec: vpav1.VerticalPodAutoscalerSpec{
			TargetRef: &autoscalingv1.CrossVersionObjectReference{Kind: "Deployment", Name: "other"},
		}}, "VPAReady", "VPAError"},
		{&batchv1.Job{ObjectMeta: s.named(jobName(nodes.Deregister, "clashes-a")), Spec: batchv1.JobSpec{Template: template}}, "MaintenanceReady", "MaintenanceError"},
	}
	for _, c := range clashes {
		testenv.Must(t, w.target.Client.Create(t.Context(), c.foreign))
	}
	chassis := s.chassis()
	chassis.Spec.VerticalAutoscaling = &api.VerticalAutoscaling{UpdateMode: "Off"}
	submit(s, chassis)
	for _, c := range clashes {
		if c.condition == "MaintenanceReady" {
			s.label("clashes-a", "case", "none")
		}
		expect(s, chassis, c.condition, no, c.reason, c.foreign.GetName()+": it exists and is not owned by this OVNChassis")
		testenv.Must(t, w.target.Client.Delete(t.Context(), c.foreign,
			client.Preconditions{ResourceVersion: new(c.foreign.GetResourceVersion())}, client.PropagationPolicy(metav1.DeletePropagationBackground)))
		testenv.RequestPass(t, w.management, chassis)
	}
	expect(s, chassis, "MaintenanceReady", yes, "MaintenanceRunning", "clashes-a")
	expect(s, chassis, "ControllerReady", no, "DaemonSetProgressing", "0 of 0 nodes")
}

// testChassisRefusedReads registers the management cluster, which has no autoscaler, for a user whose rights shrink.
func testChassisRefusedReads(t *testing.T, w *world) {
	const user = "shrinking"
	s := w.local(t, "refused")
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: user}}
	allow := func(paths string, except ...string) {
		core := slices.DeleteFunc([]string{"configmaps", "nodes", "persistentvolumeclaims", "pods", "secrets", "services"},
			func(resource string) bool { return slices.Contains(except, resource) })
		testenv.Edit(t, w.management, role, func() {
			role.Rules = []rbacv1.PolicyRule{
				{Verbs: []string{"*"}, APIGroups: []string{"batch", "policy", "cert-manager.io"}, Resources: []string{"*"}},
				{Verbs: []string{"*"}, APIGroups: []string{"apps"}, Resources: []string{"daemonsets", "deployments", "statefulsets"}},
				{Verbs: []string{"*"}, APIGroups: []string{""}, Resources: core},
				{Verbs: []string{"get"}, NonResourceURLs: []string{paths}},
			}
		})
	}
	testenv.Must(t, w.management.Client.Create(t.Context(), role))
	testenv.Must(t, w.management.Client.Create(t.Context(), &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: user}, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: user}, Subjects: []rbacv1.Subject{{Kind: "User", Name: user}},
	}))
	allow("*")
	registration := w.management.Register(t, user, w.management.KubeconfigFor(t, user), s.namespace)
	s.ref = &api.TargetClusterRef{Name: user}

	central, chassis, apart := s.central(), s.chassis(), w.remote(t, s.namespace).chassis()
	central.Spec.Northbound.ExternallyReachable, central.Spec.Southbound.ExternallyReachable = true, true
	central.Spec.Northbound.NodePortBase, central.Spec.Southbound.NodePortBase = 31200, 31210
	s.freeze(s.readyCentral(central))
	chassis.Spec.VerticalAutoscaling = &api.VerticalAutoscaling{UpdateMode: "Off"}
	expect(s, submit(s, chassis), "VPAReady", no, "VPANotInstalled", "edge-ovs")
	// An API server learns of changed rights a moment after they are stored.
	refused := func(chassis *v1alpha1.OVNChassis, condition, reason string) {
		testenv.Eventually(t, "a pass is refused", func() error {
			testenv.RequestPass(t, w.management, chassis)
			if !slices.ContainsFunc(chassis.Status.Conditions, func(c metav1.Condition) bool { return c.Reason == reason }) {
				return errors.New("it was allowed")
			}
			return nil
		})
		expect(s, chassis, condition, no, reason, "")
	}

	discovery := &rbacv1.ClusterRoleBinding{ObjectMeta: metav1.ObjectMeta{Name: "system:discovery"}}
	var everyone []rbacv1.Subject
	testenv.Edit(t, w.management, discovery, func() { everyone, discovery.Subjects = discovery.Subjects, nil })
	allow("/api")
	refused(chassis, "VPAReady", "CapabilityProbeFailed")
	testenv.Edit(t, w.management, discovery, func() { discovery.Subjects = everyone })

	s.runDaemonSet("edge-ovn-controller", 0, 0)
	s.revise("edge-ovs", 1)
	refused(chassis, "RolloutReady", "RolloutError")

	allow("*", "nodes", "secrets")
	refused(chassis, "NodesReady", "NodeListError")
	apart.Name = "apart"
	refused(submit(s, apart), "CentralReady", "ClientSecretReadError")

	allow("*")
	remove(s, w.management, chassis)
	remove(s, w.management, central)
	remove(s, w.management, registration)

	blind := w.local(t, s.namespace).chassis()
	blind.Spec.CentralRef.Name = unreadableCentral
	expect(s, submit(s, blind), "CentralReady", no, "CentralReadError", "reading OVNCentral refused/unreadable: the cache is broken")
}
