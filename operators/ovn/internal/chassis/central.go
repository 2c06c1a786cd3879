package chassis

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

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
	p.remote, outcome = southboundRemote(p.central, p.Object.TargetCluster())
	return outcome
}

// southboundRemote picks the address at which the nodes of a cluster reach the central.
func southboundRemote(central *v1alpha1.OVNCentral, cluster string) (string, reconcile.Outcome) {
	remote, where := central.Status.Southbound.InternalDBAddress, ""
	if central.TargetCluster() != cluster {
		if !central.Spec.Northbound.ExternallyReachable || !central.Spec.Southbound.ExternallyReachable {
			return "", reconcile.Blocked(v1alpha1.ReasonCentralNotExternallyReachable, fmt.Sprintf(
				"OVNCentral %s projects onto %s while this OVNChassis projects onto %s, so the chassis reach it at the addresses "+
					"published outside its cluster; set spec.northbound.externallyReachable and spec.southbound.externallyReachable "+
					"on the OVNCentral to true to publish them",
				central.Name, target.Describe(central.TargetCluster()), target.Describe(cluster)))
		}
		remote, where = central.Status.Southbound.DBAddress, " outside its cluster"
	}
	if remote == "" || central.Status.ClientSecretName == "" {
		return "", reconcile.Wait(v1alpha1.ReasonCentralNotReady, fmt.Sprintf(
			"Waiting for OVNCentral %s to publish its Southbound address%s and its client Secret", central.Name, where), reconcile.PollInterval)
	}
	return remote, reconcile.Done(v1alpha1.ReasonCentralResolved, fmt.Sprintf("The chassis connect to OVNCentral %s at %s", central.Name, remote))
}
