package restore

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

const switching = "The members restart as the new cluster"

// awaitSwitch waits for a leader, but not for the other members: their nodes may be gone.
func (p *pass) awaitSwitch(ctx context.Context) reconcile.Outcome {
	if err := p.releaseVolumes(ctx); err != nil {
		return p.retry(err)
	}
	if !followed(p.central, p.Object) {
		return p.wait("Waiting for OVNCentral " + p.central.Name + " to switch to the new cluster")
	}
	var unstopped []string
	for _, restored := range p.Object.Status.Databases {
		db := specs.Named(p.central, restored.Name)
		pods, err := p.pods(ctx, db.Labels())
		if err != nil {
			return p.retry(err)
		}
		pods = slices.DeleteFunc(pods, func(pod corev1.Pod) bool { return !db.IsReplaced(&pod) })
		// A client that is reset while the old cluster serves would learn its index again.
		if db.Status.Leader == "" || slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return !overdue(&pod) }) {
			return p.wait(switching)
		}
		for _, pod := range pods {
			unstopped = append(unstopped, pod.Name+" on "+pod.Spec.NodeName)
		}
	}
	if len(unstopped) > 0 {
		p.Event(corev1.EventTypeWarning, v1alpha1.EventOldMembersMayRun,
			"Power the nodes of these off, or they may go on serving the old database: "+strings.Join(unstopped, ", "))
	}
	if slices.ContainsFunc(p.Object.Status.Databases, func(db v1alpha1.RestoredDatabase) bool { return db.Name == v1alpha1.DatabaseSouthbound }) {
		return p.enter(v1alpha1.RestoreResettingClients, resetting)
	}
	return p.complete()
}

// overdue reports a pod that its kubelet should have ended by now.
func overdue(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp != nil && time.Now().After(pod.DeletionTimestamp.Time)
}

func (p *pass) complete() reconcile.Outcome {
	status := &p.Object.Status
	status.Phase, status.CompletionTime = v1alpha1.RestoreSucceeded, new(metav1.Now())
	if status.Clients.Missed > 0 {
		p.Event(corev1.EventTypeWarning, v1alpha1.EventClientsNotReset, missed(status.Clients))
	}
	return completed(status).RequeueAfter(nextPass)
}

func completed(status *v1alpha1.OVNRestoreStatus) reconcile.Outcome {
	var parts []string
	for _, db := range status.Databases {
		if status.Snapshot != "" {
			parts = append(parts, fmt.Sprintf("The %s database was restored from snapshot %s.", db.Name, status.Snapshot))
		} else {
			parts = append(parts, fmt.Sprintf("The %s database was rebuilt from %s at index %d, and any later commit is lost.", db.Name, db.Member, db.Index))
		}
	}
	if status.Clients.Missed > 0 {
		parts = append(parts, missed(status.Clients)+".")
	}
	parts = append(parts, "Restart the clients that the operator does not run, such as Neutron")
	return reconcile.Done(string(v1alpha1.RestoreSucceeded), strings.Join(parts, " "))
}

func missed(clients v1alpha1.RestoreClients) string {
	names := strings.Join(clients.MissedNames, ", ")
	if more := int(clients.Missed) - len(clients.MissedNames); more > 0 {
		names += fmt.Sprintf(" and %d more", more)
	}
	return "Restart ovn-controller where it could not be reset: " + names
}

// rest clears up once. After that a completed restore needs no cluster, not even to be deleted.
func (p *pass) rest(ctx context.Context) reconcile.Outcome {
	outcome := completed(&p.Object.Status)
	if !controllerutil.ContainsFinalizer(p.Object, child.Finalizer) {
		return outcome
	}
	if removed := p.removeJobs(ctx); removed.OK {
		outcome.Err = p.RemoveFinalizer(ctx)
	} else {
		outcome.After, outcome.Err = removed.After, removed.Err
	}
	return outcome
}
