package operator

import (
	"context"
	"errors"
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/ovsdb"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft/rafttest"
	"github.com/switchyard-operators/switchyard/operators/ovn/metrics"
)

const (
	firstImage, nextImage = "example.test/ovn:1", "example.test/ovn:2"
	nextSchema            = "7.18.0"
	// unfitSchema is one that the stored rows do not fit.
	unfitSchema = "7.99.0"
)

func (d *databases) Convert(_ context.Context, _ *rest.Config, leader ovsdb.Daemon, version string) error {
	if version == unfitSchema {
		return errors.New("constraint violation")
	}
	return d.command(leader, (*rafttest.Cluster).Convert)
}

func nextImageSpec() *api.Image { return &api.Image{Repository: "example.test/ovn", Tag: "2"} }

// beginUpgrade takes a central to nextImage's backup. That image has the next OVN release.
func (s *site) beginUpgrade(central *v1alpha1.OVNCentral, order v1alpha1.UpgradeOrder) {
	s.t.Helper()
	testenv.Edit(s.t, s.management, central, func() { central.Spec.Image, central.Spec.Upgrade.Order = nextImageSpec(), order })
	job := await[*batchv1.Job](s, "ovn-image-check")
	s.putPod(string(job.UID), job.Spec.Template.Labels, corev1.PodStatus{ContainerStatuses: ended("check", 0, nextSchema+" "+nextSchema+" 26.03.2\n")})
	testenv.RequestPass(s.t, s.management, central)
	s.expectPhase(central, v1alpha1.UpgradeBackingUp)
}

func (s *site) expectPhase(central *v1alpha1.OVNCentral, phase v1alpha1.UpgradePhase) {
	s.t.Helper()
	expect(s, central, "UpgradeReady", no, "UpgradeProgressing", fmt.Sprintf("is in phase %s: ", phase))
}

func (s *site) finishUpgradeBackup() {
	s.t.Helper()
	job := await(s, "ovn-upgrade-backup", func(job *batchv1.Job) bool { return job.Status.StartTime == nil })
	equal(s.t, "image of the backup", job.Spec.Template.Spec.Containers[0].Image, firstImage)
	s.putPod(string(job.UID), job.Spec.Template.Labels, corev1.PodStatus{ContainerStatuses: ended("snapshot", 0, "wrote 20260906T020000Z of 0\n")})
	s.endJob(job, "")
	testenv.AwaitGone(s.t, s.cluster, job)
}

// rollMembers restarts a database's members, once they have been given the image.
func (s *site) rollMembers(db, image, schema string) {
	s.t.Helper()
	await(s, "ovn-"+db, func(set *appsv1.StatefulSet) bool { return set.Spec.Template.Spec.Containers[0].Image == image })
	s.raft(db, func(c *rafttest.Cluster) { c.ImageSchema = schema })
	s.setReadyMembers(db, 3)
}

func (s *site) rollDeployment(name, image string) {
	s.t.Helper()
	deployment := await(s, name, func(d *appsv1.Deployment) bool { return d.Spec.Template.Spec.Containers[0].Image == image })
	setStatus(s, deployment, func() {
		n := *deployment.Spec.Replicas
		deployment.Status = appsv1.DeploymentStatus{ObservedGeneration: deployment.Generation, Replicas: n, UpdatedReplicas: n, ReadyReplicas: n, AvailableReplicas: n}
	})
}

func (s *site) awaitChassisImage() {
	s.t.Helper()
	for _, name := range []string{"edge-ovs", "edge-ovn-controller"} {
		await(s, name, func(set *appsv1.DaemonSet) bool { return set.Spec.Template.Spec.Containers[0].Image == nextImage })
	}
}

func (s *site) rollChassis() {
	s.t.Helper()
	s.awaitChassisImage()
	s.runDaemonSet("edge-ovs", 1, 1)
	s.runDaemonSet("edge-ovn-controller", 1, 1)
}

// requireUpgraded takes the images of the members and of northd, and how often the Northbound was converted.
func (s *site) requireUpgraded(members, northd string, conversions int) {
	s.t.Helper()
	equal(s.t, "image of the members", await[*appsv1.StatefulSet](s, "ovn-sb").Spec.Template.Spec.Containers[0].Image, members)
	equal(s.t, "image of northd", await[*appsv1.Deployment](s, "ovn-northd").Spec.Template.Spec.Containers[0].Image, northd)
	var made int
	s.raft("nb", func(c *rafttest.Cluster) { made = c.Conversions })
	equal(s.t, "conversions", made, conversions)
}

