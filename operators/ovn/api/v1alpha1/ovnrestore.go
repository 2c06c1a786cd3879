package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// RestoreSource says where a restore's data comes from.
// +kubebuilder:validation:Enum=Volume;S3;Survivor
type RestoreSource string

// The sources.
const (
	// RestoreFromVolume takes a snapshot from the central's backup volume.
	RestoreFromVolume RestoreSource = "Volume"
	// RestoreFromS3 takes a snapshot from a bucket.
	RestoreFromS3 RestoreSource = "S3"
	// RestoreFromSurvivor takes the file of the member with the longest log, after the quorum is lost.
	RestoreFromSurvivor RestoreSource = "Survivor"
)

// DatabaseName tells a central's databases apart.
// +kubebuilder:validation:Enum=Northbound;Southbound
type DatabaseName string

// The databases.
const (
	DatabaseNorthbound DatabaseName = "Northbound"
	DatabaseSouthbound DatabaseName = "Southbound"
)

// LatestSnapshot stands for the newest snapshot that the source has of every database to restore.
const LatestSnapshot = "latest"

// RestorePhase is how far a restore has come. Each is also the reason of the Ready condition and of an event.
type RestorePhase string

// The phases, in their order.
const (
	// RestorePending waits for the central, and for earlier restores of it.
	RestorePending RestorePhase = "Pending"
	// RestoreChecking fetches the snapshot, and reads all of it.
	RestoreChecking RestorePhase = "Checking"
	// RestoreBackingUp takes the safety snapshot.
	RestoreBackingUp RestorePhase = "BackingUp"
	// RestorePreparing writes the first file of a new Raft cluster, beside a member's own.
	RestorePreparing RestorePhase = "Preparing"
	// RestoreSwitching restarts the members as the new cluster. Until this phase the database is untouched.
	RestoreSwitching RestorePhase = "Switching"
	// RestoreResettingClients has every ovn-controller accept a database that went back in time.
	RestoreResettingClients RestorePhase = "ResettingClients"
	// RestoreSucceeded is final.
	RestoreSucceeded RestorePhase = "Succeeded"
	// RestoreFailed lasts until the reconcile-now annotation asks for another try.
	RestoreFailed RestorePhase = "Failed"
)

// Reasons that a restore in phase Failed gives.
const (
	// ReasonSnapshotRefused means that the snapshot cannot be fetched, is damaged, or has a newer schema.
	ReasonSnapshotRefused = "SnapshotRefused"
	// ReasonRestoreRefused means that the members are in no state for what was asked.
	ReasonRestoreRefused = "RestoreRefused"
	// ReasonRestoreJobFailed means that the safety snapshot or the new file could not be written.
	ReasonRestoreJobFailed = "RestoreJobFailed"
	// ReasonRestoreOvertaken means that the central was deleted, or its database replaced by something else.
	ReasonRestoreOvertaken = "RestoreOvertaken"
)

// Reasons of events about a restore, beside its phases.
const (
	// EventDatabaseReplaced is sent by the central as it switches to a restore's cluster.
	EventDatabaseReplaced = "DatabaseReplaced"
	// EventCommitsMayBeLost names the members whose logs a rebuild could not compare.
	EventCommitsMayBeLost = "CommitsMayBeLost"
	// EventOldMembersMayRun names the members of the replaced cluster whose kubelet has not confirmed their end.
	EventOldMembersMayRun = "OldMembersMayRun"
	// EventClientsNotReset names the clients that a person must restart.
	EventClientsNotReset = "ClientsNotReset"
)

// OVNRestore replaces the databases of an OVNCentral, once: with a snapshot, or with what a surviving member holds.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=ovn
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 50",message="the name must have at most 50 characters"
// +kubebuilder:printcolumn:name="Central",type=string,JSONPath=`.spec.centralRef.name`
// +kubebuilder:printcolumn:name="From",type=string,JSONPath=`.spec.from`
// +kubebuilder:printcolumn:name="Snapshot",type=string,JSONPath=`.status.snapshot`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Suspended",type=boolean,JSONPath=`.spec.suspend`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=='Ready')].message`,priority=1
type OVNRestore struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec OVNRestoreSpec `json:"spec"`
	// +optional
	Status OVNRestoreStatus `json:"status,omitzero"`
}

// OVNRestoreList is a list of OVNRestore.
// +kubebuilder:object:root=true
type OVNRestoreList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []OVNRestore `json:"items"`
}

