package operator

import (
	"maps"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	certmanagermeta "github.com/cert-manager/cert-manager/pkg/apis/meta/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// This file does by hand what cert-manager, the workload controllers and the kubelet would do.

var clusterIDs = map[string]string{"nb": "aaaaaaaa-0000-4000-8000-000000000001", "sb": "bbbbbbbb-0000-4000-8000-000000000002"}

func keypair() map[string][]byte {
	return map[string][]byte{"tls.crt": []byte("certificate"), "tls.key": []byte("key"), "ca.crt": []byte("authority")}
}

func (s *site) central() *v1alpha1.OVNCentral {
	return &v1alpha1.OVNCentral{ObjectMeta: s.named("ovn"), Spec: v1alpha1.OVNCentralSpec{
		TargetClusterRef: s.ref, TLS: v1alpha1.TLSSpec{IssuerRef: api.IssuerRef{Name: "ovn-ca"}},
	}}
}

// readyCentral takes a new central all the way to Ready.
func (s *site) readyCentral(central *v1alpha1.OVNCentral) *v1alpha1.OVNCentral {
	s.t.Helper()
	submit(s, central)
	s.issueCertificates(keypair())
	for db := range clusterIDs {
		s.createDatabase(db)
		s.runMembers(db)
	}
	s.runNorthd()
	expect(s, central, api.ConditionReady, metav1.ConditionTrue, api.ReasonAllReady, "")
	return central
}

func setStatus[T client.Object](s *site, obj T, change func()) {
	s.t.Helper()
	before := obj.DeepCopyObject().(T)
	change()
	testenv.Must(s.t, s.cluster.Client.Status().Patch(s.t.Context(), obj, client.MergeFrom(before)))
}

func (s *site) issueCertificates(data map[string][]byte) {
	s.t.Helper()
	for _, name := range []string{"ovn-nb-server", "ovn-sb-server", "ovn-client"} {
		s.issueCertificate(name, data)
	}
}

func (s *site) issueCertificate(name string, data map[string][]byte) {
	s.t.Helper()
	certificate := await[*certmanagerv1.Certificate](s, name)
	secret := &corev1.Secret{ObjectMeta: s.named(certificate.Spec.SecretName), Data: data}
	secret.Labels = certificate.Spec.SecretTemplate.Labels
	testenv.Must(s.t, s.cluster.Client.Create(s.t.Context(), secret))
	s.markIssued(certificate)
}

func (s *site) markIssued(certificate *certmanagerv1.Certificate) {
	s.t.Helper()
	setStatus(s, certificate, func() {
		certificate.Status.Conditions = []certmanagerv1.CertificateCondition{{
			Type: certmanagerv1.CertificateConditionReady, Status: certmanagermeta.ConditionTrue, ObservedGeneration: certificate.Generation,
		}}
	})
}

func (s *site) putPod(name string, labels map[string]string, status corev1.PodStatus) {
	s.t.Helper()
	pod := &corev1.Pod{ObjectMeta: s.named(name), Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "any"}}}}
	pod.Labels = maps.Clone(labels)
	testenv.Must(s.t, client.IgnoreAlreadyExists(s.cluster.Client.Create(s.t.Context(), pod)))
	pod = await[*corev1.Pod](s, name)
	setStatus(s, pod, func() { pod.Status = status })
}

func ended(container string, code int32, message string) []corev1.ContainerStatus {
	return []corev1.ContainerStatus{{
		Name: container, State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code, Message: message}},
	}}
}

func (s *site) bindClaim(name string) {
	s.t.Helper()
	claim := await[*corev1.PersistentVolumeClaim](s, name)
	setStatus(s, claim, func() { claim.Status.Phase, claim.Status.Capacity = corev1.ClaimBound, claim.Spec.Resources.Requests })
}

func (s *site) createDatabase(db string) {
	s.t.Helper()
	job := await[*batchv1.Job](s, "ovn-"+db+"-create")
	s.bindClaim("db-ovn-" + db + "-0")
	s.putPod(string(job.UID), job.Spec.Template.Labels, corev1.PodStatus{ContainerStatuses: ended("create", 0, clusterIDs[db]+"\n")})
	// The operator may have read the pod, and deleted the Job, already.
	succeeded := client.RawPatch("application/merge-patch+json", []byte(`{"status": {"succeeded": 1}}`))
	testenv.Must(s.t, client.IgnoreNotFound(s.cluster.Client.Status().Patch(s.t.Context(), job, succeeded)))
}

func (s *site) runNorthd() {
	s.t.Helper()
	deployment := await[*appsv1.Deployment](s, "ovn-northd")
	for pod, role := range map[string]string{"ovn-northd-a": "standby", "ovn-northd-b": "active"} {
		s.putPod(pod, deployment.Spec.Template.Labels, corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}})
		s.daemons.set(s.namespace, pod, "Status: "+role+"\n")
	}
	s.rollDeployment(deployment.Name, deployment.Spec.Template.Spec.Containers[0].Image)
}

func (s *site) runDaemonSet(name string, ready, desired int32) {
	s.t.Helper()
	set := await[*appsv1.DaemonSet](s, name)
	setStatus(s, set, func() {
		set.Status = appsv1.DaemonSetStatus{ObservedGeneration: set.Generation, DesiredNumberScheduled: desired, UpdatedNumberScheduled: desired, NumberReady: ready}
	})
}
