package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/switchyard-operators/switchyard/internal/cli/manifest"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

// input is the router resources that were read.
type input struct {
	bindings []binding
	// sources are by namespace.
	sources map[string]render.Sources
	seen    map[string]manifest.Object
}

type binding struct {
	*v1.VRouterBinding
	// place starts each message about the binding.
	place string
}

// collect admits the router resources among the objects, and reports every one that is bad.
func collect(ctx context.Context, objects []manifest.Object, namespace string, warn func(string)) (*input, error) {
	scheme := runtime.NewScheme()
	schemas, err := manifest.Schemas()
	if err := errors.Join(err, v1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	in := &input{sources: map[string]render.Sources{}, seen: map[string]manifest.Object{}}
	var errs []error
	for _, object := range objects {
		kind := object.GroupVersionKind()
		schema := schemas[kind]
		if schema == nil {
			if kind.Group == v1.GroupVersion.Group || schemas[v1.GroupVersion.WithKind(kind.Kind)] != nil {
				warn(fmt.Sprintf("%s: skipped, because there is no kind %s in %s", object.Source, kind.Kind, object.GetAPIVersion()))
			}
			continue
		}
		if object.GetNamespace() == "" {
			object.SetNamespace(namespace)
		}
		typed, err := scheme.New(kind)
		if err == nil {
			err = schema.Admit(ctx, object, typed)
		}
		if err == nil {
			err = in.add(object, typed)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", placeOf(object), err))
		}
	}
	return in, errors.Join(errs...)
}

func placeOf(object manifest.Object) string {
	return fmt.Sprintf("%s: %s %q", object.Source, object.GetKind(), object.GetName())
}

func (in *input) add(object manifest.Object, typed runtime.Object) error {
	namespace, name := object.GetNamespace(), object.GetName()
	key := object.GetKind() + "/" + namespace + "/" + name
	if first, twice := in.seen[key]; twice {
		if !reflect.DeepEqual(first.Object["spec"], object.Object["spec"]) {
			return fmt.Errorf("it is also at %s, with another spec", first.Source)
		}
		return nil
	}
	in.seen[key] = object

	sources, ok := in.sources[namespace]
	if !ok {
		sources = render.NewSources()
		in.sources[namespace] = sources
	}
	switch typed := typed.(type) {
	case *v1.VRouterTemplate:
		sources.Templates[name] = typed
	case *v1.VRouterParams:
		sources.Params[name] = typed
	case *v1.VRouterTarget:
		sources.Targets[name] = typed
	case *v1.VRouterBinding:
		in.bindings = append(in.bindings, binding{typed, placeOf(object)})
	}
	return nil
}

// render returns the configs by namespace and binding, so that the order of the files makes no difference.
func (in *input) render(warn func(string)) ([]*v1.VRouterConfig, error) {
	if len(in.bindings) == 0 {
		warn("the input holds no " + v1.KindBinding)
	}
	slices.SortFunc(in.bindings, func(a, b binding) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	configs := []*v1.VRouterConfig{}
	var errs []error
	for _, b := range in.bindings {
		results, err := render.Binding(b.VRouterBinding, in.sources[b.Namespace])
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", b.place, err))
		}
		for _, result := range results {
			if result.Err != nil {
				errs = append(errs, fmt.Errorf("%s: target %q: %w", b.place, result.Target, result.Err))
				continue
			}
			if result.Config.Spec.Config == "" {
				warn(fmt.Sprintf("%s: target %q: %s", b.place, result.Target, render.FactoryDefaultsWarning))
			}
			configs = append(configs, result.Config)
		}
	}
	return configs, errors.Join(errs...)
}
