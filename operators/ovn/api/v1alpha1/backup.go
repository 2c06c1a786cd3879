package v1alpha1

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// The late defaults of a backup.
const (
	DefaultBackupSchedule      = "0 2 * * *"
	DefaultBackupRetentionDays = 14
)

// AnnotationBackupNow asks for one run outside the schedule whenever its value changes, also while backup.suspend is set.
const AnnotationBackupNow = "switchyard.io/backup-now"

// EventBackupTaken is the reason of the event that names the snapshot which AnnotationBackupNow asked for.
const EventBackupTaken = "BackupTaken"

// MaxListedSnapshots bounds status.backup.snapshots. So many fit into a termination message.
const MaxListedSnapshots = 50

// The keys of the Secret that spec.backup.s3.credentialsSecretRef names.
const (
	S3KeyAccessKeyID     = "access-key-id"
	S3KeySecretAccessKey = "secret-access-key"
	// S3KeyCA is optional, and holds CAs to trust beside the public ones.
	S3KeyCA = "ca.crt"
)

// BackupSpec says when snapshots are taken, and where they are kept.
type BackupSpec struct {
	// Schedule is a CronJob's schedule. It defaults to "0 2 * * *".
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Schedule string `json:"schedule,omitempty"`

	// RetentionDays is how long a snapshot stays on the volume. It defaults to 14.
	// +kubebuilder:validation:Minimum=1
	// +optional
	RetentionDays *int32 `json:"retentionDays,omitempty"`

	// Suspend stops new runs. The snapshots stay.
	// +optional
	Suspend bool `json:"suspend,omitempty"`

	// Storage is the volume of the snapshots. It can grow where its class allows that.
	// +kubebuilder:default={}
	// +optional
	Storage StorageSpec `json:"storage,omitzero"`

	// S3 has each run copy the snapshots to a bucket. Nothing is ever deleted there.
	// +optional
	S3 *S3Spec `json:"s3,omitempty"`
}

// EffectiveSchedule resolves the late default of schedule.
func (b *BackupSpec) EffectiveSchedule() string { return cmp.Or(b.Schedule, DefaultBackupSchedule) }

// EffectiveRetentionDays resolves the late default of retentionDays.
func (b *BackupSpec) EffectiveRetentionDays() int32 {
	if b.RetentionDays == nil {
		return DefaultBackupRetentionDays
	}
	return *b.RetentionDays
}

// S3Spec is a place in an S3 bucket.
type S3Spec struct {
	// Bucket must exist.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Bucket string `json:"bucket"`

	// Endpoint is https://HOST or https://HOST:PORT.
	// +kubebuilder:validation:Pattern=`^https://`
	// +kubebuilder:validation:MaxLength=512
	Endpoint string `json:"endpoint"`

	// Prefix is the folder of the objects.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Prefix string `json:"prefix,omitempty"`

	// Region is the bucket's region. Without it the server is asked.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Region string `json:"region,omitempty"`

	// CredentialsSecretRef names a Secret, on the cluster that the control plane runs on, with the keys access-key-id
	// and secret-access-key. An optional ca.crt holds the CA of a server that no public one has signed.
	CredentialsSecretRef SecretRef `json:"credentialsSecretRef"`

	// Image is the uploader, an image of the ovn-operator. It defaults to the manager's --default-uploader-image.
	// +optional
	Image *api.Image `json:"image,omitempty"`
}

// SecretRef names a Secret in the resource's namespace.
type SecretRef struct {
	// Name is the Secret's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`
}

// CentralJobsSpec shapes the pods of a central's backup Jobs. The priority class and each placement field that is left
// out are those of northd.deployment.
type CentralJobsSpec struct {
	// Resources replaces each container's default requests of 70m CPU and 256Mi.
	// +optional
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`

	// PriorityClassName names a PriorityClass of the cluster that the pods run on.
	// +optional
	PriorityClassName string `json:"priorityClassName,omitempty"`

	api.Placement `json:",inline"`
}

// BackupStatus is what the backup Jobs have come to.
type BackupStatus struct {
	// LastSuccessTime is when the last successful run ended.
	// +optional
	LastSuccessTime *metav1.Time `json:"lastSuccessTime,omitempty"`

	// CountedJobs holds the UID of each ended Job that still exists, so that none is counted twice.
	// +listType=set
	// +optional
	CountedJobs []types.UID `json:"countedJobs,omitempty"`

	// Volume is what the backup volume held after the last run that wrote its snapshots.
	// +optional
	Volume BackupVolume `json:"volume,omitzero"`

	// Request is the last run that the switchyard.io/backup-now annotation asked for.
	// +optional
	Request BackupRequest `json:"request,omitzero"`
}

// BackupVolume lists the snapshots on the backup volume.
type BackupVolume struct {
	// ListedBy is the snapshot of the run that made the list.
	ListedBy string `json:"listedBy"`

	// Total counts all snapshots.
	Total int32 `json:"total"`

	// Snapshots has the newest 50, newest first.
	// +listType=atomic
	// +optional
	Snapshots []Snapshot `json:"snapshots,omitempty"`
}

// Snapshot is the files that one run has written.
type Snapshot struct {
	// Name is what an OVNRestore's spec.snapshot takes.
	Name string `json:"name"`

	// NorthboundBytes is absent if there is no file of the Northbound.
	// +optional
	NorthboundBytes int64 `json:"northboundBytes,omitempty"`

	// SouthboundBytes is absent if there is no file of the Southbound.
	// +optional
	SouthboundBytes int64 `json:"southboundBytes,omitempty"`
}

// BackupPhase is how far a requested run has come.
type BackupPhase string

// The phases.
const (
	BackupRunning   BackupPhase = "Running"
	BackupSucceeded BackupPhase = "Succeeded"
	BackupFailed    BackupPhase = "Failed"
)

// BackupRequest is a run outside the schedule.
type BackupRequest struct {
	// Value repeats the annotation.
	Value string `json:"value"`

	// Job is recorded before it is made.
	Job string `json:"job"`

	// Phase is Running, Succeeded or Failed.
	Phase BackupPhase `json:"phase"`

	// Snapshot is what the run has written to the volume. A run whose upload failed has one too.
	// +optional
	Snapshot string `json:"snapshot,omitempty"`

	// Message says why the run failed.
	// +optional
	Message string `json:"message,omitempty"`
}
