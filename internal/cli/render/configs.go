package render

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/switchyard-operators/switchyard/internal/cli/input"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

// configsOf returns the configs by namespace and binding, so that the order of the files makes no difference.
func configsOf(in *input.Resources, warn func(string)) ([]*v1.VRouterConfig, error) {
	configs, bindings := []*v1.VRouterConfig{}, 0
	var errs []error
	for _, namespace := range slices.Sorted(maps.Keys(in.Namespaces)) {
		held := in.Namespaces[namespace]
		bindings += len(held.Bindings)
		for _, name := range slices.Sorted(maps.Keys(held.Bindings)) {
			rendered, err := renderBinding(held.Bindings[name], held.Sources, in.PlaceOf(v1.KindBinding, namespace, name), warn)
			configs, errs = append(configs, rendered...), append(errs, err)
		}
	}
	if bindings == 0 {
		warn("the input holds no " + v1.KindBinding)
	}
	return configs, errors.Join(errs...)
}

func renderBinding(binding *v1.VRouterBinding, sources render.Sources, place string, warn func(string)) ([]*v1.VRouterConfig, error) {
	results, err := render.Binding(binding, sources)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", place, err)
	}
	if len(results) == 0 {
		warn(place + ": its targetSelector matches no target in the input")
	}
	var configs []*v1.VRouterConfig
	var errs []error
	for _, result := range results {
		if result.Err != nil {
			errs = append(errs, fmt.Errorf("%s: target %q: %w", place, result.Target, result.Err))
			continue
		}
		if render.StartsFromFactoryDefaults(result.Config.Spec) {
			warn(fmt.Sprintf("%s: target %q: %s", place, result.Target, render.FactoryDefaultsWarning))
		}
		configs = append(configs, result.Config)
	}
	return configs, errors.Join(errs...)
}