func testUpgradeChassisFirst(t *testing.T, w *world) {
	s := w.remote(t, "chassis-first")
	central, chassis := s.readyChassis("chassis-first-a")
	equal(t, "version", central.Status.InstalledVersion, "25.03.0")
	s.beginUpgrade(central, "")
	expect(s, chassis, "CentralReady", no, "CentralUpgrading", "")
	s.finishUpgradeBackup()

	expect(s, central, "Stalled", yes, "WaitingForChassis",
		"stays on "+firstImage+" and waits for OVNChassis edge, whose spec.image is still "+firstImage+". spec.upgrade.order: CentralFirst")
	equal(t, "snapshot", central.Status.Upgrade.Backup.Snapshot, "20260906T020000Z")
	expect(s, chassis, "CentralReady", yes, "CentralResolved", "")
	requireQuiet(s, central)
	series := labels.Set{metrics.LabelNamespace: s.namespace}
	testenv.AwaitGauges(t, metrics.UpgradePhaseStart, series, float64(central.Status.Upgrade.Since.Unix()))

	testenv.Edit(t, w.management, chassis, func() { chassis.Spec.Image = nextImageSpec() })
	expect(s, central, "UpgradeReady", no, "WaitingForChassis", "has yet to roll out "+nextImage)
	s.requireUpgraded(firstImage, firstImage, 0)
	s.rollChassis()

	s.rollMembers("nb", nextImage, nextSchema)
	testenv.RequestPass(t, w.management, central)
	s.expectPhase(central, v1alpha1.UpgradeRollingMembers)
	s.requireUpgraded(nextImage, firstImage, 0)
	w.restart(func() { s.rollMembers("sb", nextImage, nextSchema) })

	s.expectPhase(central, v1alpha1.UpgradeRollingNorthd)
	equal(t, "schemas", central.Status.Northbound.SchemaVersion+" "+central.Status.Southbound.SchemaVersion, nextSchema+" "+nextSchema)
	s.rollDeployment("ovn-northd", nextImage)
	expect(s, central, "UpgradeReady", yes, "UpgradeNotRequired", "")
	equal(t, "installed", central.Status.InstalledImage+" "+central.Status.InstalledVersion, nextImage+" 26.03.2")
	s.requireUpgraded(nextImage, nextImage, 1)
	w.management.AwaitEvent(t, central, "SchemaConverted")
	w.management.AwaitEvent(t, central, "UpgradeFinished")
	testenv.AwaitGauges(t, metrics.UpgradePhaseStart, series)
	requireQuiet(s, central)
}

func testUpgradeCentralFirst(t *testing.T, w *world) {
	const node = "central-first-a"
	s := w.remote(t, "central-first")
	central, chassis := s.readyChassis(node)
	s.beginUpgrade(central, v1alpha1.UpgradeCentralFirst)
	testenv.Edit(t, w.management, chassis, func() { chassis.Spec.Image = nextImageSpec() })
	s.finishUpgradeBackup()

	pin := s.job(nodes.Apply, node, "VERSION_PINNED", "true")
	expect(s, central, "UpgradeReady", no, "WaitingForChassis", "the version pin on the nodes of OVNChassis edge ("+node+")")
	s.requireUpgraded(firstImage, firstImage, 0)
	s.endJob(pin, "")
	s.rollMembers("nb", nextImage, nextSchema)
	s.rollMembers("sb", nextImage, nextSchema)
	s.expectPhase(central, v1alpha1.UpgradeRollingNorthd)

	testenv.Edit(t, w.management, central, func() { central.Spec.Image = nil })
	job := await[*batchv1.Job](s, "ovn-image-check")
	s.putPod(string(job.UID), job.Spec.Template.Labels, corev1.PodStatus{ContainerStatuses: ended("check", 0, "7.11.0 7.11.0 25.03.0")})
	testenv.RequestPass(t, w.management, central)
	expect(s, central, "ImageReady", no, "SchemaDowngrade", "the database has "+nextSchema)
	testenv.Edit(t, w.management, central, func() { central.Spec.Image = nextImageSpec() })
	equal(t, "image of the held chassis", await[*appsv1.DaemonSet](s, "edge-ovn-controller").Spec.Template.Spec.Containers[0].Image, firstImage)

	s.rollDeployment("ovn-northd", nextImage)
	expect(s, central, "UpgradeReady", no, "WaitingForChassis", "pinned nodes follow no change until they run OVN 26.03")
	s.rollChassis()
	expect(s, central, "UpgradeReady", yes, "UpgradeNotRequired", "")
	unpin := s.job(nodes.Apply, node)
	equal(t, "pin in the last Job", hasEnv(unpin.Spec.Template.Spec.Containers[0], "VERSION_PINNED", "true"), false)
	s.requireUpgraded(nextImage, nextImage, 1)
}

