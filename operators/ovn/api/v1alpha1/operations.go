package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// AnnotationReplaceMember gives the member that it names, as MEMBER/SERVER-ID, a new claim and pod. The new
// member has another server ID, so an annotation that stays does nothing more.
const AnnotationReplaceMember = "switchyard.io/replace-member"

// OperationType is a kind of change to a database's members. Its events have the reasons TYPEStarted and TYPEFinished.
type OperationType string

// The types of operation.
const (
	// OperationJoin adds a member that the cluster does not know.
	OperationJoin OperationType = "Join"
	// OperationRepair removes a server that no member runs, and joins its member anew.
	OperationRepair OperationType = "Repair"
	// OperationReplace answers AnnotationReplaceMember.
	OperationReplace OperationType = "Replace"
	// OperationShrink takes out the members beyond the spec's replicas.
	OperationShrink OperationType = "Shrink"
	// OperationRetime brings the election timer to the spec's.
	OperationRetime OperationType = "Retime"
	// OperationRestart gives a member a pod with the present spec.
	OperationRestart OperationType = "Restart"
)

// OperationStep is one act of an operation.
type OperationStep string

// The steps.
const (
	// StepKick takes a server off the cluster's list.
	StepKick OperationStep = "Kick"
	// StepSetAside stops a member's server, and renames its file.
	StepSetAside OperationStep = "SetAside"
	// StepJoin gives a member a new file, which asks to be added.
	StepJoin OperationStep = "Join"
	// StepDiscard deletes a member's claim and pod.
	StepDiscard OperationStep = "Discard"
	// StepRetire deletes the claims of the members that have left, and lets their pods go.
	StepRetire OperationStep = "Retire"
	// StepSetTimer changes the election timer, by as much as Raft allows at once.
	StepSetTimer OperationStep = "SetTimer"
	// StepDeletePod leaves it to the StatefulSet to make a member's pod again.
	StepDeletePod OperationStep = "DeletePod"
)

// Operation is the one change that is being made to a database's members.
type Operation struct {
	// Type is Join, Repair, Replace, Shrink, Retime or Restart.
	Type OperationType `json:"type"`

	// Member is absent if the operation is not about one member.
	// +optional
	Member string `json:"member,omitempty"`

	// Step is recorded before it is taken, and taken only if the members, asked again, still call for it.
	Step OperationStep `json:"step"`

	// ServerID is the server that the step kicks.
	// +optional
	ServerID string `json:"serverID,omitempty"`

	// ClaimUID is the only claim that a Replace may delete.
	// +optional
	ClaimUID types.UID `json:"claimUID,omitempty"`

	// Since is when the step was recorded.
	Since metav1.Time `json:"since"`
}

// EventVolumeExpanding is the reason of the event that names a claim whose request was raised.
const EventVolumeExpanding = "VolumeExpanding"
