package testenv

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	eventsv1 "k8s.io/api/events/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
)

// patience bounds every wait. It is long because it says nothing about speed.
const patience = 90 * time.Second

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Eventually waits until check returns nil, and ends the test with its last error otherwise.
func Eventually(t testing.TB, what string, check func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatalf("waiting until %s: %v", what, err)
		}
		time.Sleep(25 * time.Millisecond)
	}
}

// Refresh replaces obj with its stored state. A plain Get would keep fields that the stored object has lost.
func Refresh[T client.Object](t testing.TB, c *Cluster, obj T) error {
	t.Helper()
	stored := reconcile.NewObject[T]()
	if err := c.Client.Get(t.Context(), client.ObjectKeyFromObject(obj), stored); err != nil {
		return err
	}
	overwrite(obj, stored)
	return nil
}

// AwaitCondition waits until a condition has the status and reason for the resource's present generation. It
// leaves the resource in obj, checks the status invariants, and returns the condition.
func AwaitCondition[T reconcile.Object](t testing.TB, c *Cluster, obj T, name string, status metav1.ConditionStatus, reason string) metav1.Condition {
	t.Helper()
	var found *metav1.Condition
	Eventually(t, fmt.Sprintf("%s has %s=%s with reason %s", obj.GetName(), name, status, reason), func() error {
		if err := Refresh(t, c, obj); err != nil {
			return err
		}
		found = meta.FindStatusCondition(obj.CommonStatus().Conditions, name)
		if found == nil || found.Status != status || found.Reason != reason || found.ObservedGeneration != obj.GetGeneration() {
			return fmt.Errorf("at generation %d its conditions are %+v", obj.GetGeneration(), obj.CommonStatus().Conditions)
		}
		return nil
	})
	Must(t, CheckStatus(obj))
	return *found
}

// AwaitGone waits until an object no longer exists.
func AwaitGone[T client.Object](t testing.TB, c *Cluster, obj T) {
	t.Helper()
	Eventually(t, obj.GetName()+" is gone", func() error {
		if err := Refresh(t, c, obj); err != nil {
			return client.IgnoreNotFound(err)
		}
		return fmt.Errorf("it has finalizers %v", obj.GetFinalizers())
	})
}

// RequestPass asks for a pass with the reconcile-now annotation, and waits until status echoes it.
func RequestPass[T reconcile.Object](t testing.TB, c *Cluster, obj T) {
	t.Helper()
	request := time.Now().Format(time.RFC3339Nano)
	Edit(t, c, obj, func() {
		obj.SetAnnotations(labels.Merge(obj.GetAnnotations(), labels.Set{api.AnnotationReconcileNow: request}))
	})
	Eventually(t, "the requested pass has run", func() error {
		if err := Refresh(t, c, obj); err != nil || obj.CommonStatus().LastHandledReconcileAt == request {
			return err
		}
		return fmt.Errorf("its status is %+v", obj.CommonStatus())
	})
}

// Edit refreshes obj, lets change alter it, and stores the difference.
func Edit[T client.Object](t testing.TB, c *Cluster, obj T, change func()) {
	t.Helper()
	Must(t, Refresh(t, c, obj))
	before := reconcile.NewObject[T]()
	overwrite(before, obj.DeepCopyObject())
	change()
	Must(t, c.Client.Patch(t.Context(), obj, client.MergeFrom(before)))
}

func overwrite(to, from runtime.Object) {
	reflect.ValueOf(to).Elem().Set(reflect.ValueOf(from).Elem())
}

// Events lists the events about an object.
func (c *Cluster) Events(t testing.TB, obj client.Object) []eventsv1.Event {
	t.Helper()
	var list eventsv1.EventList
	Must(t, c.Client.List(t.Context(), &list, client.InNamespace(obj.GetNamespace()),
		client.MatchingFields{"regarding.uid": string(obj.GetUID())}))
	return list.Items
}

// AwaitEvent waits for an event about an object, and returns it.
func (c *Cluster) AwaitEvent(t testing.TB, obj client.Object, reason string) eventsv1.Event {
	t.Helper()
	var found eventsv1.Event
	Eventually(t, obj.GetName()+" has an event "+reason, func() error {
		var reasons []string
		for _, found = range c.Events(t, obj) {
			if found.Reason == reason {
				return nil
			}
			reasons = append(reasons, found.Reason)
		}
		return fmt.Errorf("it has %v", reasons)
	})
	return found
}
