package binding

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/lookup"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/secrets"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

// pinSecrets puts the revisions of its keys into each render, so that a new value is a change like any other.
// A key that cannot be used becomes the fault of the targets that need it.
func (c controller) pinSecrets(ctx context.Context, namespace string, results []render.Result) error {
	for i, result := range results {
		if len(result.Secrets) == 0 {
			continue
		}
		resolved, err := c.secrets.Resolve(ctx, namespace, result.Secrets)
		switch _, unusable := errors.AsType[*secrets.UnusableError](err); {
		case unusable:
			results[i] = render.Result{Target: result.Target, Err: err}
		case err != nil:
			return err
		default:
			pinned := *result.Config
			pinned.Spec.SecretRevisions, results[i].Config = resolved.Revisions, &pinned
		}
	}
	return nil
}

// bindingsOfSecret wakes the whole namespace, since only a render tells which keys a binding needs.
func (c controller) bindingsOfSecret(ctx context.Context, secret *corev1.Secret) []ctrl.Request {
	return lookup.Requests(ctx, c.Client, &v1.VRouterBindingList{}, client.InNamespace(secret.Namespace))
}
