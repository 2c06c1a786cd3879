// Package paged reads a long list without holding all of it.
package paged

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const pageSize = 500

// Each hands over the items of a list, all as of one moment. The reader must be live, since a cache has no second page.
// After an error, some of the items may have been visited.
func Each[T runtime.Object](ctx context.Context, live client.Reader, empty client.ObjectList, filter client.ListOption, visit func(T)) error {
	for next := ""; ; {
		page := empty.DeepCopyObject().(client.ObjectList) //nolint:forcetypeassert // a copy has the same type
		if err := live.List(ctx, page, filter, client.Limit(pageSize), client.Continue(next)); err != nil {
			return err
		}
		err := meta.EachListItem(page, func(obj runtime.Object) error {
			item, ok := obj.(T)
			if !ok {
				return fmt.Errorf("%T holds a %T", page, obj)
			}
			visit(item)
			return nil
		})
		if next = page.GetContinue(); err != nil || next == "" {
			return err
		}
	}
}
