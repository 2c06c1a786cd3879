package restore

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

var snapshotName = regexp.MustCompile(`^\d{8}T\d{6}Z(-safety)?$`)

// source is OK while the source Job has not failed. Only the first phase starts it, so what is served is what was checked.
func (p *pass) source(ctx context.Context) (progress, reconcile.Outcome) {
	if problem := p.checkBucket(); problem != "" {
		return progress{}, p.fail(v1alpha1.ReasonRestoreRefused, problem)
	}
	downloader, _ := p.images.ResolveUploader(specs.RestoreBucket(p.Object, p.central))
	found, err := p.follow(ctx, specs.RestoreSourceJob(p.Object, p.central, downloader), p.Object.Status.Phase == v1alpha1.RestoreChecking)
	switch {
	case err != nil:
		return found, p.retry(err)
	case found.failedIn == specs.RestoreDownloadContainer, found.failedIn == specs.RestoreCheckContainer:
		return found, p.fail(v1alpha1.ReasonSnapshotRefused, "The snapshot is refused: "+found.failure)
	case found.failure != "":
		return found, p.jobFailed(found.failure)
	default:
		return found, reconcile.Outcome{OK: true}
	}
}

func (p *pass) jobFailed(failure string) reconcile.Outcome {
	return p.fail(v1alpha1.ReasonRestoreJobFailed, fmt.Sprintf("In phase %s, %s", p.Object.Status.Phase, failure))
}

func (p *pass) checking() string {
	return fmt.Sprintf("Job %s fetches and checks the snapshot", specs.RestoreSource(p.Object.Name).Name())
}

func (p *pass) check(ctx context.Context) reconcile.Outcome {
	found, outcome := p.source(ctx)
	if !outcome.OK {
		return outcome
	}
	status, name := &p.Object.Status, found.reports[specs.RestoreCheckContainer]
	if !snapshotName.MatchString(name) {
		return p.wait(p.checking())
	}
	if status.Snapshot = name; slices.ContainsFunc(status.Databases, func(db v1alpha1.RestoredDatabase) bool { return db.HadQuorum }) {
		return p.enter(v1alpha1.RestoreBackingUp, p.backingUp())
	}
	return p.enter(v1alpha1.RestorePreparing, p.preparing())
}

func (p *pass) backingUp() string {
	return fmt.Sprintf("Snapshot %s is whole; Job %s takes a safety snapshot", p.Object.Status.Snapshot, specs.RestoreSource(p.Object.Name).Name())
}

func (p *pass) backUp(ctx context.Context) reconcile.Outcome {
	found, outcome := p.source(ctx)
	if !outcome.OK {
		return outcome
	}
	name := found.reports[specs.RestoreSafetyContainer]
	if !snapshotName.MatchString(name) {
		return p.wait(p.backingUp())
	}
	p.Object.Status.SafetySnapshot = name
	return p.enter(v1alpha1.RestorePreparing, p.preparing())
}

func (p *pass) preparing() string {
	var members []string
	for _, restored := range p.Object.Status.Databases {
		members = append(members, restored.Member)
	}
	return "The first file of a new cluster is written on the volume of " + strings.Join(members, " and of ")
}

func (p *pass) prepare(ctx context.Context) reconcile.Outcome {
	// A pass that finds every file written, and so can switch, has first seen the source still serve.
	var source progress
	if p.Object.Spec.From != v1alpha1.RestoreFromSurvivor {
		var outcome reconcile.Outcome
		if source, outcome = p.source(ctx); !outcome.OK {
			return outcome
		}
		if source.servingAt == "" {
			return p.wait(p.preparing())
		}
	}
	written := true
	for i := range p.Object.Status.Databases {
		restored := &p.Object.Status.Databases[i]
		if restored.ClusterID != "" {
			continue
		}
		written = false
		switch build, err := p.follow(ctx, specs.RestoreBuildJob(p.Object, p.central, *restored, source.servingAt), true); {
		case err != nil:
			return p.retry(err)
		case raft.IsClusterID(build.reports[specs.RestoreBuildContainer]):
			restored.ClusterID = build.reports[specs.RestoreBuildContainer]
			return p.wait(p.preparing()).RequeueAfter(nextPass)
		case build.failure != "":
			return p.jobFailed(build.failure)
		}
	}
	if !written {
		return p.wait(p.preparing())
	}
	return p.commit(ctx)
}

// commit is the point of no return.
func (p *pass) commit(ctx context.Context) reconcile.Outcome {
	if p.central.Suspended() {
		return p.wait("Waiting while OVNCentral " + p.central.Name + " is suspended")
	}
	databases, err := p.survey(ctx)
	if err != nil {
		return p.retry(err)
	}
	if outcome := p.heed(confirm(p.Object.Spec.From, p.Object.Status.Databases, databases)); !outcome.OK {
		return outcome
	}
	return p.enter(v1alpha1.RestoreSwitching, switching)
}
