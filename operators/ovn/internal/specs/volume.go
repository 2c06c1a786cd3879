package specs

import (
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// AnnotationClusterID records on each member's claim which Raft cluster its volume belongs to. The record so lives
// exactly as long as the data, and survives the loss of any one volume's contents.
const AnnotationClusterID = "switchyard.io/cluster-id"

var databaseMount = corev1.VolumeMount{Name: "db", MountPath: "/var/lib/ovn"}

// ClaimName names a member's claim, as the StatefulSet does.
func (d Database) ClaimName(ordinal int32) string {
	return databaseMount.Name + "-" + d.MemberName(ordinal)
}

// FirstClaim is member 0's claim, which must exist before the StatefulSet does.
func (d Database) FirstClaim() *corev1.PersistentVolumeClaim { return new(d.claim(d.ClaimName(0))) }

func (d Database) claim(name string) corev1.PersistentVolumeClaim {
	return volumeClaim(d.Component, name, d.Spec.Storage)
}

// HasClaim tells the component's own claims from those that merely carry its labels, as a user's copy of one does.
func HasClaim(c workload.Component, name string) bool {
	ordinal, isMember := strings.CutPrefix(name, databaseMount.Name+"-"+c.Name()+"-")
	_, err := strconv.ParseUint(ordinal, 10, 8)
	return name == c.Name() || isMember && err == nil
}

func claimVolume(mount corev1.VolumeMount, claim string) corev1.Volume {
	return corev1.Volume{Name: mount.Name, VolumeSource: corev1.VolumeSource{
		PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim},
	}}
}

func volumeClaim(component workload.Component, name string, storage v1alpha1.StorageSpec) corev1.PersistentVolumeClaim {
	return corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: component.Labels()},
		Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes:      []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			StorageClassName: storage.StorageClassName,
			Resources: corev1.VolumeResourceRequirements{
				// The schema admits only valid quantities.
				Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse(storage.Size)},
			},
		},
	}
}

// CreationJob creates the database on member 0's volume, unless it is there. Its pod's termination message is the
// cluster ID.
func (d Database) CreationJob(image workload.Image) *batchv1.Job {
	creation := centralComponent(d.Instance, d.Suffix+"-create")
	create := d.container("create", image, "create-database.sh")
	create.Env = append(create.Env, envNumber("ELECTION_TIMER_MS", d.Spec.ElectionTimerMs))

	template := pod(creation, centralScripts(d.Instance), claimVolume(databaseMount, d.ClaimName(0)))
	template.Spec.Containers = []corev1.Container{create}
	template.Spec.RestartPolicy = corev1.RestartPolicyNever
	workload.Place(&template.Spec, &d.Spec.Workload)
	return &batchv1.Job{ObjectMeta: creation.Meta(), Spec: batchv1.JobSpec{Template: template, BackoffLimit: new(int32(2))}}
}
