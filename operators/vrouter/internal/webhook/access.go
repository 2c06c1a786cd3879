package webhook

import (
	"context"
	"fmt"

	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// authorizeVM keeps a requester from borrowing the operator's rights: a target gives root on its VM, so whoever
// points one at another namespace must be able to exec into pods there. The requester is known only to the management
// cluster, so its namespace of that name decides for a VM on a registered cluster too.
func (c cluster) authorizeVM(ctx context.Context, old, target *v1.VRouterTarget) error {
	namespace := target.VM().Namespace
	if namespace == target.Namespace || old != nil && old.RouterID() == target.RouterID() {
		return nil
	}
	request, err := admission.RequestFromContext(ctx)
	if err != nil {
		return apierrors.NewInternalError(err)
	}
	user := request.UserInfo
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{},
		ResourceAttributes: &authorizationv1.ResourceAttributes{Namespace: namespace, Verb: "create", Resource: "pods", Subresource: "exec"},
	}}
	for key, values := range user.Extra {
		review.Spec.Extra[key] = authorizationv1.ExtraValue(values)
	}
	if err := c.writer.Create(ctx, review); err != nil {
		return apierrors.NewInternalError(fmt.Errorf("checking access to namespace %q: %w", namespace, err))
	}
	if !review.Status.Allowed {
		return fmt.Errorf("spec.provider.kubevirt.namespace: %q may not name a VM in namespace %q without the right to create pods/exec there",
			user.Username, namespace)
	}
	return nil
}
