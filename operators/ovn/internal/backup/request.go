package backup

import (
	"crypto/sha256"
	"fmt"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// NextRequest returns the request to record. One that runs comes to its end first, and of those made meanwhile the last
// is served. The Job's name does not go by the value, which may be used again.
func NextRequest(central *v1alpha1.OVNCentral, cronJob string) v1alpha1.BackupRequest {
	value, recorded := central.Annotations[v1alpha1.AnnotationBackupNow], central.Status.Backup.Request
	if value == "" || value == recorded.Value || recorded.Phase == v1alpha1.BackupRunning {
		return recorded
	}
	digest := sha256.Sum256([]byte(string(central.UID) + central.ResourceVersion))
	return v1alpha1.BackupRequest{Value: value, Job: fmt.Sprintf("%s-%x", cronJob, digest[:5]), Phase: v1alpha1.BackupRunning}
}
