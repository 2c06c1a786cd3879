package backup

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

func TestReports(t *testing.T) {
	for text, want := range map[string]string{
		"wrote B of 3\nB-safety 5 0\nB 1 2\n": "{B 3 [{B-safety 5 0} {B 1 2}]} true",
		"":                                    "{ 0 []} false",
		"wrote nb-B.backup":                   "{ 0 []} false",
		"wrote B of 2\nB 1 2\nA 1":            "{ 0 []} false",
	} {
		if got := fmt.Sprint(ParseReport(text)); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
	if long, _ := ParseReport("wrote B of 99\n" + strings.Repeat("A 1 2\n", 99)); len(long.Snapshots) != v1alpha1.MaxListedSnapshots || long.Total != 99 {
		t.Errorf("%d of %d snapshots are listed", len(long.Snapshots), long.Total)
	}
}

func TestAccount(t *testing.T) {
	ended := func(name string, code int32, message string) []corev1.ContainerStatus {
		return []corev1.ContainerStatus{{Name: name, State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code, Message: message}}}}
	}
	try := func(snapshot string, upload int32) corev1.Pod {
		return corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "p"}, Status: corev1.PodStatus{
			InitContainerStatuses: ended("snapshot", 0, "wrote "+snapshot+" of 1"), ContainerStatuses: ended("upload", upload, "denied"),
		}}
	}
	for name, c := range map[string]struct {
		run  Run
		pods []corev1.Pod
		want string
	}{
		"a scheduled run":   {Run{Job: "other"}, []corev1.Pod{try("C", 0)}, "C {v now Running  }"},
		"an overtaken run":  {Run{Job: "now"}, []corev1.Pod{try("A", 0)}, "B {v now Succeeded A }"},
		"a second try":      {Run{Job: "now"}, []corev1.Pod{try("D", 0), try("C", 1)}, "D {v now Succeeded D }"},
		"a failed upload":   {Run{Job: "now", Failed: true}, []corev1.Pod{try("C", 1)}, "C {v now Failed C container upload of pod p failed: denied}"},
		"a missed deadline": {Run{Job: "now", Failed: true}, nil, "B {v now Failed  its pods are gone, or never started}"},
		"a deleted pod":     {Run{Job: "now"}, nil, "B {v now Failed  the Job is complete, but no pod is left to name its snapshot}"},
	} {
		status := Account(v1alpha1.BackupStatus{
			Volume: v1alpha1.BackupVolume{ListedBy: "B"}, Request: v1alpha1.BackupRequest{Value: "v", Job: "now", Phase: v1alpha1.BackupRunning},
		}, c.run, c.pods)
		if got := fmt.Sprint(status.Volume.ListedBy, " ", status.Request); got != c.want {
			t.Errorf("%s gives %q, want %q", name, got, c.want)
		}
	}
}
