package input

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/switchyard-operators/switchyard/internal/cli/manifest"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

// Namespace holds the router resources of one namespace, by name.
type Namespace struct {
	render.Sources
	Bindings map[string]*v1.VRouterBinding
	Configs  map[string]*v1.VRouterConfig
}

// NewNamespace returns one that is ready to be filled.
func NewNamespace() Namespace {
	return Namespace{render.NewSources(), map[string]*v1.VRouterBinding{}, map[string]*v1.VRouterConfig{}}
}

// Resources are the router resources that were read.
type Resources struct {
	Namespaces map[string]Namespace
	seen       map[identity]manifest.Object
}

type identity struct{ kind, namespace, name string }

// Admit takes the router resources among the objects, and reports every one that is bad. Those that name no
// namespace get the given one.
func Admit(ctx context.Context, objects []manifest.Object, namespace string, warn func(string)) (*Resources, error) {
	scheme := runtime.NewScheme()
	schemas, err := manifest.Schemas()
	if err := errors.Join(err, v1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	in := &Resources{Namespaces: map[string]Namespace{}, seen: map[identity]manifest.Object{}}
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
			errs = append(errs, fmt.Errorf("%s: %w", Place(object), err))
		}
	}
	return in, errors.Join(errs...)
}

// Place starts a message about an object.
func Place(object manifest.Object) string {
	return fmt.Sprintf("%s: %s %q", object.Source, object.GetKind(), object.GetName())
}

// PlaceOf is the Place of a resource that was read.
func (in *Resources) PlaceOf(kind, namespace, name string) string {
	return Place(in.seen[identity{kind, namespace, name}])
}

func (in *Resources) add(object manifest.Object, typed runtime.Object) error {
	namespace, name := object.GetNamespace(), object.GetName()
	key := identity{object.GetKind(), namespace, name}
	if first, twice := in.seen[key]; twice {
		switch {
		case !reflect.DeepEqual(first.Object["spec"], object.Object["spec"]):
			return fmt.Errorf("it is also at %s, with another spec", first.Source)
		case key.kind == v1.KindTarget && !maps.Equal(first.GetLabels(), object.GetLabels()):
			return fmt.Errorf("it is also at %s, with other labels", first.Source)
		}
		return nil
	}
	in.seen[key] = object

	held, ok := in.Namespaces[namespace]
	if !ok {
		held = NewNamespace()
	}
	switch typed := typed.(type) {
	case *v1.VRouterTemplate:
		held.Templates[name] = typed
	case *v1.VRouterParams:
		held.Params[name] = typed
	case *v1.VRouterTarget:
		held.Targets[name] = typed
	case *v1.VRouterBinding:
		held.Bindings[name] = typed
	case *v1.VRouterConfig:
		held.Configs[name] = typed
	default:
		return nil
	}
	in.Namespaces[namespace] = held
	return nil
}
