package operator

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// testNewRelease rewrites the children as an earlier release might have left them, and starts this one on them.
func testNewRelease(t *testing.T, w *world) {
	s := w.remote(t, "release")
	central, chassis := s.readyChassis("release-a")
	testenv.Edit(t, w.management, central, func() { central.Spec.Relay = &v1alpha1.RelaySpec{Replicas: 1} })
	s.issueCertificate("ovn-sb-relay", keypair())
	expect(s, central, "RelayReady", no, "DeploymentProgressing", "")
	workloads := func() map[client.Object]*corev1.PodTemplateSpec {
		nb, sb := await[*appsv1.StatefulSet](s, "ovn-nb"), await[*appsv1.StatefulSet](s, "ovn-sb")
		northd, relay := await[*appsv1.Deployment](s, "ovn-northd"), await[*appsv1.Deployment](s, "ovn-sb-relay")
		ovs, controller := await[*appsv1.DaemonSet](s, ovsSet), await[*appsv1.DaemonSet](s, controllerSet)
		return map[client.Object]*corev1.PodTemplateSpec{
			nb: &nb.Spec.Template, sb: &sb.Spec.Template, northd: &northd.Spec.Template, relay: &relay.Spec.Template,
			ovs: &ovs.Spec.Template, controller: &controller.Spec.Template,
		}
	}
	templates := func() map[string]*corev1.PodTemplateSpec {
		testenv.RequestPass(t, w.management, central)
		testenv.RequestPass(t, w.management, chassis)
		named := map[string]*corev1.PodTemplateSpec{}
		for obj, template := range workloads() {
			named[obj.GetName()] = template
		}
		return named
	}
	present, earlier := templates(), map[string]*corev1.PodTemplateSpec{}

	w.restart(func() {
		for obj, template := range workloads() {
			obj.GetLabels()["switchyard.io/release-hash"], obj.GetLabels()["switchyard.io/template-hash"] = "earlier", "earlier"
			container := &template.Spec.Containers[0]
			container.Env, container.ReadinessProbe.PeriodSeconds = container.Env[1:], 7
			testenv.Must(t, w.target.Client.Update(t.Context(), obj))
			earlier[obj.GetName()] = template
		}
		for _, name := range []string{"ovn-central-scripts", "edge-chassis-scripts"} {
			scripts := await[*corev1.ConfigMap](s, name)
			testenv.Edit(t, w.target, scripts, func() { scripts.Data["common.sh"] = "earlier" })
		}
	})
	for _, name := range []string{"ovn-central-scripts", "edge-chassis-scripts"} {
		await(s, name, func(scripts *corev1.ConfigMap) bool { return scripts.Data["common.sh"] != "earlier" })
	}
	equal(t, "templates", templates(), earlier)
	requireQuiet(s, chassis)

	// The number of relays is no part of their pods.
	testenv.Edit(t, w.management, central, func() { central.Spec.Northd.Threads, central.Spec.Relay.Replicas = 2, 2 })
	await(s, "ovn-northd", func(northd *appsv1.Deployment) bool {
		return northd.Spec.Template.Spec.Containers[0].ReadinessProbe.PeriodSeconds != 7 && northd.Labels["switchyard.io/template-kept"] == "false"
	})
	ovs := await[*appsv1.DaemonSet](s, ovsSet)
	testenv.Edit(t, w.target, ovs, func() { delete(ovs.Labels, "switchyard.io/template-kept") })
	now := templates()
	earlier["ovn-northd"], earlier[ovsSet] = now["ovn-northd"], present[ovsSet]
	equal(t, "templates", now, earlier)
}
