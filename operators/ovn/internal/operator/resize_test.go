package operator

import (
	"strings"
	"testing"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft/rafttest"
)

func (s *site) awaitSize(size int32) *appsv1.StatefulSet {
	s.t.Helper()
	return await(s, "ovn-nb", func(set *appsv1.StatefulSet) bool { return *set.Spec.Replicas == size })
}

func (s *site) claimIsDeleted(name string) bool {
	s.t.Helper()
	return await[*corev1.PersistentVolumeClaim](s, name).DeletionTimestamp != nil
}

func testScaling(t *testing.T, w *world) {
	s := w.remote(t, "scaling")
	central := s.readyCentral(s.central())
	template := s.awaitSize(3).Spec.Template
	scale := func(replicas int32) {
		testenv.Edit(t, w.management, central, func() { central.Spec.Northbound.Replicas = replicas })
		s.markIssued(await(s, "ovn-nb-server", func(c *certmanagerv1.Certificate) bool { return len(c.Spec.DNSNames) == int(replicas) }))
	}
	published := func() int { return len(strings.Split(central.Status.Northbound.InternalDBAddress, ",")) }

	scale(5)
	expect(s, central, "NorthboundReady", no, "StatefulSetProgressing", "ovn-nb-3 is Down, ovn-nb-4 is Down")
	equal(t, "addresses before anyone joins", published(), 5)
	equal(t, "pod template", s.awaitSize(5).Spec.Template, template)
	s.runMember("nb", 3)
	s.runMember("nb", 4)
	s.setReadyMembers("nb", 5)
	s.admit(3)
	s.admit(4)
	// The StatefulSet may have changed again meanwhile.
	testenv.RequestPass(t, w.management, central)
	s.setReadyMembers("nb", 5)
	expect(s, central, "NorthboundReady", yes, "StatefulSetReady", "All 5 nb Raft members are ready")

	s.raft("nb", func(c *rafttest.Cluster) { c.Members[0].CutOff = true })
	scale(1)
	expect(s, central, "NorthboundReady", no, "StatefulSetProgressing", "ovn-nb-0 is Unreachable")
	requireQuiet(s, central)
	equal(t, "addresses while members are to leave", published(), 5)
	equal(t, "a claim is deleted", s.claimIsDeleted("db-ovn-nb-4"), false)

	w.restart(func() { s.raft("nb", func(c *rafttest.Cluster) { c.Members[0].CutOff = false }) })
	s.awaitSize(1)
	s.setReadyMembers("nb", 1)
	expect(s, central, "NorthboundReady", yes, "StatefulSetReady", "All 1 nb Raft members are ready")
	w.management.AwaitEvent(t, central, "ShrinkFinished")
	equal(t, "addresses", published(), 1)
	equal(t, "deleted claims", []bool{s.claimIsDeleted("db-ovn-nb-0"), s.claimIsDeleted("db-ovn-nb-1"), s.claimIsDeleted("db-ovn-nb-4")}, []bool{false, true, true})
	testenv.AwaitGone(t, w.target, &corev1.Service{ObjectMeta: s.named("ovn-nb-4")})
	requireQuiet(s, central)
}

func testResumingWithFewerReplicas(t *testing.T, w *world) {
	s := w.remote(t, "fewer")
	remove(s, w.management, s.readyCentral(s.central()))
	s.raft("nb", func(c *rafttest.Cluster) { c.Members[1].CutOff, c.Members[2].CutOff = true, true })

	central := s.central()
	central.Spec.Northbound.Replicas = 1
	submit(s, central)
	s.issueCertificates(keypair())
	s.awaitSize(3)
	s.setReadyMembers("nb", 3)
	s.awaitSize(1)
	s.raft("nb", func(c *rafttest.Cluster) { equal(t, "servers", len(c.Servers), 1) })
}

func testElectionTimer(t *testing.T, w *world) {
	s := w.remote(t, "timer")
	central := s.readyCentral(s.central())
	testenv.Edit(t, w.management, central, func() { central.Spec.Southbound.ElectionTimerMs = 5000 })
	expect(s, central, "Ready", yes, "AllReady", "")
	w.management.AwaitEvent(t, central, "RetimeFinished")
	s.raft("sb", func(c *rafttest.Cluster) { equal(t, "timer", c.ElectionTimerMs, 5000) })
	requireQuiet(s, central)
}

func testLargerVolumes(t *testing.T, w *world) {
	s := w.remote(t, "larger")
	class := &storagev1.StorageClass{ObjectMeta: metav1.ObjectMeta{Name: "fixed-at-first"}, Provisioner: "example.test/any"}
	testenv.Must(t, w.target.Client.Create(t.Context(), class))
	central := s.central()
	central.Spec.Northbound.Storage.StorageClassName = &class.Name
	s.readyCentral(central)
	resize := func(size string) {
		testenv.Edit(t, w.management, central, func() { central.Spec.Northbound.Storage.Size = size })
	}

	resize("2Gi")
	expect(s, central, "NorthboundReady", no, "VolumeNotExpanded", "set storage.size back to 1Gi")
	resize("1Gi")
	expect(s, central, "Ready", yes, "AllReady", "")

	s.raft("nb", func(c *rafttest.Cluster) { c.Members[0].Full = true })
	testenv.RequestPass(t, w.management, central)
	expect(s, central, "NorthboundReady", no, "VolumeFull", "ovn-nb-0 is DiskFull; raise storage.size")
	requireQuiet(s, central)
	equal(t, "operation", central.Status.Northbound.Operation, nil)
	resize("3Gi")
	expect(s, central, "NorthboundReady", no, "VolumeNotExpanded", "ovn-nb-0 is DiskFull")

	resize("1Gi")
	expect(s, central, "NorthboundReady", no, "VolumeFull", "")
	testenv.Edit(t, w.target, class, func() { class.AllowVolumeExpansion = new(true) })
	resize("2Gi")
	expect(s, central, "NorthboundReady", no, "StatefulSetProgressing", "Waiting for claim db-ovn-nb-0 to grow from 1Gi to 2Gi")
	s.raft("nb", func(c *rafttest.Cluster) { c.Members[0].Full = false })
	for _, name := range []string{"db-ovn-nb-0", "db-ovn-nb-1", "db-ovn-nb-2"} {
		await(s, name, func(claim *corev1.PersistentVolumeClaim) bool {
			return claim.Spec.Resources.Requests.Storage().String() == "2Gi"
		})
		s.bindClaim(name)
	}
	expect(s, central, "Ready", yes, "AllReady", "")
	w.management.AwaitEvent(t, central, "VolumeExpanding")

	resize("1Gi")
	expect(s, central, "Ready", yes, "AllReady", "")
	requireQuiet(s, central)
}
