package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// AnnotationSkipUpgradeBackup lets the upgrade to the image that it names go on without a backup. It names one image, so
// an annotation that stays does nothing to later upgrades.
const AnnotationSkipUpgradeBackup = "switchyard.io/skip-upgrade-backup"

// UpgradeOrder says who gets another OVN release first.
// +kubebuilder:validation:Enum=ChassisFirst;CentralFirst
type UpgradeOrder string

// The orders.
const (
	UpgradeChassisFirst UpgradeOrder = "ChassisFirst"
	UpgradeCentralFirst UpgradeOrder = "CentralFirst"
)

// UpgradeSpec says how a central moves to another image.
type UpgradeSpec struct {
	// Order matters between OVN releases, not between patch levels. With ChassisFirst the central keeps its image until
	// every OVNChassis runs the new release. With CentralFirst the nodes are pinned: from the restart of northd until
	// it is upgraded itself, a node keeps its flows and follows no change.
	// +kubebuilder:default=ChassisFirst
	// +optional
	Order UpgradeOrder `json:"order,omitempty"`
}

// UpgradePhase is how far an upgrade has come. It is stored before anything is done for it.
type UpgradePhase string

// The phases, in their order.
const (
	// UpgradeBackingUp takes a snapshot of both databases.
	UpgradeBackingUp UpgradePhase = "BackingUp"
	// UpgradeAwaitingChassis lets the chassis go first.
	UpgradeAwaitingChassis UpgradePhase = "AwaitingChassis"
	// UpgradePinningChassis sets the version pin on every node of an older release.
	UpgradePinningChassis UpgradePhase = "PinningChassis"
	// UpgradeRollingMembers restarts the members of both databases on the new image.
	UpgradeRollingMembers UpgradePhase = "RollingMembers"
	// UpgradeRollingRelays restarts the relays, so that none of the old image meets a conversion.
	UpgradeRollingRelays UpgradePhase = "RollingRelays"
	// UpgradeConverting gives each database the image's schema. It cannot be undone but by a restore.
	UpgradeConverting UpgradePhase = "Converting"
	// UpgradeRollingNorthd restarts northd.
	UpgradeRollingNorthd UpgradePhase = "RollingNorthd"
	// UpgradeChassisFollowing lasts until no pinned chassis is left.
	UpgradeChassisFollowing UpgradePhase = "ChassisFollowing"
)

// Reasons of the events about an upgrade.
const (
	EventUpgradeStarted  = "UpgradeStarted"
	EventUpgradeAdvanced = "UpgradeAdvanced"
	EventUpgradeBackedUp = "UpgradeBackedUp"
	EventSchemaConverted = "SchemaConverted"
	EventUpgradeFinished = "UpgradeFinished"
)

// UpgradeStatus is an upgrade that is under way.
type UpgradeStatus struct {
	// Phase is BackingUp, AwaitingChassis, PinningChassis, RollingMembers, RollingRelays, Converting, RollingNorthd or
	// ChassisFollowing.
	Phase UpgradePhase `json:"phase"`

	// Since is when the phase began.
	Since metav1.Time `json:"since"`

	// Image is where the upgrade leads. It equals the origin's if the image was put back, or if only a schema is due.
	Image AcceptedImage `json:"image"`

	// Version is the OVN version of that image.
	// +optional
	Version string `json:"version,omitempty"`

	// Origin is what the central had before.
	Origin UpgradeOrigin `json:"origin"`

	// Backup is the last that the upgrade has taken.
	// +optional
	Backup *UpgradeBackup `json:"backup,omitempty"`

	// PinnedBelow is an OVN release, as in 25.03. Each OVNChassis of an older one pins its nodes.
	// +optional
	PinnedBelow string `json:"pinnedBelow,omitempty"`

	// Conversion is stored before it is made, and stays until the database's leader has told how it ended.
	// +optional
	Conversion *SchemaConversion `json:"conversion,omitempty"`
}

// UpgradeOrigin is what an upgrade returns to if the image is put back.
type UpgradeOrigin struct {
	// Image stays that of northd and the relays until their phases.
	Image AcceptedImage `json:"image"`

	// NorthboundSchema is the version that the database had.
	// +optional
	NorthboundSchema string `json:"northboundSchema,omitempty"`

	// SouthboundSchema is the version that the database had.
	// +optional
	SouthboundSchema string `json:"southboundSchema,omitempty"`

	// PinnedBelow is the pin of an earlier upgrade whose chassis had yet to follow.
	// +optional
	PinnedBelow string `json:"pinnedBelow,omitempty"`
}

// UpgradeBackup is a snapshot from before the conversion.
type UpgradeBackup struct {
	// Snapshot is what an OVNRestore's spec.snapshot takes.
	Snapshot string `json:"snapshot"`

	// Time is when the operator saw it finished.
	Time metav1.Time `json:"time"`
}

// SchemaConversion is the change of one database's schema.
type SchemaConversion struct {
	// Database is Northbound or Southbound.
	Database DatabaseName `json:"database"`

	// Version is that of the new schema.
	Version string `json:"version"`
}
