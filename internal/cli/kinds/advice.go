package kinds

import (
	"cmp"
	"strings"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/vpa"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// In advice, {} stands for the resource and its namespace.
const (
	retry       = "kubectl switchyard reconcile {}"
	describe    = "Cure what the message names. The events may tell more: kubectl describe {}"
	follow      = "Follow it: kubectl switchyard rollout status {}"
	checkPods   = "If this lasts, look at its pods and their events, on the cluster that runs them"
	fixLine     = "Fix the line that is named, in the config or its template. The router is unchanged"
	checkRouter = "Check the router by hand, since its state is unknown. Then retry: " + retry
	fixRouters  = "Fix what the failed routers refused, or cure them and retry: " + retry
	restoring   = "Wait. The databases are untouched so far"
	seeCentral  = "Bring its OVNCentral to Ready. It then goes on by itself"
)

var adviceByReason = map[string]string{
	api.ReasonTargetClusterUnavailable: "Check the cluster and its registration, which kubectl switchyard cluster register writes. It then goes on by itself",
	api.ReasonCertManagerUnavailable:   "Install cert-manager on the cluster that runs it",
	api.ReasonCertificatePending:       "If this lasts, look at its Certificates and their issuer, on the cluster that runs it",
	vpa.ReasonNotInstalled:             "Install the VerticalPodAutoscaler, or take verticalAutoscaling out of the spec",

	v1alpha1.ReasonStatefulSetProgressing:        "If this lasts, bring back the member's node or volume. Delete no claim while there is no majority",
	v1alpha1.ReasonImageCheckRunning:             checkPods,
	v1alpha1.ReasonImageCheckFailed:              "Correct spec.image. The central runs on as it was",
	v1alpha1.ReasonSchemaDowngrade:               "Set spec.image back. The central runs on as it was",
	v1alpha1.ReasonQuorumLost:                    "Put the members' files or volumes back, or rebuild with an OVNRestore. Delete no claim: it may hold the last copy",
	v1alpha1.ReasonUpgradeProgressing:            checkPods,
	v1alpha1.ReasonWaitingForChassis:             "Give the OVNChassis that the message names the new image, or look at its status",
	v1alpha1.ReasonUpgradeBackupFailed:           "Cure what the Job reported, then retry: " + retry,
	v1alpha1.ReasonSchemaConversionFailed:        "If this lasts, mend the rows that the message names, or set spec.image back",
	v1alpha1.ReasonOperationRefused:              "Do what the message says. It then goes on by itself",
	v1alpha1.ReasonVolumeFull:                    "Raise storage.size. The members then come back by themselves, so delete no pod and no claim",
	v1alpha1.ReasonVolumeNotExpanded:             "Let the storage class allow expansion, or set storage.size back",
	v1alpha1.ReasonDeploymentProgressing:         checkPods,
	v1alpha1.ReasonDaemonSetProgressing:          checkPods,
	v1alpha1.ReasonEndpointsPending:              checkPods,
	v1alpha1.ReasonWaitingForEndpoints:           checkPods,
	v1alpha1.ReasonBackupJobFailed:               "Read the log of the newest backup Job. The next run that succeeds clears this",
	v1alpha1.ReasonBackupPVCInvalid:              "Correct spec.backup, as the message says",
	v1alpha1.ReasonCentralNotFound:               "Create the OVNCentral, or correct spec.centralRef",
	v1alpha1.ReasonCentralNotReady:               seeCentral,
	v1alpha1.ReasonCentralUpgrading:              seeCentral,
	v1alpha1.ReasonClientSecretPending:           seeCentral,
	v1alpha1.ReasonCentralNotExternallyReachable: "Set externallyReachable on the OVNCentral, as the message says",
	v1alpha1.ReasonNoMatchingNodes:               "Label the nodes, or correct spec.nodeSelector",
	v1alpha1.ReasonNodeConflict:                  "Let one OVNChassis select each node, and remove the Chassis rows that the message names",
	v1alpha1.ReasonTooManyNodes:                  "Narrow spec.nodeSelector, and give the other nodes an OVNChassis of their own",
	v1alpha1.ReasonRolloutRunning:                "Wait for the nodes that are named",
	v1alpha1.ReasonRolloutWaiting:                "Bring back what the message names. It then goes on by itself",
	v1alpha1.ReasonRolloutStalled:                "Look at the pods on the nodes that are named. Correct the spec, or mend or delete the Node",
	v1alpha1.ReasonMaintenanceJobFailed:          "Cure what the Job reported, then retry: " + retry,

	string(v1alpha1.RestorePending):          "If this lasts, check its OVNCentral, and the earlier restores of that",
	string(v1alpha1.RestoreChecking):         restoring,
	string(v1alpha1.RestoreBackingUp):        restoring,
	string(v1alpha1.RestorePreparing):        restoring,
	string(v1alpha1.RestoreSwitching):        "Wait. If this lasts, look at the members of its OVNCentral. Delete no claim",
	string(v1alpha1.RestoreResettingClients): "Wait. The databases are restored",
	v1alpha1.ReasonSnapshotRefused:           "The databases are untouched. Delete it, and restore another snapshot: kubectl switchyard backup --list names those on the volume",
	v1alpha1.ReasonRestoreRefused:            "The databases are untouched. Do what the message says, then retry: " + retry,
	v1alpha1.ReasonRestoreJobFailed:          "The databases are untouched. Cure what the Job reported, then retry: " + retry,
	v1alpha1.ReasonRestoreOvertaken:          "See what its OVNCentral holds now. If the restore is still wanted, create another",

	v1.ReasonRolloutInProgress: follow,
	reasonRoutersPending:       follow,
	v1.ReasonRolloutHalted:     fixRouters,
	reasonRoutersFailed:        fixRouters,
	v1.ReasonTooManyTargets:    "Divide its targets among several bindings. Its configs stay as they are meanwhile",
	v1.ReasonReconcileError:    "Create or correct what the message names. kubectl switchyard render tries a change without a cluster",

	v1.ReasonVMNotRunning:        "Start the VM or its agent. Changes wait until then",
	v1.ReasonRouterNotReady:      "If it is not booting, check the router and its agent. Changes wait until it answers",
	v1.ReasonProviderUnavailable: "Check the way to the router: KubeVirt, its ProxmoxCluster or its daemon",
	v1.ReasonTargetNotFound:      "Create the VRouterTarget, or correct spec.targetRef",
	v1.ReasonTargetConflict:      "Delete one of the configs that claim this router",
	v1.ReasonDeletionsHeld:       "Add the paths to keep to the template, or approve with the annotation in the message",
	v1.ReasonApplying:            "Wait for the router",
	v1.ReasonVerifying:           "Wait for the router's checks",
	v1.ReasonPreviewing:          "If this lasts, check the router that has not answered",
	v1.ReasonDryRun:              "status.preview has more: kubectl get {} -o yaml. To apply it, clear spec.dryRun",
	v1.ReasonDriftDetected:       "Put the edit into the config or its template, undo it on the router, or set drift.policy to Correct",
	v1.ReasonSecretUnavailable:   "Create, label or correct the Secret that the message names. It then goes on by itself",
	v1.ReasonSecretChanged:       "Let its binding's rollout reach this router",
	v1.ReasonRecordFailed:        "Free or repair /config on the router, which is unchanged. Then retry: " + retry,
	v1.ReasonRouterBusy:          "Wait, or end the other commit on the router",
	v1.ReasonInvalidConfig:       fixLine,
	v1.ReasonConfigRejected:      fixLine,
	v1.ReasonCommitFailed:        "Fix what the router names. If the fault was its own, retry: " + retry,
	v1.ReasonReverted:            "The router undid the change. Fix what failed its checks or cut it off. If the change was good, retry: " + retry,
	v1.ReasonUnsupported:         "Install Switchyard's daemon and agent, or drop the setting that the message names",
	v1.ReasonSaveFailed:          "Free or repair /config on the router, which would boot with its old config. Then retry: " + retry,
	v1.ReasonRestoreFailed:       checkRouter,
	v1.ReasonApplyInterrupted:    checkRouter,
	v1.ReasonApplyTimeout:        "See whether the router is still at work. A late result is still reported",

	v1.ReasonInvalidSpec:            "Correct the field that the message names",
	v1.ReasonCredentialsUnavailable: "Create or correct the Secret that the message names",
	v1.ReasonUnauthorized:           "Put a valid API token into the Secret of spec.credentialsRef",
	v1.ReasonSyncFailed:             "Check spec.endpoints, and that their certificates are trusted",
	v1.ReasonImageRequired:          "Set spec.image, or the operator's --default-daemon-image",
	v1.ReasonRedisSecretMissing:     "Create the Secret that spec.redis names, on the cluster that runs the daemon",
	v1.ReasonAddressPending:         "If this lasts, check its Service, or set spec.agents.host",
}

var adviceByState = map[State]string{
	Unseen:    "If this lasts, check that the operator runs and watches this namespace",
	Suspended: "When it may go on: kubectl switchyard resume {}",
	Deleting:  "If this lasts, check the operator and the cluster that holds its children: kubectl describe {}",
}

func advise(r Report) string {
	if r.State == Ready {
		return ""
	}
	return strings.ReplaceAll(cmp.Or(adviceByState[r.State], adviceByReason[r.Reason], describe), "{}", r.Ref()+" -n "+r.Namespace)
}
