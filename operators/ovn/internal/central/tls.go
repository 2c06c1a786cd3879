package central

import (
	"context"
	"fmt"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/keypair"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

func syncTLS(ctx context.Context, p *pass) reconcile.Outcome {
	if outcome := keypair.RequireCertManager(p.children); !outcome.OK {
		return outcome
	}
	name := specs.ClientSecretName(p.Object.Name)
	if outcome := keypair.Issue(ctx, p.Pass, p.children, name, specs.Certificates(p.Object, p.children.Labels())...); !outcome.OK {
		return outcome
	}
	p.Object.Status.ClientSecretName = name
	return reconcile.Done(api.ReasonCertificatesIssued, fmt.Sprintf("Both server certificates and the client certificate in Secret %s are issued", name))
}
