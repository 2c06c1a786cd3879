package kube

import (
	"context"
	"errors"
	"fmt"
	"net"
	"reflect"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// lookInterval is the fallback for a watch that has gone silent, and for changes to other objects.
	lookInterval = 10 * time.Second
	retryPause   = time.Second
)

// ErrTimeout has kubectl's words, which scripts match on.
var ErrTimeout = errors.New("timed out waiting for the condition")

// WithTimeout bounds a wait by a --timeout flag, whose zero means for ever.
func WithTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, timeout)
}

// Follow calls done on an object that has been read, and again each time it has changed and been read anew, until
// done says true or fails. It outlasts a restart of the API server.
func (c *Cluster) Follow(ctx context.Context, obj client.Object, done func() (bool, error)) error {
	finished, err := done()
	if finished || err != nil && !transient(err) && ctx.Err() == nil {
		return err
	}
	return persist(ctx, func() (bool, error) { return c.watch(ctx, obj, done) })
}

// FollowAll hands over each object of a list, and then each change, until seen says true. It holds one watch at a time.
func (c *Cluster) FollowAll(ctx context.Context, list client.ObjectList, seen func(watch.Event) bool, options ...client.ListOption) error {
	return persist(ctx, func() (bool, error) {
		changes, err := c.watcher.Watch(ctx, list, options...)
		if err != nil {
			return false, err
		}
		defer changes.Stop()
		for change := range changes.ResultChan() {
			if change.Type == watch.Error {
				break
			}
			if seen(change) {
				return true, nil
			}
		}
		return false, nil
	})
}

// persist starts a watch anew each time that it ends unfinished.
func persist(ctx context.Context, watchOnce func() (bool, error)) error {
	for {
		finished, err := watchOnce()
		switch {
		case finished:
			return err
		case ctx.Err() != nil:
			return ErrTimeout
		case err != nil && !transient(err):
			return err
		}
		select {
		case <-ctx.Done():
		case <-time.After(retryPause):
		}
	}
}

// watch lasts as long as one watch does. That starts with the present state, so no change is missed.
func (c *Cluster) watch(ctx context.Context, obj client.Object, done func() (bool, error)) (bool, error) {
	kind, err := c.GroupVersionKindFor(obj)
	if err != nil {
		return false, err
	}
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(kind)
	changes, err := c.watcher.Watch(ctx, list, client.InNamespace(obj.GetNamespace()), client.MatchingFields{"metadata.name": obj.GetName()})
	if err != nil {
		return false, err
	}
	defer changes.Stop()
	for {
		select {
		case <-ctx.Done():
			return false, ctx.Err()
		case <-time.After(lookInterval):
		case change, open := <-changes.ResultChan():
			if !open || change.Type == watch.Error {
				return false, nil
			}
		}
		if err := c.refresh(ctx, obj); err != nil {
			return false, err
		}
		if finished, err := done(); finished || err != nil {
			return finished, err
		}
	}
}

// refresh reads into a new object, since decoding into the old one would keep fields that are gone.
func (c *Cluster) refresh(ctx context.Context, obj client.Object) error {
	value := reflect.New(reflect.TypeOf(obj).Elem())
	fresh := value.Interface().(client.Object) //nolint:forcetypeassert // of obj's type
	err := c.Get(ctx, client.ObjectKeyFromObject(obj), fresh)
	if apierrors.IsNotFound(err) || err == nil && fresh.GetUID() != obj.GetUID() {
		return fmt.Errorf("%q has been deleted", obj.GetName())
	}
	if err == nil {
		reflect.ValueOf(obj).Elem().Set(value.Elem())
	}
	return err
}

func transient(err error) bool {
	var network net.Error
	return errors.As(err, &network) || apierrors.IsInternalError(err) || apierrors.IsServiceUnavailable(err) ||
		apierrors.IsTooManyRequests(err) || apierrors.IsTimeout(err) || apierrors.IsServerTimeout(err)
}
