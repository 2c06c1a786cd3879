package binding

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"golang.org/x/sync/errgroup"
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

const (
	// writers is how many configs of one binding are written at once.
	writers = 8
	// writeTime ends a pass's writes well within its deadline. The next pass goes on.
	writeTime = 20 * time.Second
)

// syncRouters writes each config that differs from its render. A target that did not render keeps the config that it has.
func (c controller) syncRouters(ctx context.Context, p *pass, results []render.Result) []router {
	routers, began, written := make([]router, len(results)), time.Now(), &c.memoryOf(p.Object).configs
	var writes errgroup.Group
	writes.SetLimit(writers)
	for i, rendered := range results {
		r := &routers[i]
		if *r = (router{target: rendered.Target, fault: rendered.Err}); r.fault != nil {
			continue
		}
		cached := &v1.VRouterConfig{}
		err := c.Client.Get(ctx, client.ObjectKeyFromObject(rendered.Config), cached, client.UnsafeDisableDeepCopy)
		if err != nil || written.IsNewerThan(cached) || !metav1.IsControlledBy(cached, p.Object) || p.Requested() {
			cached = nil
		}
		// A request is answered by one pass, so that must reach every config.
		late := time.Since(began) > writeTime && !p.Requested()
		var next *v1.VRouterConfig
		// Telling whether another text says the same takes a parse, which is left to the pass that could write it.
		if cached != nil && (!late || cached.Spec.Config == rendered.Config.Spec.Config) {
			next = withRender(cached, rendered.Config)
		}
		switch {
		case next != nil && unchanged(cached, next):
			r.config = cached
			// The memo then shares the cache's text, and keeps no copy of its own.
			if cached.Spec.Config == rendered.Config.Spec.Config {
				rendered.Config.Spec.Config = cached.Spec.Config
			}
		case late:
			r.due = true
		default:
			writes.Go(func() error {
				if c.syncRouter(ctx, p, r, rendered.Config, next); r.fault == nil {
					written.Record(r.config)
				}
				return nil
			})
		}
	}
	_ = writes.Wait() // Each router has its own fault.
	return routers
}

// syncRouter writes one config. next, unless nil, is the cache's copy with the render in it, which spares a read.
func (c controller) syncRouter(ctx context.Context, p *pass, r *router, want, next *v1.VRouterConfig) {
	var err error
	if next != nil {
		r.config, r.written, err = c.update(ctx, next)
	}
	if next == nil || apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		r.config, r.written, err = c.write(ctx, p, want, p.Requested())
	}
	if err != nil {
		r.fault, r.transient = cannotWrite(want, err), !errors.Is(err, errForeign)
	}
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
		next.Annotations = labels.Merge(next.Annotations, labels.Set{api.AnnotationReconcileNow: p.Object.Annotations[api.AnnotationReconcileNow]})
	}
	if equality.Semantic.DeepEqual(stored, next) {
		return stored, false, nil
	}
	return c.update(ctx, next)
}

func (c controller) update(ctx context.Context, next *v1.VRouterConfig) (*v1.VRouterConfig, bool, error) {
	answer := next.DeepCopy()
	err := c.Client.Update(ctx, answer)
	return answer, answer.Generation != next.Generation, err
}

// withRender is the stored config with the render in it, and shares memory with both. A person's spec.suspend,
// annotations and labels stay, but for the shard.
// A config that is being deleted is left to its clean-up, and written anew once it is gone.
func withRender(stored, rendered *v1.VRouterConfig) *v1.VRouterConfig {
	next := relabelled(stored, rendered)
	if !stored.DeletionTimestamp.IsZero() {
		return next
	}
	next.Annotations = labels.Merge(stored.Annotations, rendered.Annotations)
	next.Spec = rendered.Spec
	next.Spec.Suspend = stored.Spec.Suspend
	if render.SaysTheSame(stored.Spec, rendered.Spec) {
		next.Spec.Config, next.Spec.Commands = stored.Spec.Config, stored.Spec.Commands
	}
	return next
}

// relabelled is withRender for the labels alone.
func relabelled(stored, rendered *v1.VRouterConfig) *v1.VRouterConfig {
	next := new(*stored)
	if !stored.DeletionTimestamp.IsZero() {
		return next
	}
	next.Labels = labels.Merge(stored.Labels, rendered.Labels)
	if rendered.Labels[api.LabelShard] == "" {
		delete(next.Labels, api.LabelShard)
	}
	return next
}

func unchanged(stored, next *v1.VRouterConfig) bool {
	return maps.Equal(stored.Labels, next.Labels) && maps.Equal(stored.Annotations, next.Annotations) && equality.Semantic.DeepEqual(&stored.Spec, &next.Spec)
}