// OVNRestoreSpec is the restore that is wanted. Only suspend can change.
// +kubebuilder:validation:XValidation:rule="!has(self.s3) || self.from == 'S3'",message="s3 requires from: S3"
// +kubebuilder:validation:XValidation:rule="!has(self.snapshot) || self.from != 'Survivor'",message="from: Survivor takes no snapshot"
// +kubebuilder:validation:XValidation:rule="self.centralRef == oldSelf.centralRef && self.from == oldSelf.from && (has(self.snapshot) ? has(oldSelf.snapshot) && self.snapshot == oldSelf.snapshot : !has(oldSelf.snapshot)) && (has(self.s3) ? has(oldSelf.s3) && self.s3 == oldSelf.s3 : !has(oldSelf.s3)) && (has(self.databases) ? has(oldSelf.databases) && self.databases == oldSelf.databases : !has(oldSelf.databases))",message="only suspend can change; create another OVNRestore"
type OVNRestoreSpec struct {
	// CentralRef names the OVNCentral, in the same namespace, whose databases are replaced.
	CentralRef RestoreCentralRef `json:"centralRef"`

	// From is Volume or S3 for a snapshot. Survivor rebuilds a database that has lost its quorum from the member with
	// the longest log, and loses the commits that only other members had.
	From RestoreSource `json:"from"`

	// Snapshot is the time in a snapshot's file name, as in 20260906T020000Z. It defaults to latest.
	// +kubebuilder:validation:Pattern=`^(latest|[0-9]{8}T[0-9]{6}Z(-safety)?)$`
	// +kubebuilder:validation:MaxLength=32
	// +optional
	Snapshot string `json:"snapshot,omitempty"`

	// S3 defaults to the central's spec.backup.s3.
	// +optional
	S3 *S3Spec `json:"s3,omitempty"`

	// Databases defaults to the Northbound for a snapshot, since northd and the chassis fill the Southbound again.
	// For Survivor it defaults to each database that has no quorum.
	// +listType=set
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=2
	// +optional
	Databases []DatabaseName `json:"databases,omitempty"`

	// Suspend halts the restore. In phase Switching the central goes on by itself, and only the clients' reset waits.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
}

// RestoreCentralRef names an OVNCentral.
type RestoreCentralRef struct {
	// Name is the OVNCentral's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=45
	Name string `json:"name"`
}

// OVNRestoreStatus is how far the restore has come.
type OVNRestoreStatus struct {
	api.Status `json:",inline"`

	// Phase is Pending, Checking, BackingUp, Preparing, Switching, ResettingClients, Succeeded or Failed.
	// +optional
	Phase RestorePhase `json:"phase,omitempty"`

	// TargetCluster is the central's, where the restore's Jobs run. It is absent for the management cluster.
	// +optional
	TargetCluster string `json:"targetCluster,omitempty"`

	// Image is the members' when the restore started, which its Jobs run.
	// +optional
	Image AcceptedImage `json:"image,omitzero"`

	// Snapshot is the one that has passed its check.
	// +optional
	Snapshot string `json:"snapshot,omitempty"`

	// SafetySnapshot holds, on the backup volume, what the databases that had a quorum held before. Restore it to undo
	// this restore.
	// +optional
	SafetySnapshot string `json:"safetySnapshot,omitempty"`

	// Databases are those that are replaced.
	// +listType=map
	// +listMapKey=name
	// +optional
	Databases []RestoredDatabase `json:"databases,omitempty"`

	// Clients is what became of the ovn-controllers, which only a replaced Southbound concerns.
	// +optional
	Clients RestoreClients `json:"clients,omitzero"`

	// StartTime is when the restore left Pending.
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`

	// CompletionTime is when it reached Succeeded.
	// +optional
	CompletionTime *metav1.Time `json:"completionTime,omitempty"`
}

// RestoredDatabase is one database that a restore replaces.
type RestoredDatabase struct {
	// Name is Northbound or Southbound.
	Name DatabaseName `json:"name"`

	// Member is the first of the new cluster. In a rebuild it is the survivor.
	Member string `json:"member"`

	// Node is where that member runs.
	Node string `json:"node"`

	// HadQuorum says whether the database served when the restore started. Only then is a safety snapshot taken.
	// +optional
	HadQuorum bool `json:"hadQuorum,omitempty"`

	// Index is where the survivor's log ends.
	// +optional
	Index int64 `json:"index,omitempty"`

	// PreviousClusterID is the only cluster that this restore may replace.
	PreviousClusterID string `json:"previousClusterID"`

	// ClusterID is the new cluster's, once its first file is written.
	// +optional
	ClusterID string `json:"clusterID,omitempty"`
}

// RestoreClients counts the ovn-controllers of every OVNChassis of the central.
type RestoreClients struct {
	// Reset counts those that have accepted the new database.
	// +optional
	Reset int32 `json:"reset,omitempty"`

	// Missed counts those that could not be told.
	// +optional
	Missed int32 `json:"missed,omitempty"`

	// MissedNames has the first 50 of them, as OVNCHASSIS/NODE. An OVNChassis whose cluster did not answer counts as
	// one, OVNCHASSIS/*.
	// +listType=atomic
	// +optional
	MissedNames []string `json:"missedNames,omitempty"`

	// Last is the one that was tried last. They are taken in the order of their names.
	// +optional
	Last string `json:"last,omitempty"`
}

// CommonStatus implements api.Reconciled.
func (r *OVNRestore) CommonStatus() *api.Status { return &r.Status.Status }

// Suspended implements api.Suspendable.
func (r *OVNRestore) Suspended() bool { return r.Spec.Suspend }

// TargetCluster implements api.Placed.
func (r *OVNRestore) TargetCluster() string { return r.Status.TargetCluster }
