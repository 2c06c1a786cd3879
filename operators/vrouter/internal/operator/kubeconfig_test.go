package operator_test

import (
	"bytes"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func (s scene) targetBySecret(name string) *v1.VRouterTarget {
	target := s.target(name)
	target.Spec.Provider.KubeVirt.Kubeconfig = &v1.KubeconfigRef{SecretRef: v1.SecretKeyRef{Name: "remote", Key: "config"}}
	return target
}

func testKubeconfigSecret(s scene) {
	remote := s
	remote.cluster = startCluster(s.T)
	remote.cluster.Namespace(s, s.namespace)
	target, secret := s.targetBySecret("a"), &corev1.Secret{ObjectMeta: s.meta("remote")}
	probe := func(reason, message string) {
		s.Helper()
		testenv.RequestPass(s, s.cluster, target)
		s.awaitUnready(target, reason, message)
	}
	store := func(kubeconfig []byte) {
		testenv.Edit(s, s.cluster, secret, func() { secret.Data = map[string][]byte{"config": kubeconfig} })
	}
	s.create(target)
	probe(api.ReasonTargetClusterUnavailable, `secrets "remote" not found`)
	s.create(secret)
	probe(api.ReasonTargetClusterUnavailable, `key "config" of Secret "remote": missing or empty`)
	store(bytes.Replace(remote.cluster.Kubeconfig, []byte("  user:\n"), []byte("  user:\n    tokenFile: token\n    token: hunter2\n"), 1))
	probe(api.ReasonTargetClusterUnavailable, "credentials must be self-contained")
	if shown := fmt.Sprint(target.Status, s.cluster.Events(s, target)); strings.Contains(shown, "hunter2") {
		s.Errorf("the token is shown: %s", shown)
	}

	store(remote.cluster.KubeconfigFor(s, "nobody"))
	probe(v1.ReasonProviderUnavailable, `KubeVirt is not installed on the cluster of Secret "remote"`)
	remote.cluster.InstallCRDs(s, "testdata/virtualmachineinstances.yaml")
	probe(v1.ReasonProviderUnavailable, `User "nobody" cannot get`)
	store(remote.cluster.Kubeconfig)
	probe(v1.ReasonVMNotRunning, "does not exist")

	vmi := &kubevirtv1.VirtualMachineInstance{
		ObjectMeta: s.meta("a"), Status: kubevirtv1.VirtualMachineInstanceStatus{Phase: kubevirtv1.Running, NodeName: "node-1"},
	}
	remote.create(vmi)
	pod := &corev1.Pod{ObjectMeta: s.meta("launcher"), Spec: corev1.PodSpec{NodeName: "node-1", Containers: []corev1.Container{{Name: "compute", Image: "none"}}}}
	pod.Labels = map[string]string{kubevirtv1.AppLabel: "virt-launcher", kubevirtv1.CreatedByLabel: string(vmi.UID)}
	testenv.Must(s, controllerutil.SetControllerReference(vmi, pod, s.cluster.Client.Scheme()))
	remote.create(pod)
	pod.Status.Phase = corev1.PodRunning
	testenv.Must(s, remote.cluster.Client.Status().Update(s.Context(), pod))
	// Only the cluster that has the pod gets as far as looking for its node.
	probe(v1.ReasonProviderUnavailable, `"node-1" not found`)
}

func testKubeconfigNeedsTheRightToReadIt(s scene) {
	tenant := s.clientOf("reader")
	s.grant("reader", s.namespace, v1.GroupVersion.Group, "vroutertargets")
	testenv.Eventually(s, "the tenant may create targets", func() error { return tenant.Create(s.Context(), s.target("own")) })
	target := s.targetBySecret("a")
	target.Spec.Provider.KubeVirt.Namespace = "only-on-the-other-cluster"
	s.wantRefusal(tenant.Create(s.Context(), target), `"reader" may not use Secret "remote"`)
	s.grant("reader", s.namespace, "", "secrets")
	testenv.Eventually(s, "the right counts", func() error { return tenant.Create(s.Context(), target) })
	testenv.AwaitCondition(s, s.cluster, target, api.ConditionReady, metav1.ConditionFalse, api.ReasonTargetClusterUnavailable)
}
