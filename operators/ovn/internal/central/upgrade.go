package central

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/upgrade"
	"github.com/switchyard-operators/switchyard/operators/ovn/metrics"
)

// syncUpgrade stops no later step: a central that waits in an upgrade is looked after like any other. Children get
// their images from the record that the pass began with, so each phase is stored before it takes effect.
func syncUpgrade(ctx context.Context, p *pass) reconcile.Outcome {
	if p.retargeted {
		return upgradeMoved(p.Object.Status.Upgrade)
	}
	facts, err := p.upgradeFacts(ctx)
	if err != nil {
		return upgradeError(err)
	}
	next := upgrade.Decide(p.record, facts)
	next.Store(&p.Object.Status)
	p.announce(next)
	if next.Act != upgrade.BackUp {
		if err := p.children.Delete(ctx, upgradeBackupStub(p.Object)); err != nil {
			return upgradeError(err)
		}
	}

	switch {
	case next.Upgrade == nil:
		return reconcile.Done(v1alpha1.ReasonUpgradeNotRequired, "No upgrade is under way")
	case next.Reason == "":
		return upgradeMoved(next.Upgrade)
	}
	outcome := reconcile.Wait(next.Reason, describe(next.Upgrade)+": "+next.Waiting, reconcile.PollInterval)
	switch {
	case next.Stalled:
		outcome = reconcile.Blocked(outcome.Reason, outcome.Message)
	case next.Act == upgrade.BackUp:
		outcome = p.backUpFirst(ctx, outcome)
	case next.Act == upgrade.Convert:
		outcome = p.convert(ctx, next.Upgrade.Conversion, outcome)
	}
	return outcome.Proceed()
}

func describe(u *v1alpha1.UpgradeStatus) string {
	return fmt.Sprintf("The upgrade to %s is in phase %s", u.Image.Reference, u.Phase)
}

func upgradeMoved(u *v1alpha1.UpgradeStatus) reconcile.Outcome {
	return reconcile.Wait(v1alpha1.ReasonUpgradeProgressing, describe(u), nextPass).Proceed()
}

func upgradeError(err error) reconcile.Outcome {
	return reconcile.Failed(v1alpha1.ReasonUpgradeError, err).Proceed()
}

func (p *pass) convert(ctx context.Context, conversion *v1alpha1.SchemaConversion, underWay reconcile.Outcome) reconcile.Outcome {
	leader := p.member(specs.Named(p.Object, conversion.Database).Status.Leader)
	if err := p.members.Convert(ctx, p.children.Cluster.Config, leader, conversion.Version); err != nil {
		// Each try stops the database for as long as it takes, so it is not repeated at the pace of an error.
		return reconcile.Wait(v1alpha1.ReasonSchemaConversionFailed, fmt.Sprintf("%s: %v", underWay.Message, err), reconcile.PollInterval).AsWarning()
	}
	return underWay.RequeueAfter(nextPass)
}

func (p *pass) announce(next upgrade.Plan) {
	say := func(reason, format string, args ...any) {
		p.Event(corev1.EventTypeNormal, reason, fmt.Sprintf(format, args...))
	}
	switch before, after := p.record.Upgrade, next.Upgrade; {
	case before == nil && after == nil:
	case before == nil:
		say(v1alpha1.EventUpgradeStarted, "A database has an older schema than image %s", after.Image.Reference)
	case after == nil:
		say(v1alpha1.EventUpgradeFinished, "The upgrade to %s has finished", before.Image.Reference)
	case next.Converted != nil:
		say(v1alpha1.EventSchemaConverted, "The %s has schema %s", next.Converted.Database, next.Converted.Version)
	case after.Phase != before.Phase:
		say(v1alpha1.EventUpgradeAdvanced, "%s", describe(after))
	case after.Backup != nil && (before.Backup == nil || before.Backup.Snapshot != after.Backup.Snapshot):
		say(v1alpha1.EventUpgradeBackedUp, "Snapshot %s is from before the upgrade to %s", after.Backup.Snapshot, after.Image.Reference)
	}
}