func testUpgradeThatFails(t *testing.T, w *world) {
	s := w.remote(t, "failing-upgrade")
	central := s.readyCentral(s.central())
	testenv.Edit(t, w.management, central, func() { central.Spec.Relay = &v1alpha1.RelaySpec{Replicas: 1} })
	s.issueCertificate("ovn-sb-relay", keypair())
	s.rollDeployment("ovn-sb-relay", firstImage)
	s.beginUpgrade(central, "")

	job := await[*batchv1.Job](s, "ovn-upgrade-backup")
	s.putPod(string(job.UID), job.Spec.Template.Labels, corev1.PodStatus{ContainerStatuses: ended("snapshot", 1, "No space left on device")})
	setStatus(s, job, func() {
		job.Status.StartTime = new(metav1.Now())
		job.Status.Conditions = []batchv1.JobCondition{{Type: batchv1.JobFailureTarget, Status: corev1.ConditionTrue}, {Type: batchv1.JobFailed, Status: corev1.ConditionTrue}}
	})
	expect(s, central, "UpgradeReady", no, "UpgradeBackupFailed", "No space left on device")
	s.requireUpgraded(firstImage, firstImage, 0)
	testenv.Edit(t, w.management, central, func() {
		metav1.SetMetaDataAnnotation(&central.ObjectMeta, v1alpha1.AnnotationSkipUpgradeBackup, nextImage)
	})

	s.rollMembers("nb", nextImage, unfitSchema)
	s.rollMembers("sb", nextImage, nextSchema)
	s.expectPhase(central, v1alpha1.UpgradeRollingRelays)
	s.rollDeployment("ovn-sb-relay", nextImage)
	expect(s, central, "UpgradeReady", no, "SchemaConversionFailed", "converting the Northbound to schema 7.99.0: constraint violation")

	testenv.Edit(t, w.management, central, func() { central.Spec.Image = &api.Image{Repository: "example.test/ovn", Tag: "3"} })
	expect(s, central, "UpgradeReady", no, "UpgradeHalted", "while spec.image is example.test/ovn:3")
	testenv.Edit(t, w.management, central, func() { central.Spec.Image = nil })
	s.rollMembers("nb", firstImage, "7.11.0")
	s.rollMembers("sb", firstImage, "7.11.0")
	s.rollDeployment("ovn-sb-relay", firstImage)
	expect(s, central, "Ready", yes, "AllReady", "")
	s.requireUpgraded(firstImage, firstImage, 0)
}

func testOlderSchemaIsConverted(t *testing.T, w *world) {
	s := w.remote(t, "older-schema")
	central := s.readyCentral(s.central())
	foreign := &batchv1.Job{ObjectMeta: s.named("ovn-upgrade-backup")}
	foreign.Spec.Template.Spec = corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "main", Image: "any"}}}
	testenv.Must(t, s.cluster.Client.Create(t.Context(), foreign))
	s.raft("nb", func(c *rafttest.Cluster) { c.Schema = "7.0.0" })
	testenv.RequestPass(t, w.management, central)
	expect(s, central, "UpgradeReady", no, "UpgradeError", "refusing to overwrite")
	testenv.Must(t, s.cluster.Client.Delete(t.Context(), foreign, client.PropagationPolicy(metav1.DeletePropagationBackground)))
	testenv.RequestPass(t, w.management, central)

	s.finishUpgradeBackup()
	expect(s, central, "UpgradeReady", yes, "UpgradeNotRequired", "")
	equal(t, "schema", central.Status.Northbound.SchemaVersion, "7.11.0")
	s.requireUpgraded(firstImage, firstImage, 1)
}
