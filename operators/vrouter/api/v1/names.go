package v1

// Labels on a VRouterConfig that a binding generated. A name too long for a label is shortened and ends in a hash.
const (
	LabelBinding = "vrouter.kojuro.date/binding"
	LabelTarget  = "vrouter.kojuro.date/target"
)

// ConditionApplied is True while a VRouterConfig's router is known to have taken it.
const ConditionApplied = "Applied"

// Reasons of a VRouterBinding's Ready condition and events.
const (
	ReasonReconcileSucceeded = "ReconcileSucceeded"
	ReasonReconcileError     = "ReconcileError"
	ReasonRolloutInProgress  = "RolloutInProgress"
	ReasonRolloutHalted      = "RolloutHalted"
	ReasonTooManyTargets     = "TooManyTargets"
	ReasonConfigWritten      = "ConfigWritten"
	ReasonConfigDeleted      = "ConfigDeleted"
)

// Reasons that describe a router, on a VRouterTarget and on the configs that wait for it.
const (
	ReasonRouterReady         = "RouterReady"
	ReasonRouterNotReady      = "RouterNotReady"
	ReasonRouterRebooted      = "RouterRebooted"
	ReasonRouterMoved         = "RouterMoved"
	ReasonVMNotRunning        = "VMNotRunning"
	ReasonProviderUnavailable = "ProviderUnavailable"
)

// Reasons that keep a VRouterConfig from its router.
const (
	ReasonInvalidConfig  = "InvalidConfig"
	ReasonTargetNotFound = "TargetNotFound"
	ReasonTargetConflict = "TargetConflict"
)

// Reasons that describe an attempt to apply a VRouterConfig.
const (
	ReasonApplying         = "Applying"
	ReasonVerifying        = "Verifying"
	ReasonApplied          = "Applied"
	ReasonRouterBusy       = "RouterBusy"
	ReasonConfigRejected   = "ConfigRejected"
	ReasonCommitFailed     = "CommitFailed"
	ReasonRestoreFailed    = "RestoreFailed"
	ReasonSaveFailed       = "SaveFailed"
	ReasonRecordFailed     = "RecordFailed"
	ReasonApplyTimeout     = "ApplyTimeout"
	ReasonApplyInterrupted = "ApplyInterrupted"
)

// ReasonFactoryDefaults marks the warning that a config with no config block starts from factory defaults.
const ReasonFactoryDefaults = "FactoryDefaults"

// ReasonCleanedUp marks the event of a deleted Merge config whose paths have left the router.
const ReasonCleanedUp = "CleanedUp"
