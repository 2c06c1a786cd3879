package chassis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/nodes"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/ovsdb"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

const (
	// cacheDelay gives the cache a moment to catch up with the API server.
	cacheDelay = 100 * time.Millisecond
	// lookUpTimeout leaves the rest of the pass its time when members hang.
	lookUpTimeout = 35 * time.Second
)

// chassisRows asks the first Southbound member that answers. The result has a key for each of the hosts.
func (p *pass) chassisRows(ctx context.Context, hosts []string) (map[string][]string, error) {
	home, err := p.clusters.Resolve(p.central.TargetCluster(), p.central.Namespace)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	db := specs.Southbound(p.central)
	member := ovsdb.Member{Namespace: p.central.Namespace, Container: specs.DatabaseContainer}
	member.Options, member.Remote = db.Loopback()

	errs := make([]error, db.Spec.Replicas)
	for ordinal := range db.Spec.Replicas {
		member.Pod = db.MemberName(ordinal)
		var found map[string][]string
		if found, errs[ordinal] = p.findChassis(ctx, home.Config, member, hosts); errs[ordinal] == nil {
			rows := map[string][]string{}
			for _, host := range hosts {
				rows[host] = found[host]
			}
			return rows, nil
		}
	}
	return nil, errors.Join(errs...)
}

// admit takes new nodes. One chassis at a time reads the others' claims live and stores its own, so no two get the
// same node.
func (p *pass) admit(ctx context.Context) (nodes.Roster, reconcile.Outcome) {
	p.admission.Lock()
	defer p.admission.Unlock()
	roster, err := p.assign(ctx, p.liveManagement)
	if err != nil {
		return roster, reconcile.Failed(v1alpha1.ReasonNodesError, err)
	}
	before := p.Object.Status.Nodes
	p.Object.Status.Nodes = roster.Records()
	if err := p.Checkpoint(ctx); err != nil {
		// The last write of the pass must not store the claims without the lock.
		p.Object.Status.Nodes = before
		if apierrors.IsConflict(err) {
			return roster, reconcile.Postpone(cacheDelay)
		}
		return roster, reconcile.Failed(v1alpha1.ReasonNodesError, err)
	}
	for _, record := range roster.Admitted {
		if slices.Contains(p.census.Rows[record.Name], record.SystemID) {
			p.Event(corev1.EventTypeNormal, v1alpha1.EventChassisAdopted, fmt.Sprintf("Node %s keeps its Chassis row %s", record.Name, record.SystemID))
		}
	}
	// The events go out now: no later pass would repeat them if the last write of this one were to fail.
	if err := p.Checkpoint(ctx); err != nil {
		return roster, reconcile.Failed(v1alpha1.ReasonNodesError, err)
	}
	return roster, reconcile.Outcome{OK: true}
}
