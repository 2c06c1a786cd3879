package chassis

import (
	"cmp"
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/upgrade"
)

// addresses are where one cluster reaches a central.
type addresses struct {
	northbound, southbound string
	// remote is what ovn-controller dials: the relays if it can reach any, or else the Southbound database.
	remote string
}

func resolveCentral(ctx context.Context, p *pass) reconcile.Outcome {
	key := client.ObjectKey{Namespace: p.Object.Namespace, Name: p.Object.Spec.CentralRef.Name}
	p.central = &v1alpha1.OVNCentral{}
	switch err := p.management.Get(ctx, key, p.central); {
	case apierrors.IsNotFound(err):
		return reconcile.Wait(v1alpha1.ReasonCentralNotFound, fmt.Sprintf(
			"OVNCentral %s does not exist in namespace %s; the chassis stay unconfigured until it does", key.Name, key.Namespace), reconcile.PollInterval)
	case err != nil:
		return reconcile.Failed(v1alpha1.ReasonCentralReadError, fmt.Errorf("reading OVNCentral %s: %w", key, err))
	}
	var outcome reconcile.Outcome
	p.addresses, outcome = reach(p.central, p.Object.TargetCluster())

	if image := p.images.Resolve(p.central.Spec.Image).Reference; outcome.OK && upgrade.HoldsChassis(&p.central.Status, image) {
		p.holdRollout = true
		return reconcile.Wait(v1alpha1.ReasonCentralUpgrading, fmt.Sprintf(
			"Waiting for OVNCentral %s to finish rolling out %s; the chassis follow the central, because ovn-controller "+
				"reads the Southbound schema the central owns", key.Name, image), reconcile.PollInterval).Proceed()
	}
	return outcome
}

// reach picks the addresses at which the nodes of a cluster reach the central.
func reach(central *v1alpha1.OVNCentral, cluster string) (addresses, reconcile.Outcome) {
	spec, status := &central.Spec, &central.Status
	found := addresses{status.Northbound.InternalDBAddress, status.Southbound.InternalDBAddress, cmp.Or(status.RelayAddress, status.Southbound.InternalDBAddress)}
	where := ""
	if central.TargetCluster() != cluster {
		if !spec.Northbound.ExternallyReachable || !spec.Southbound.ExternallyReachable {
			return addresses{}, reconcile.Blocked(v1alpha1.ReasonCentralNotExternallyReachable, fmt.Sprintf(
				"OVNCentral %s projects onto %s while this OVNChassis projects onto %s, so the chassis reach it at the addresses "+
					"published outside its cluster; set spec.northbound.externallyReachable and spec.southbound.externallyReachable "+
					"on the OVNCentral to true to publish them",
				central.Name, target.Describe(central.TargetCluster()), target.Describe(cluster)))
		}
		found, where = addresses{status.Northbound.DBAddress, status.Southbound.DBAddress, status.Southbound.DBAddress}, " outside its cluster"
		if spec.Relay != nil && spec.Relay.ExternallyReachable {
			found.remote = status.RelayDBAddress
		}
	}
	switch {
	case found.southbound == "" || status.ClientSecretName == "":
		return addresses{}, reconcile.Wait(v1alpha1.ReasonCentralNotReady, fmt.Sprintf(
			"Waiting for OVNCentral %s to publish its Southbound address%s and its client Secret", central.Name, where), reconcile.PollInterval)
	case found.remote == "":
		return addresses{}, reconcile.Wait(v1alpha1.ReasonCentralNotReady, fmt.Sprintf(
			"Waiting for OVNCentral %s to publish its relay's node address", central.Name), reconcile.PollInterval)
	default:
		return found, reconcile.Done(v1alpha1.ReasonCentralResolved, fmt.Sprintf("The chassis connect to OVNCentral %s at %s", central.Name, found.remote))
	}
}
