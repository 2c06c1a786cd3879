package operator

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
)

// promised holds the reasons that users match on, under kind, condition and status. They are spelt out, so that
// renaming a constant fails too.
var promised = map[string]string{
	"OVNCentral Ready=True":            "AllReady",
	"OVNCentral Ready=False":           "NotAllReady",
	"OVNCentral TLSReady=True":         "CertificatesIssued",
	"OVNCentral TLSReady=False":        "CertificatePending CertificateError CertManagerUnavailable CapabilityProbeFailed TargetClusterUnavailable",
	"OVNCentral ImageReady=True":       "ImageAccepted",
	"OVNCentral ImageReady=False":      "ImageCheckRunning ImageCheckFailed SchemaDowngrade",
	"OVNCentral UpgradeReady=True":     "UpgradeNotRequired",
	"OVNCentral UpgradeReady=False":    "UpgradeProgressing WaitingForChassis UpgradeHalted UpgradeBackupFailed SchemaConversionFailed UpgradeError",
	"OVNCentral NorthboundReady=True":  "StatefulSetReady",
	"OVNCentral NorthboundReady=False": "StatefulSetProgressing StatefulSetError QuorumLost OperationRefused VolumeFull VolumeNotExpanded",
	"OVNCentral SouthboundReady=True":  "StatefulSetReady",
	"OVNCentral SouthboundReady=False": "StatefulSetProgressing StatefulSetError",
	"OVNCentral EndpointsReady=True":   "EndpointsPublished",
	"OVNCentral EndpointsReady=False":  "EndpointsPending",
	"OVNCentral NorthdReady=True":      "DeploymentReady",
	"OVNCentral NorthdReady=False":     "DeploymentProgressing DeploymentError WaitingForEndpoints",
	"OVNCentral RelayReady=True":       "DeploymentReady RelayNotRequired",
	"OVNCentral RelayReady=False":      "DeploymentProgressing DeploymentError ServicePending WaitingForEndpoints",
	"OVNCentral BackupReady=True":      "BackupScheduled BackupSuspended",
	"OVNCentral BackupReady=False":     "BackupJobFailed BackupPVCInvalid BackupError WaitingForEndpoints",
	"OVNCentral VPAReady=True":         "VPAReady VPANotRequired",
	"OVNCentral VPAReady=False":        "VPANotInstalled CapabilityProbeFailed VPAError",

	"OVNRestore Ready=True": "Succeeded",
	"OVNRestore Ready=False": "Pending Checking BackingUp Preparing Switching " +
		"SnapshotRefused RestoreRefused RestoreJobFailed RestoreOvertaken",

	"OVNChassis Ready=True":        "AllReady",
	"OVNChassis Ready=False":       "NotAllReady",
	"OVNChassis CentralReady=True": "CentralResolved",
	"OVNChassis CentralReady=False": "CentralNotFound CentralReadError CentralNotExternallyReachable CentralNotReady CentralUpgrading " +
		"ClientSecretPending ClientSecretIncomplete ClientSecretReadError ClientSecretCopyFailed TargetClusterUnavailable",
	"OVNChassis NodesReady=True":        "NodesRendered",
	"OVNChassis NodesReady=False":       "NoMatchingNodes NodeListError NodesError NodeConflict TooManyNodes",
	"OVNChassis OVSReady=True":          "DaemonSetReady",
	"OVNChassis OVSReady=False":         "DaemonSetProgressing DaemonSetError",
	"OVNChassis ControllerReady=True":   "DaemonSetReady",
	"OVNChassis ControllerReady=False":  "DaemonSetProgressing DaemonSetError",
	"OVNChassis RolloutReady=True":      "RolloutIdle RolloutManual",
	"OVNChassis RolloutReady=False":     "RolloutRunning RolloutWaiting RolloutStalled RolloutError",
	"OVNChassis MaintenanceReady=True":  "MaintenanceIdle MaintenanceRunning MaintenanceDeferred",
	"OVNChassis MaintenanceReady=False": "MaintenanceJobFailed MaintenanceError",
	"OVNChassis VPAReady=True":          "VPAReady VPANotRequired",
	"OVNChassis VPAReady=False":         "VPANotInstalled CapabilityProbeFailed VPAError",
}

var reached sync.Map

// reach notes a reason that a test has asked for and seen. expect calls it.
func reach(obj reconcile.Object, condition string, status metav1.ConditionStatus, reason string) {
	reached.Store(fmt.Sprintf("%s %s=%s %s", reflect.TypeOf(obj).Elem().Name(), condition, status, reason), true)
}

func unreached() []string {
	var missing []string
	for condition, reasons := range promised {
		for reason := range strings.FieldsSeq(reasons) {
			if _, found := reached.Load(condition + " " + reason); !found {
				missing = append(missing, condition+" "+reason)
			}
		}
	}
	slices.Sort(missing)
	return missing
}

// TestMain fails a run of the whole package that leaves a promised reason unreached.
func TestMain(m *testing.M) {
	code := m.Run()
	narrowed := slices.ContainsFunc([]string{"test.run", "test.skip", "test.list"}, func(name string) bool { return flag.Lookup(name).Value.String() != "" })
	if missing := unreached(); code == 0 && !narrowed && len(missing) > 0 {
		fmt.Printf("FAIL: no test reaches these reasons:\n\t%s\n", strings.Join(missing, "\n\t"))
		code = 1
	}
	os.Exit(code)
}
