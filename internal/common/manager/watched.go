package manager

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/target"
)

// AddCache adds a second cache of the management cluster, for objects with labels that the first leaves out.
func (rt *Runtime) AddCache(selector labels.Selector) (cache.Cache, error) {
	added, err := cache.New(rt.Manager.GetConfig(), target.Within(rt.watched, cache.Options{
		HTTPClient: rt.Manager.GetHTTPClient(), Scheme: rt.Manager.GetScheme(), Mapper: rt.Manager.GetRESTMapper(),
		DefaultLabelSelector: selector, DefaultTransform: cache.TransformStripManagedFields(),
	}))
	if err != nil {
		return nil, err
	}
	return added, rt.Manager.Add(added)
}

// liveReader reads from the API server. Like the cache, it takes all namespaces to mean the watched ones, since the
// operator has no rights in others. It is for namespaced kinds alone.
func liveReader(mgr ctrl.Manager, watched []string) client.Reader {
	if watched == nil {
		return mgr.GetAPIReader()
	}
	return watchedReader{mgr.GetAPIReader(), watched}
}

type watchedReader struct {
	client.Reader
	namespaces []string
}

func (r watchedReader) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	given := new(client.ListOptions).ApplyOptions(options)
	if given.Namespace != "" {
		return r.Reader.List(ctx, list, given)
	}
	var all []runtime.Object
	for _, namespace := range r.namespaces {
		part := list.DeepCopyObject().(client.ObjectList) //nolint:forcetypeassert // a copy has the type of its original
		if err := r.Reader.List(ctx, part, given, client.InNamespace(namespace)); err != nil {
			return err
		}
		items, err := meta.ExtractList(part)
		if err != nil {
			return err
		}
		all = append(all, items...)
	}
	return meta.SetList(list, all)
}
