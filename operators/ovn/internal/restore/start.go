package restore

import (
	"context"
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/ovsdb"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/s3"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// start records what will be replaced, once the central is in a state for it.
func (p *pass) start(ctx context.Context) reconcile.Outcome {
	status := &p.Object.Status
	if status.StartTime != nil {
		if outcome := p.removeJobs(ctx); !outcome.OK {
			return outcome
		}
		*status = v1alpha1.OVNRestoreStatus{Status: status.Status, Phase: status.Phase}
	}
	if outcome := p.awaitTurn(ctx); !outcome.OK {
		return outcome
	}
	if problem := p.checkBucket(); problem != "" {
		return p.fail(v1alpha1.ReasonRestoreRefused, problem)
	}
	status.TargetCluster = p.central.TargetCluster()
	var outcome reconcile.Outcome
	if p.children, outcome = p.keeper.Open(ctx, p.Pass); p.children == nil {
		return outcome
	}
	databases, err := p.survey(ctx)
	if err != nil {
		return p.retry(err)
	}
	next := decide(p.Object.Spec.From, p.Object.Spec.Databases, databases)
	if outcome = p.heed(next); !outcome.OK {
		return outcome
	}
	return p.record(ctx, next)
}

func (p *pass) awaitTurn(ctx context.Context) reconcile.Outcome {
	if err := p.findCentral(ctx); err != nil {
		return p.retry(err)
	}
	switch central := "OVNCentral " + p.Object.Spec.CentralRef.Name; {
	case p.central == nil:
		return p.wait("Waiting for " + central + " to exist")
	case p.central.Suspended():
		return p.wait("Waiting while " + central + " is suspended")
	case p.central.Status.Northbound.ClusterID == "" || p.central.Status.Southbound.ClusterID == "":
		return p.wait("Waiting for " + central + " to create its databases")
	}
	var restores v1alpha1.OVNRestoreList
	if err := p.liveManagement.List(ctx, &restores, client.InNamespace(p.Object.Namespace)); err != nil {
		return p.retry(fmt.Errorf("listing each OVNRestore: %w", err))
	}
	if other := ahead(p.Object, restores.Items, p.central); other != "" {
		return p.wait("Waiting for OVNRestore " + other)
	}
	return reconcile.Outcome{OK: true}
}

// checkBucket keeps an endpoint that holds a password out of a Job's arguments.
func (p *pass) checkBucket() (problem string) {
	if p.Object.Spec.From != v1alpha1.RestoreFromS3 {
		return ""
	}
	bucket := specs.RestoreBucket(p.Object, p.central)
	if bucket == nil {
		return "Neither spec.s3 nor the central's spec.backup.s3 names a bucket"
	}
	if _, err := s3.Host(bucket.Endpoint); err != nil {
		return "The s3 " + err.Error()
	}
	if _, known := p.images.ResolveUploader(bucket); !known {
		return "Neither s3.image nor the manager's --default-uploader-image names an image to download with"
	}
	return ""
}

func (p *pass) survey(ctx context.Context) (databases []database, err error) {
	for _, name := range []v1alpha1.DatabaseName{v1alpha1.DatabaseNorthbound, v1alpha1.DatabaseSouthbound} {
		db := specs.Named(p.central, name)
		pods, err := p.pods(ctx, db.Labels())
		if err != nil {
			return nil, err
		}
		seen := ovsdb.Survey(ctx, p.members, p.children.Cluster.Config, p.Object.Namespace, db, pods)
		databases = append(databases, database{name, db.Status.ClusterID, raft.Judge(db.Status.ClusterID, seen).Members})
	}
	return databases, nil
}

func (p *pass) heed(next plan) reconcile.Outcome {
	switch {
	case next.refusal != "":
		return p.fail(v1alpha1.ReasonRestoreRefused, "Refused, since "+next.refusal)
	case next.again != "":
		return p.enter(v1alpha1.RestorePending, "The restore starts again, since "+next.again)
	case next.wait != "":
		return p.wait("Waiting, since " + next.wait)
	default:
		return reconcile.Outcome{OK: true}
	}
}

func (p *pass) record(ctx context.Context, next plan) reconcile.Outcome {
	for _, restored := range next.databases {
		if restored.HadQuorum && specs.Named(p.central, restored.Name).Status.InternalDBAddress == "" {
			return p.wait(fmt.Sprintf("Waiting for the address of the %s database, which the safety snapshot needs", restored.Name))
		}
	}
	// The new file must suit what the members will restart as, also in the middle of an upgrade.
	members, key := &appsv1.StatefulSet{}, client.ObjectKey{Namespace: p.Object.Namespace, Name: specs.Named(p.central, next.databases[0].Name).Name()}
	if err := p.children.Cluster.Live.Get(ctx, key, members); err != nil {
		return p.retry(fmt.Errorf("reading StatefulSet %s: %w", key.Name, err))
	}
	if err := p.AddFinalizer(ctx); err != nil {
		return p.retry(err)
	}
	status, member := &p.Object.Status, members.Spec.Template.Spec.Containers[0]
	status.Image = v1alpha1.AcceptedImage{Reference: member.Image, PullPolicy: member.ImagePullPolicy}
	status.Databases, status.StartTime = next.databases, new(metav1.Now())
	if p.Object.Spec.From != v1alpha1.RestoreFromSurvivor {
		return p.enter(v1alpha1.RestoreChecking, p.checking())
	}
	if len(next.unheard) > 0 {
		p.Event(corev1.EventTypeWarning, v1alpha1.EventCommitsMayBeLost,
			"The rebuild loses any commit that only these members had: "+strings.Join(next.unheard, ", "))
	}
	return p.enter(v1alpha1.RestorePreparing, p.preparing())
}
