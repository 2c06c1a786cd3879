package v1alpha1

// Condition types of an OVNCentral.
const (
	ConditionTLSReady        = "TLSReady"
	ConditionImageReady      = "ImageReady"
	ConditionUpgradeReady    = "UpgradeReady"
	ConditionNorthboundReady = "NorthboundReady"
	ConditionSouthboundReady = "SouthboundReady"
	ConditionEndpointsReady  = "EndpointsReady"
	ConditionNorthdReady     = "NorthdReady"
	ConditionRelayReady      = "RelayReady"
	ConditionBackupReady     = "BackupReady"
)

// Condition types of an OVNChassis.
const (
	ConditionCentralReady     = "CentralReady"
	ConditionNodesReady       = "NodesReady"
	ConditionOVSReady         = "OVSReady"
	ConditionControllerReady  = "ControllerReady"
	ConditionRolloutReady     = "RolloutReady"
	ConditionMaintenanceReady = "MaintenanceReady"
)

// Condition reasons of an OVNCentral. Those of TLSReady are shared with the other operator.
const (
	ReasonImageAccepted     = "ImageAccepted"
	ReasonImageCheckRunning = "ImageCheckRunning"
	ReasonImageCheckFailed  = "ImageCheckFailed"
	ReasonSchemaDowngrade   = "SchemaDowngrade"

	ReasonUpgradeNotRequired     = "UpgradeNotRequired"
	ReasonUpgradeProgressing     = "UpgradeProgressing"
	ReasonWaitingForChassis      = "WaitingForChassis"
	ReasonUpgradeHalted          = "UpgradeHalted"
	ReasonUpgradeBackupFailed    = "UpgradeBackupFailed"
	ReasonSchemaConversionFailed = "SchemaConversionFailed"
	ReasonUpgradeError           = "UpgradeError"

	ReasonStatefulSetReady       = "StatefulSetReady"
	ReasonStatefulSetProgressing = "StatefulSetProgressing"
	ReasonStatefulSetError       = "StatefulSetError"
	ReasonQuorumLost             = "QuorumLost"
	ReasonOperationRefused       = "OperationRefused"
	ReasonVolumeFull             = "VolumeFull"
	ReasonVolumeNotExpanded      = "VolumeNotExpanded"

	ReasonEndpointsPublished = "EndpointsPublished"
	ReasonEndpointsPending   = "EndpointsPending"

	ReasonDeploymentReady       = "DeploymentReady"
	ReasonDeploymentProgressing = "DeploymentProgressing"
	ReasonDeploymentError       = "DeploymentError"
	ReasonWaitingForEndpoints   = "WaitingForEndpoints"

	ReasonRelayNotRequired = "RelayNotRequired"
	ReasonServicePending   = "ServicePending"

	ReasonBackupScheduled  = "BackupScheduled"
	ReasonBackupSuspended  = "BackupSuspended"
	ReasonBackupJobFailed  = "BackupJobFailed"
	ReasonBackupPVCInvalid = "BackupPVCInvalid"
	ReasonBackupError      = "BackupError"
)

// Condition reasons of an OVNChassis.
const (
	ReasonCentralResolved               = "CentralResolved"
	ReasonCentralNotFound               = "CentralNotFound"
	ReasonCentralReadError              = "CentralReadError"
	ReasonCentralNotExternallyReachable = "CentralNotExternallyReachable"
	ReasonCentralNotReady               = "CentralNotReady"
	ReasonCentralUpgrading              = "CentralUpgrading"

	ReasonClientSecretPending    = "ClientSecretPending"
	ReasonClientSecretIncomplete = "ClientSecretIncomplete"
	ReasonClientSecretReadError  = "ClientSecretReadError"
	ReasonClientSecretCopyFailed = "ClientSecretCopyFailed"

	ReasonNodesRendered   = "NodesRendered"
	ReasonNoMatchingNodes = "NoMatchingNodes"
	ReasonNodeListError   = "NodeListError"
	ReasonNodesError      = "NodesError"
	ReasonNodeConflict    = "NodeConflict"
	ReasonTooManyNodes    = "TooManyNodes"

	ReasonDaemonSetReady       = "DaemonSetReady"
	ReasonDaemonSetProgressing = "DaemonSetProgressing"
	ReasonDaemonSetError       = "DaemonSetError"

	ReasonRolloutIdle    = "RolloutIdle"
	ReasonRolloutManual  = "RolloutManual"
	ReasonRolloutRunning = "RolloutRunning"
	ReasonRolloutWaiting = "RolloutWaiting"
	ReasonRolloutStalled = "RolloutStalled"
	ReasonRolloutError   = "RolloutError"

	ReasonMaintenanceIdle      = "MaintenanceIdle"
	ReasonMaintenanceRunning   = "MaintenanceRunning"
	ReasonMaintenanceDeferred  = "MaintenanceDeferred"
	ReasonMaintenanceJobFailed = "MaintenanceJobFailed"
	ReasonMaintenanceError     = "MaintenanceError"
)
