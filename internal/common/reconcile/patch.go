package reconcile

import (
	"context"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func lockedPatch(from client.Object) client.Patch {
	return client.MergeFromWithOptions(from, client.MergeFromWithOptimisticLock{})
}

// patchStatus takes only the new resource version from the answer. A spec can be far larger than its status, so it is
// neither encoded for the patch nor sent back.
func patchStatus[T Object](ctx context.Context, c client.Client, stored, changed T) error {
	gvk, err := c.GroupVersionKindFor(changed)
	if err != nil {
		return err
	}
	patch := lockedPatch(onlyStatus(stored))
	data, err := patch.Data(onlyStatus(changed))
	if err != nil {
		return err
	}
	answer := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: changed.GetNamespace(), Name: changed.GetName()}}
	answer.SetGroupVersionKind(gvk)
	if err := c.Status().Patch(ctx, answer, client.RawPatch(patch.Type(), data)); err != nil {
		return err
	}
	changed.SetResourceVersion(answer.ResourceVersion)
	return nil
}

// onlyStatus keeps the resource version too, and shares memory with the object.
func onlyStatus[T Object](obj T) T {
	bare := NewObject[T]()
	bare.SetResourceVersion(obj.GetResourceVersion())
	reflect.ValueOf(bare).Elem().FieldByName("Status").Set(reflect.ValueOf(obj).Elem().FieldByName("Status"))
	return bare
}