// noteForUpgrade keeps what the Image and Upgrade steps need to know of a database.
func (p *pass) noteForUpgrade(db observed) {
	found := upgrade.Database{Stored: db.Status.SchemaVersion}
	if leader := db.view.Leader; leader != nil && leader.Inspection.SchemaVersion != "" {
		found.Offered = leader.Inspection.ImageSchemaVersion
	}
	found.Settled = rollout.StatefulSetDone(db.set) && db.view.Well() && db.Status.Operation == nil &&
		!slices.ContainsFunc(db.pods, func(pod corev1.Pod) bool { return outdated(&pod, db.set) })
	p.databases[db.Name()] = found
}

func (p *pass) seenDatabases() upgrade.Databases {
	seen := func(db specs.Database) upgrade.Database {
		return cmp.Or(p.databases[db.Name()], upgrade.Database{Stored: db.Status.SchemaVersion})
	}
	return upgrade.Databases{Northbound: seen(specs.Northbound(p.Object)), Southbound: seen(specs.Southbound(p.Object))}
}

func (p *pass) upgradeFacts(ctx context.Context) (upgrade.Facts, error) {
	central := p.Object
	facts := upgrade.Facts{
		Now: time.Now(), Wanted: p.wanted.Reference, Order: central.Spec.Upgrade.Order, Databases: p.seenDatabases(),
		SkipBackupOf: central.Annotations[v1alpha1.AnnotationSkipUpgradeBackup], HasRelays: central.Spec.Relay != nil,
	}
	if p.record.Upgrade == nil {
		return facts, nil
	}
	var errs [4]error
	facts.Snapshot, errs[0] = p.upgradeSnapshot(ctx)
	facts.Chassis, errs[1] = p.chassis(ctx)
	facts.RelaysSettled, errs[2] = p.runsImage(ctx, specs.Relay(central.Name), p.record.Relays())
	facts.NorthdSettled, errs[3] = p.runsImage(ctx, specs.Northd(central.Name), p.record.Northd())
	if facts.NorthdSettled {
		_, inactive := p.findActiveNorthd(ctx)
		facts.NorthdSettled = inactive == nil
	}
	return facts, errors.Join(errs[:]...)
}

// runsImage reads live, since a stale Deployment would pass for proof.
func (p *pass) runsImage(ctx context.Context, component workload.Component, image upgrade.Image) (bool, error) {
	var deployment appsv1.Deployment
	if err := p.children.Cluster.Live.Get(ctx, client.ObjectKey{Namespace: p.Object.Namespace, Name: component.Name()}, &deployment); err != nil {
		return false, client.IgnoreNotFound(err)
	}
	return deployment.Spec.Template.Spec.Containers[0].Image == image.Reference && rollout.DeploymentDone(&deployment), nil
}

func (p *pass) chassis(ctx context.Context) ([]upgrade.Chassis, error) {
	var list v1alpha1.OVNChassisList
	if err := p.management.List(ctx, &list, client.InNamespace(p.Object.Namespace)); err != nil {
		return nil, fmt.Errorf("listing each OVNChassis: %w", err)
	}
	var own []upgrade.Chassis
	for _, chassis := range list.Items {
		if chassis.Spec.CentralRef.Name == p.Object.Name {
			own = append(own, upgrade.Chassis{OVNChassis: &chassis, Wanted: p.images.Resolve(chassis.Spec.Image).Reference})
		}
	}
	slices.SortFunc(own, func(a, b upgrade.Chassis) int { return cmp.Compare(a.Name, b.Name) })
	return own, nil
}

// upgradingCentralOf wakes a central for its chassis only during an upgrade, since each pass asks every member.
func upgradingCentralOf(management client.Reader) handler.MapFunc {
	return func(ctx context.Context, obj client.Object) []ctrl.Request {
		chassis, ok := obj.(*v1alpha1.OVNChassis)
		if !ok {
			return nil
		}
		key, central := client.ObjectKey{Namespace: chassis.Namespace, Name: chassis.Spec.CentralRef.Name}, &v1alpha1.OVNCentral{}
		if management.Get(ctx, key, central) != nil || central.Status.Upgrade == nil {
			return nil
		}
		return []ctrl.Request{{NamespacedName: key}}
	}
}

func dateUpgrade(central *v1alpha1.OVNCentral) {
	if u, key := central.Status.Upgrade, client.ObjectKeyFromObject(central); u != nil {
		metrics.DateUpgrade(key, string(u.Phase), u.Since.Time)
	} else {
		metrics.ForgetUpgrade(key)
	}
}
