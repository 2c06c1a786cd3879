package daemon

import (
	"context"
	"errors"
	"fmt"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/keypair"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/specs"
)

func syncTLS(ctx context.Context, p *pass) reconcile.Outcome {
	if outcome := keypair.RequireCertManager(p.children); !outcome.OK {
		return outcome
	}
	if outcome := p.syncOwnCA(ctx); !outcome.OK {
		return outcome
	}
	certificates := specs.Certificates(p.Object, p.children.Labels())
	if outcome := keypair.Issue(ctx, p.Pass, p.children, specs.Control(p.Object).Name(), certificates...); !outcome.OK {
		return outcome
	}
	issuer := specs.Issuer(p.Object)
	return reconcile.Done(api.ReasonCertificatesIssued,
		fmt.Sprintf("The server's and the operator's certificates are issued by %s %s", issuer.Kind, issuer.Name))
}

func (p *pass) syncOwnCA(ctx context.Context) reconcile.Outcome {
	ca := specs.CA(p.Object, p.children.Labels())
	if p.Object.Spec.TLS.IssuerRef != nil {
		// The CA's Secret stays, so that taking the change back lets the agents in again.
		err := errors.Join(p.children.Delete(ctx, ca.Issuer), p.children.Delete(ctx, ca.Certificate), p.children.Delete(ctx, ca.Signer))
		return failedOn(err)
	}
	if err := p.children.Apply(ctx, ca.Signer); err != nil {
		return failedOn(err)
	}
	if outcome := keypair.Issue(ctx, p.Pass, p.children, ca.Certificate.Name, ca.Certificate); !outcome.OK {
		return outcome
	}
	return failedOn(p.children.Apply(ctx, ca.Issuer))
}

// failedOn is OK for no error.
func failedOn(err error) reconcile.Outcome {
	if err != nil {
		return reconcile.Failed(api.ReasonCertificateError, err)
	}
	return reconcile.Outcome{OK: true}
}
