package backup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// ParseReport reads the termination message of take-snapshots.sh.
func ParseReport(text string) (volume v1alpha1.BackupVolume, ok bool) {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if _, err := fmt.Sscanf(lines[0], "wrote %s of %d", &volume.ListedBy, &volume.Total); err != nil {
		return v1alpha1.BackupVolume{}, false
	}
	for _, line := range lines[1:min(len(lines), 1+v1alpha1.MaxListedSnapshots)] {
		var snapshot v1alpha1.Snapshot
		if _, err := fmt.Sscan(line, &snapshot.Name, &snapshot.NorthboundBytes, &snapshot.SouthboundBytes); err != nil {
			return v1alpha1.BackupVolume{}, false
		}
		volume.Snapshots = append(volume.Snapshots, snapshot)
	}
	return volume, true
}

// Account returns the status with what the pods of an ended run say.
func Account(status v1alpha1.BackupStatus, run Run, pods []corev1.Pod) v1alpha1.BackupStatus {
	report := NewestReport(pods)
	// A run with a long upload may end after a later one.
	if report.ListedBy > status.Volume.ListedBy {
		status.Volume = report
	}
	if request := &status.Request; request.Job == run.Job {
		request.Phase, request.Snapshot, request.Message = v1alpha1.BackupSucceeded, report.ListedBy, ""
		switch {
		case run.Failed:
			request.Phase, request.Message = v1alpha1.BackupFailed, cmp.Or(rollout.Failure(pods), "its pods are gone, or never started")
		case report.ListedBy == "":
			request.Phase, request.Message = v1alpha1.BackupFailed, "the Job is complete, but no pod is left to name its snapshot"
		}
	}
	return status
}

// NewestReport looks at every pod, since each try of a Job writes snapshots of its own.
func NewestReport(pods []corev1.Pod) (newest v1alpha1.BackupVolume) {
	for _, pod := range pods {
		for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			if end := container.State.Terminated; end != nil && end.ExitCode == 0 {
				if report, ok := ParseReport(end.Message); ok && report.ListedBy > newest.ListedBy {
					newest = report
				}
			}
		}
	}
	return newest
}
