package webhook

import (
	"context"
	"fmt"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// authorizeVM keeps a requester from borrowing the operator's rights: a target gives root on its VM, so whoever
// points one at another namespace must be able to exec into pods there. The requester is known only to the management
// cluster, so its namespace of that name decides for a VM on a registered cluster too. With a kubeconfig the rights
// are that file's, so the requester must be able to read it.
func (c cluster) authorizeVM(ctx context.Context, old, target *v1.VRouterTarget) error {
	namespace, secret := target.VM().Namespace, target.Kubeconfig()
	switch {
	case old != nil && old.RouterID() == target.RouterID():
		return nil
	case secret != nil:
		return c.requireSecret(ctx, target.Namespace, secret.Name, "spec.provider.kubevirt.kubeconfig")
	case namespace != target.Namespace:
		return c.require(ctx, authorizationv1.ResourceAttributes{Namespace: namespace, Verb: "create", Resource: "pods", Subresource: "exec"},
			"spec.provider.kubevirt.namespace", fmt.Sprintf("name a VM in namespace %q without the right to create pods/exec there", namespace))
	default:
		return nil
	}
}

// authorizeToken keeps a requester from having the operator send a token that they cannot read to a server of theirs.
func (c cluster) authorizeToken(ctx context.Context, old, proxmox *v1.ProxmoxCluster) error {
	route := func(spec v1.ProxmoxClusterSpec) v1.ProxmoxClusterSpec {
		spec.SyncInterval, spec.CheckGuestUptime, spec.MaxConcurrentRequests = nil, nil, 0
		return spec
	}
	if old != nil && equality.Semantic.DeepEqual(route(old.Spec), route(proxmox.Spec)) {
		return nil
	}
	return c.requireSecret(ctx, proxmox.Namespace, proxmox.Spec.CredentialsRef.Name, "spec.credentialsRef")
}

func (c cluster) requireSecret(ctx context.Context, namespace, name, field string) error {
	return c.require(ctx, authorizationv1.ResourceAttributes{Namespace: namespace, Verb: "get", Resource: "secrets", Name: name},
		field, fmt.Sprintf("use Secret %q without the right to get it", name))
}

// require refuses a requester who lacks the right, with the field at fault and what they may not do.
func (c cluster) require(ctx context.Context, right authorizationv1.ResourceAttributes, field, deed string) error {
	request, err := admission.RequestFromContext(ctx)
	if err != nil {
		return apierrors.NewInternalError(err)
	}
	user := request.UserInfo
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{},
		ResourceAttributes: &right,
	}}
	for key, values := range user.Extra {
		review.Spec.Extra[key] = authorizationv1.ExtraValue(values)
	}
	if err := c.writer.Create(ctx, review); err != nil {
		return apierrors.NewInternalError(fmt.Errorf("checking access to namespace %q: %w", right.Namespace, err))
	}
	if !review.Status.Allowed {
		return fmt.Errorf("%s: %q may not %s", field, user.Username, deed)
	}
	return nil
}
