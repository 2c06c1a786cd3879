package reconcile

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

const (
	// workTimeout bounds Sync and Cleanup, and with them every call that they make.
	workTimeout = time.Minute
	// passTimeout leaves time to report work that ran into workTimeout.
	passTimeout = workTimeout + 15*time.Second
	// conflictRetry gives the cache a moment to see the write that a pass lost to.
	conflictRetry = 100 * time.Millisecond
)

// Object is a custom resource that has a controller.
type Object interface {
	client.Object
	api.Reconciled
}

// Env is what a loop needs of the management cluster.
type Env struct {
	// Client reads from the cache.
	Client client.Client
	// Live reads from the API server.
	Live     client.Reader
	Recorder events.EventRecorder
	Metrics  *Metrics
	// Shard is nil for a manager that serves all resources.
	Shard labels.Selector
}

// Loop is the reconciler of one kind. T is a pointer to the kind's struct.
type Loop[T Object] struct {
	Env

	// Sync brings the world in line with the spec. Its outcome becomes the summary condition.
	Sync func(context.Context, *Pass[T]) Outcome
	// Cleanup runs on a deleted resource that holds Finalizer, which is removed once the outcome is OK.
	Cleanup   func(context.Context, *Pass[T]) Outcome
	Finalizer string
	// Measure, if set, is shown the stored resource after every pass, also while it is suspended.
	Measure func(T)
	// Uncounted, if set, names the resources that stay out of the metrics of states, and so raise no alert.
	Uncounted func(T) bool
	// Gone, if set, is told of a resource that no longer exists, or has left for another shard.
	Gone func(types.NamespacedName)

	// Summary names the condition that reports on the whole resource. It defaults to Ready.
	Summary string
	// Adverse names the conditions that are False while all is well.
	Adverse []string
	// OwnsObservedGeneration leaves status.observedGeneration to Sync.
	OwnsObservedGeneration bool

	written WriteLog
	// served has the names of the resources that this shard has reconciled.
	served sync.Map
}

// Reconcile runs one pass.
func (l *Loop[T]) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, passTimeout)
	defer cancel()

	key := resourceKey{l.kind(), request.NamespacedName}
	obj, err := l.fetch(ctx, request.NamespacedName)
	if apierrors.IsNotFound(err) {
		l.forget(request.NamespacedName)
		return ctrl.Result{}, nil
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	if !l.Serves(obj) {
		if _, left := l.served.Load(request.NamespacedName); left {
			l.forget(request.NamespacedName)
		}
		return ctrl.Result{}, nil
	}
	l.served.Store(request.NamespacedName, true)

	pass := &Pass[T]{Object: obj, loop: l, stored: deepCopy(obj)}
	defer l.measure(key, pass)
	if !obj.GetDeletionTimestamp().IsZero() {
		return result(l.finalize(ctx, pass))
	}
	return result(l.sync(ctx, pass))
}

func (l *Loop[T]) forget(name types.NamespacedName) {
	l.served.Delete(name)
	l.written.forget(name)
	l.Metrics.states.forget(resourceKey{l.kind(), name})
	if l.Gone != nil {
		l.Gone(name)
	}
}

func (l *Loop[T]) measure(key resourceKey, pass *Pass[T]) {
	if l.Uncounted != nil && l.Uncounted(pass.stored) {
		l.Metrics.states.forget(key)
		return
	}
	l.Metrics.states.record(key, pass.stored.CommonStatus().Conditions, l.summary(), l.Adverse, pass.certificates)
	if l.Measure != nil {
		l.Measure(pass.stored)
	}
}

func (l *Loop[T]) sync(ctx context.Context, pass *Pass[T]) (Outcome, error) {
	var outcome Outcome
	if !pass.trackSuspension() {
		outcome = l.work(ctx, pass, l.Sync)
		if outcome.Postponed() {
			return outcome, pass.Checkpoint(ctx)
		}
		if pass.Requested() {
			pass.Object.CommonStatus().LastHandledReconcileAt = pass.Object.GetAnnotations()[api.AnnotationReconcileNow]
		}
	}
	if !l.OwnsObservedGeneration {
		pass.Object.CommonStatus().ObservedGeneration = pass.Object.GetGeneration()
	}
	pass.summarise(outcome)
	return outcome, pass.Checkpoint(ctx)
}

func (l *Loop[T]) finalize(ctx context.Context, pass *Pass[T]) (Outcome, error) {
	if l.Cleanup == nil || !controllerutil.ContainsFinalizer(pass.Object, l.Finalizer) {
		return Outcome{}, nil
	}
	outcome := l.work(ctx, pass, l.Cleanup)
	if !outcome.OK {
		pass.summarise(outcome)
		return outcome, pass.Checkpoint(ctx)
	}
	if err := pass.Checkpoint(ctx); err != nil {
		return outcome, err
	}
	return outcome, pass.RemoveFinalizer(ctx)
}

// work runs Sync or Cleanup under a deadline. A kind without steps is measured as one step of its own name.
func (l *Loop[T]) work(ctx context.Context, pass *Pass[T], run func(context.Context, *Pass[T]) Outcome) Outcome {
	ctx, cancel := context.WithTimeout(ctx, workTimeout)
	defer cancel()
	started := time.Now()
	outcome := run(ctx, pass)
	if !pass.staged {
		l.Metrics.observe(l.kind(), l.summary(), time.Since(started), outcome.Err)
	}
	return outcome
}

// fetch reads from the cache, unless the cache has yet to see this loop's last write.
func (l *Loop[T]) fetch(ctx context.Context, key types.NamespacedName) (T, error) {
	obj := NewObject[T]()
	if err := l.Client.Get(ctx, key, obj); err != nil || !l.written.IsNewerThan(obj) {
		return obj, err
	}
	obj = NewObject[T]()
	return obj, l.Live.Get(ctx, key, obj)
}

func (l *Loop[T]) kind() string { return reflect.TypeFor[T]().Elem().Name() }

func (l *Loop[T]) summary() string { return cmp.Or(l.Summary, api.ConditionReady) }

// result turns the end of a pass into what the work queue should do.
func result(outcome Outcome, storeErr error) (ctrl.Result, error) {
	switch {
	case apierrors.IsConflict(storeErr), apierrors.IsNotFound(storeErr):
		return ctrl.Result{RequeueAfter: conflictRetry}, nil
	case storeErr != nil, outcome.Err != nil:
		return ctrl.Result{}, errors.Join(outcome.Err, storeErr)
	default:
		return ctrl.Result{RequeueAfter: outcome.After}, nil
	}
}

// NewObject returns an empty object of the kind that T points to.
func NewObject[T client.Object]() T {
	return reflect.New(reflect.TypeFor[T]().Elem()).Interface().(T) //nolint:forcetypeassert // built from T
}
