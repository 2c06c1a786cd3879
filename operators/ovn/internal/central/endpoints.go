package central

import (
	"cmp"
	"context"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// syncEndpoints publishes only whole lists. While one cannot be made, the last one stays: its database still serves.
// A list has every member that could lead, since a client that needs the leader would not find it otherwise.
func syncEndpoints(ctx context.Context, p *pass) reconcile.Outcome {
	complete := true
	publish := func(field *string, address string) {
		*field = cmp.Or(address, *field)
		complete = complete && address != ""
	}
	for _, db := range specs.Databases(p.Object) {
		publish(&db.Status.InternalDBAddress, db.InternalAddress(p.clusterIPs[db.Name()]))
		if !db.Spec.ExternallyReachable {
			db.Status.DBAddress = ""
			continue
		}
		hostIPs, err := p.hostIPs(ctx, db)
		if err != nil {
			return reconcile.Failed(v1alpha1.ReasonEndpointsPending, err).Proceed()
		}
		publish(&db.Status.DBAddress, db.NodeAddress(hostIPs))
	}
	if !complete {
		return reconcile.Wait(v1alpha1.ReasonEndpointsPending,
			"Waiting for every member Service to be assigned a cluster IP and for each member of an externally reachable database to run on a node",
			reconcile.PollInterval).Proceed()
	}
	return reconcile.Done(v1alpha1.ReasonEndpointsPublished, "Both databases are reachable at the published addresses")
}

func (p *pass) addressesPublished() bool {
	return p.Object.Status.Northbound.InternalDBAddress != "" && p.Object.Status.Southbound.InternalDBAddress != ""
}

func waitForAddresses() reconcile.Outcome {
	return reconcile.Wait(v1alpha1.ReasonWaitingForEndpoints, "Waiting for both database addresses to be published", reconcile.PollInterval)
}

// hostIPs returns the IP of each member's node in ordinal order, with "" for a member that is on none.
func (p *pass) hostIPs(ctx context.Context, db specs.Database) ([]string, error) {
	pods, err := p.pods(ctx, db.Labels())
	if err != nil {
		return nil, err
	}
	byPod := map[string]string{}
	for _, pod := range pods {
		byPod[pod.Name] = pod.Status.HostIP
	}
	ips := make([]string, db.Size)
	for ordinal := range db.Size {
		ips[ordinal] = byPod[db.MemberName(ordinal)]
	}
	return ips, nil
}
