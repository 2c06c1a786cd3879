package backup

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

func TestNextRequest(t *testing.T) {
	const longestCentral = 45
	for _, c := range []struct {
		annotation, recorded string
		phase                v1alpha1.BackupPhase
		starts               bool
	}{
		{"", "", "", false},
		{"a", "", "", true},
		{"a", "a", v1alpha1.BackupFailed, false},
		{"", "a", v1alpha1.BackupSucceeded, false},
		{"b", "a", v1alpha1.BackupRunning, false},
		{"b", "a", v1alpha1.BackupFailed, true},
	} {
		central := &v1alpha1.OVNCentral{}
		central.Annotations = map[string]string{v1alpha1.AnnotationBackupNow: c.annotation}
		central.Status.Backup.Request = v1alpha1.BackupRequest{Value: c.recorded, Phase: c.phase}
		next := NextRequest(central, strings.Repeat("c", longestCentral)+"-backup")
		if started := next != central.Status.Backup.Request; started != c.starts ||
			started && (next.Value != c.annotation || len(validation.IsDNS1123Label(next.Job)) > 0) {
			t.Errorf("%+v gives %+v", c, next)
		}
	}
}
