package binding

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

// errForeign is no reason to retry: only a person can free the name.
var errForeign = errors.New("it exists and is not owned by this binding")

// syncRouter writes one target's config. A target that did not render keeps the config that it has.
func (c controller) syncRouter(ctx context.Context, p *pass, rendered render.Result) router {
	r := router{target: rendered.Target, fault: rendered.Err}
	if r.fault != nil {
		return r
	}
	// The cache can say that nothing is needed. Only the API server can say that a write is.
	stored := &v1.VRouterConfig{}
	err := c.Client.Get(ctx, client.ObjectKeyFromObject(rendered.Config), stored)
	if err == nil && metav1.IsControlledBy(stored, p.Object) && !p.Requested() && upToDate(stored, rendered.Config) {
		r.config = stored
		return r
	}
	if r.config, r.written, err = c.write(ctx, p, rendered.Config, p.Requested()); err != nil {
		r.fault = cannotWrite(rendered.Config, err)
		r.transient = !errors.Is(err, errForeign)
	}
	return r
}

func cannotWrite(config *v1.VRouterConfig, err error) error {
	return fmt.Errorf("cannot write VRouterConfig %q: %w", config.Name, err)
}

// write returns the stored config, and whether its spec had to change. It can hand the binding's reconcile-now
// request on to a config that has failed.
func (c controller) write(ctx context.Context, p *pass, want *v1.VRouterConfig, handOn bool) (stored *v1.VRouterConfig, changed bool, err error) {
	err = retry.RetryOnConflict(retry.DefaultRetry, func() (err error) {
		stored, changed, err = c.tryWrite(ctx, p, want, handOn)
		return err
	})
	return stored, changed, err
}

func (c controller) tryWrite(ctx context.Context, p *pass, want *v1.VRouterConfig, handOn bool) (*v1.VRouterConfig, bool, error) {
	stored := &v1.VRouterConfig{}
	err := c.Live.Get(ctx, client.ObjectKeyFromObject(want), stored)
	switch {
	case apierrors.IsNotFound(err):
		created := want.DeepCopy()
		if err := controllerutil.SetControllerReference(p.Object, created, c.Client.Scheme()); err != nil {
			return nil, false, err
		}
		return created, true, c.Client.Create(ctx, created)
	case err != nil:
		return nil, false, err
	case !metav1.IsControlledBy(stored, p.Object):
		return nil, false, errForeign
	}

	next := withRender(stored, want)
	if handOn && stored.Status.Phase == v1.PhaseFailed {
		metav1.SetMetaDataAnnotation(&next.ObjectMeta, api.AnnotationReconcileNow, p.Object.Annotations[api.AnnotationReconcileNow])
	}
	if equality.Semantic.DeepEqual(stored, next) {
		return stored, false, nil
	}
	err = c.Client.Update(ctx, next)
	return next, next.Generation != stored.Generation, err
}

// withRender is the stored config with the render in it. A person's spec.suspend, labels and annotations stay,
// but for the shard.
// A config that is being deleted is left to its clean-up, and written anew once it is gone.
func withRender(stored, rendered *v1.VRouterConfig) *v1.VRouterConfig {
	next := stored.DeepCopy()
	if !stored.DeletionTimestamp.IsZero() {
		return next
	}
	next.Annotations = labels.Merge(stored.Annotations, rendered.Annotations)
	next.Labels = labels.Merge(stored.Labels, rendered.Labels)
	if rendered.Labels[api.LabelShard] == "" {
		delete(next.Labels, api.LabelShard)
	}
	next.Spec = *rendered.Spec.DeepCopy()
	next.Spec.Suspend = stored.Spec.Suspend
	if render.SaysTheSame(stored.Spec, rendered.Spec) {
		next.Spec.Config, next.Spec.Commands = stored.Spec.Config, stored.Spec.Commands
	}
	return next
}

func upToDate(stored, rendered *v1.VRouterConfig) bool {
	return equality.Semantic.DeepEqual(stored, withRender(stored, rendered))
}
