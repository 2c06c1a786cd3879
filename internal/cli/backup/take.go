package backup

import (
	"context"
	"errors"
	"fmt"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// result's JSON is an interface: fields are only ever added.
type result struct {
	Namespace string `json:"namespace"`
	Central   string `json:"central"`
	// Request is the annotation's value.
	Request string `json:"request"`
	// Snapshot is absent if the run was not waited for.
	Snapshot string `json:"snapshot,omitempty"`
}

func (r result) String() string {
	ref := kinds.Ref{Kind: kinds.Central, Name: r.Central}
	if r.Snapshot == "" {
		return fmt.Sprintf("%s asked for a snapshot", ref)
	}
	return fmt.Sprintf("%s has snapshot %s", ref, r.Snapshot)
}

// refusal says why the operator would not answer.
func refusal(central *v1alpha1.OVNCentral) error {
	switch {
	case central.DeletionTimestamp != nil:
		return errors.New("it is being deleted")
	case central.Suspended():
		return errors.New("it is suspended: resume it first")
	default:
		return nil
	}
}

// await takes any run that is recorded after the request: if someone else has asked since, theirs serves both.
func await(ctx context.Context, cluster *kube.Cluster, central *v1alpha1.OVNCentral) (snapshot string, err error) {
	earlier := central.Status.Backup.Request.Job
	err = cluster.Follow(ctx, central, func() (bool, error) {
		switch run := central.Status.Backup.Request; {
		case run.Job == earlier && central.Annotations[v1alpha1.AnnotationBackupNow] == "":
			return true, errors.New("the request was removed before the operator answered it")
		case run.Job == earlier, run.Phase == v1alpha1.BackupRunning:
			err := refusal(central)
			return err != nil, err
		case run.Phase == v1alpha1.BackupSucceeded:
			snapshot = run.Snapshot
			return true, nil
		case run.Snapshot != "":
			return true, fmt.Errorf("snapshot %s is on the volume, but Job %s failed: %s", run.Snapshot, run.Job, run.Message)
		default:
			return true, fmt.Errorf("no snapshot, since Job %s failed: %s", run.Job, run.Message)
		}
	})
	if errors.Is(err, kube.ErrTimeout) {
		return "", fmt.Errorf("%w; the request stands, and %s", err, holdUp(central))
	}
	return snapshot, err
}

func holdUp(central *v1alpha1.OVNCentral) string {
	if run := central.Status.Backup.Request; run.Phase == v1alpha1.BackupRunning {
		return fmt.Sprintf("Job %s has not ended", run.Job)
	}
	return "no run has started\n" + kinds.Central.Judge(central).String()
}
