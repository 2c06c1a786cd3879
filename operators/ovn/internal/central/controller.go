// Package central is the controller of OVNCentral.
package central

import (
	"cmp"
	"context"
	"fmt"
	"time"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	vpav1 "k8s.io/autoscaler/vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/vpa"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/ovsdb"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/upgrade"
	"github.com/switchyard-operators/switchyard/operators/ovn/metrics"
)

// recheckInterval paces the questions to a healthy daemon, whose answers no watch reports.
const recheckInterval = time.Minute

type step = reconcile.Step[*pass]

func stages() [][]step {
	return [][]step{
		{{Name: "TLS", Condition: v1alpha1.ConditionTLSReady, Run: syncTLS}},
		{
			{Name: "Northbound", Condition: v1alpha1.ConditionNorthboundReady, Run: syncNorthbound},
			{Name: "Southbound", Condition: v1alpha1.ConditionSouthboundReady, Run: syncSouthbound},
			{Name: "Image", Condition: v1alpha1.ConditionImageReady, Run: syncImage},
			{Name: "Upgrade", Condition: v1alpha1.ConditionUpgradeReady, Run: syncUpgrade},
		},
		{{Name: "Endpoints", Condition: v1alpha1.ConditionEndpointsReady, Run: syncEndpoints}},
		{
			{Name: "Northd", Condition: v1alpha1.ConditionNorthdReady, Run: syncNorthd},
			{Name: "Relay", Condition: v1alpha1.ConditionRelayReady, Run: syncRelay},
			{Name: "Backup", Condition: v1alpha1.ConditionBackupReady, Run: syncBackup},
			{Name: "VPA", Condition: vpa.Condition, Run: syncAutoscalers},
		},
	}
}

// pass is what the steps share.
type pass struct {
	*reconcile.Pass[*v1alpha1.OVNCentral]
	children   *child.Set
	management client.Reader
	images     specs.ImageDefaults
	appctl     ovsdb.Appctl
	members    ovsdb.Members

	// wanted is the spec's image, and image that of the members and the Jobs.
	wanted, image workload.Image
	// record is the upgrade as the pass found it. retargeted says that the Image step has put another into status.
	record     upgrade.Record
	retargeted bool
	// databases holds what was seen of each, under its name.
	databases map[string]upgrade.Database
	// clusterIPs holds the members' addresses, in ordinal order, under each database's name.
	clusterIPs map[string][]string
	// databaseRolling is set while a member may still run another image.
	databaseRolling bool
	readings        []metrics.Reading
}

// Add adds the controller to the manager.
func Add(rt *manager.Runtime, images specs.ImageDefaults, appctl ovsdb.Appctl, members ovsdb.Members) error {
	// Claims are not among the kinds: spec.deletionPolicy decides on them.
	k := &keeper{Env: rt.Children, Kinds: []client.Object{
		&appsv1.Deployment{}, &appsv1.StatefulSet{}, &batchv1.CronJob{}, &batchv1.Job{}, &policyv1.PodDisruptionBudget{},
		&vpav1.VerticalPodAutoscaler{}, &corev1.Service{}, &corev1.ConfigMap{}, &certmanagerv1.Certificate{}, &corev1.Secret{},
	}}
	loop := &reconcile.Loop[*v1alpha1.OVNCentral]{Env: rt.Loop, Finalizer: child.Finalizer, Measure: measureStored, Gone: forget}
	loop.Cleanup = func(ctx context.Context, base *reconcile.Pass[*v1alpha1.OVNCentral]) reconcile.Outcome {
		return cleanUp(ctx, k, base)
	}
	loop.Sync = func(ctx context.Context, base *reconcile.Pass[*v1alpha1.OVNCentral]) reconcile.Outcome {
		p := &pass{
			Pass: base, management: rt.Loop.Client, images: images, appctl: appctl, members: members,
			clusterIPs: map[string][]string{}, databases: map[string]upgrade.Database{},
		}
		p.pickImages()
		defer func() { metrics.ReportDatabases(client.ObjectKeyFromObject(base.Object), p.readings) }()
		var outcome reconcile.Outcome
		if p.children, outcome = open(ctx, k, base); p.children == nil {
			return reconcile.HoldAt(base, v1alpha1.ConditionTLSReady, outcome)
		}
		// The pass ends here, so that nothing acts on a new cluster ID before it is stored.
		if outcome = p.followRestores(ctx, rt.Loop.Client); !outcome.OK {
			return outcome
		}
		return reconcile.RunStages(ctx, p, stages()...)
	}

	builder := loop.Controller(rt.Manager).Watches(&v1alpha1.OVNRestore{}, handler.EnqueueRequestsFromMapFunc(centralOf)).
		Watches(&v1alpha1.OVNChassis{}, handler.EnqueueRequestsFromMapFunc(upgradingCentralOf(rt.Loop.Client)))
	if err := k.Watch(builder, &v1alpha1.OVNCentralList{}); err != nil {
		return err
	}
	claims, err := k.Clusters.Watch(&corev1.PersistentVolumeClaim{}, k.OwnerOf)
	if err != nil {
		return err
	}
	return builder.WatchesRawSource(claims).Complete(loop)
}

// measureStored drops the readings of a central whose members are no longer asked.
func measureStored(central *v1alpha1.OVNCentral) {
	dateBackups(central)
	dateUpgrade(central)
	if central.Suspended() || !central.DeletionTimestamp.IsZero() {
		metrics.ReportDatabases(client.ObjectKeyFromObject(central), nil)
	}
}

func forget(central client.ObjectKey) {
	metrics.ForgetBackups(central)
	metrics.ForgetOperations(central)
	metrics.ForgetUpgrade(central)
	metrics.ReportDatabases(central, nil)
}

// pods reads live, since no pod is cached.
func (p *pass) pods(ctx context.Context, labels client.MatchingLabels) ([]corev1.Pod, error) {
	var list corev1.PodList
	if err := p.children.Cluster.Live.List(ctx, &list, client.InNamespace(p.Object.Namespace), labels); err != nil {
		return nil, fmt.Errorf("listing %s pods: %w", cmp.Or(labels[workload.LabelComponent], "Job"), err)
	}
	return list.Items, nil
}

func (p *pass) ask(ctx context.Context, pod, container, socket string, command ...string) (string, error) {
	daemon := ovsdb.Daemon{Namespace: p.Object.Namespace, Pod: pod, Container: container, Socket: socket}
	return p.appctl(ctx, p.children.Cluster.Config, daemon, command...)
}
